"""The numbers that shape a search. Each game tunes its own."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SearchParameters:
    """Values are shares of a win in an even game. The search shrinks them when the game is lopsided."""

    turns: int = 2
    """How many turns an iteration looks ahead, counting the one in progress. The last ends at its first draw."""
    extra_turns: int = 6
    """Up to this many are added: one at `deepening_start` iterations, and another each time that they quadruple."""
    deepening_start: float = 80
    to_chance: bool = False
    """Unless `turns` is 0, an iteration looks as far as the next roll or draw instead, and no further."""
    later_weight: float = 0.7
    """Past the tree, each turn's value is blended with the later ones, which get this weight."""

    narrowest_sweep: int = 3
    breadth: float = 0.45
    """The widest sweep grows by this many moves with the square root of the iterations."""
    prior_slope: float = 0.009
    """What one unit of a move's logit is expected to be worth."""
    prior_visits: float = 18
    """How many iterations that expectation counts for."""
    lookahead: float = 0.6
    """With a net, the share of a root move's prior that comes from finishing the turn after it."""
    lookahead_moves: int = 8
    """How many of the policy's leading moves get that look, up to 12."""
    lookahead_worlds: int = 3
    """In how many worlds the end of the turn is valued, up to 16."""

    tree: bool = True
    """Without one, the policy makes every move after the first."""
    first_edges: int = 5
    """How many moves a new node has. It admits more as its visits grow."""
    forgiveness: float = 1
    """How much of what a move gives away by exploring is handed back to the nodes above it."""
    opponent_temperature: float = 0.25
    """Where opponents have no node, they draw their moves from the policy at this temperature."""
    opponent_nodes: bool = False
    """Opponents get nodes too, by their own information sets. Otherwise the policy plays their sampled hands."""
    exploration: float = 0.5
    prior_temperature: float = 1.5
    node_prior_visits: float = 10
    """Like `prior_visits`, below the root."""
    luck_share: float = 0.7
    """How much of a world's luck is taken out of the values that the tree learns from."""

    solves: bool = True
    """Try the game's exact solver first, where it applies."""
    wins_first: bool = True
    """It first proves the share of the win alone, which stands even if the points are out of reach."""
    reads_table: bool = True
    """Weight the sampled hands by what their owners have done."""
    reads_rivals: bool = False
    """Expect a rival that has kept to the hand-made rules to go on that way."""
