"""The numbers of the hand-made evaluation, fitted by self-play. None names a card, so they serve for any decks."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Tuning:
    """For two players. A chance is that of one future card; it is fitted, and so allows for what the card costs."""

    tree_chance: float = 0.07
    """Of a tree of a given kind, where the row has none of it."""
    tree_chance_growth: float = 0.012
    """How much that rises for each tree of the kind in the row, since the next is worth more."""
    new_kind_chance: float = 0.07
    """Of a given kind that the row lacks."""
    fountain_chance: float = 0.205
    stream_chance: float = 0.345
    """Of a stream, at a given free place."""
    short_walk_share: float = 0.63
    """What a card is worth to the walk when the visitor can't cross the row to it, against one when it can."""
    open_path_chance: float = 0.135
    """That a pathway which runs into a free place is complete in the end."""
    other_points: tuple[float, ...] = (0, 0.7, 2.8, 4.3, 6.8, 8.5, 11.4, 14.2, 17.8)
    """By a row's free places: what they score beyond these forecasts, as by benches."""
    statue_spread: float = 0.7
    """How far a lead in statues may yet swing, for the square root of the cards that two gardens lack."""
    urgency: float = 0.95
    """How much of a row's mean offer a player would get anyway, by waiting."""
    denial: float = 1.18
    """How much it counts that a rival wants a card."""
    first_pick: float = 0.7
    """The mover's share of the best offer's lead over its row's mean."""
    logits_per_point: float = 0.9
    """Of a move."""
    doubt_at_end: float = 0.3
    """The points of lead that make one logit of winning, when the gardens are full."""
    doubt_growth: float = 0.46
    """And how many more, for each free place of a garden."""


_SOLO = Tuning(
    tree_chance=0.08,
    tree_chance_growth=0.06,
    new_kind_chance=0.14,
    fountain_chance=0.17,
    stream_chance=0.31,
    short_walk_share=0.68,
    open_path_chance=0.21,
    urgency=0.9,
    other_points=(0, 0.1, 0.6, 1.4, 2.6, 4.1, 6.2, 8.6, 11.1),
)
_THREE = Tuning(
    tree_chance=0.11,
    tree_chance_growth=0.016,
    fountain_chance=0.25,
    stream_chance=0.31,
    short_walk_share=0.68,
    open_path_chance=0.22,
    statue_spread=0.6,
    denial=0.7,
    first_pick=0.5,
    other_points=(0, 0.9, 2.4, 4.1, 5.8, 7.8, 9.9, 12.4, 14.8),
    doubt_at_end=1.5,
    doubt_growth=0.44,
)
_FOUR = replace(
    _THREE,
    other_points=(0, 1.4, 3.0, 4.8, 6.7, 8.8, 10.9, 13.4, 15.8),
    doubt_at_end=0.3,
    doubt_growth=0.95,
)

TUNINGS = {1: _SOLO, 2: Tuning(), 3: _THREE, 4: _FOUR}
"""By the number of players."""
