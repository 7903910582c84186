"""The numbers of the hand-made evaluation, fitted by self-play. None names a card, so they serve for any decks."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Tuning:
    """For two players. A chance is that of one future card; it is fitted, and so allows for what the card costs."""

    tree_chance: float = 0.06
    """Of a tree of a given kind, where the row has none of it."""
    tree_chance_growth: float = 0.012
    """How much that rises for each tree of the kind in the row, since the next is worth more."""
    new_kind_chance: float = 0.062
    """Of a given kind that the row lacks."""
    fountain_chance: float = 0.24
    stream_chance: float = 0.42
    """Of a stream, at a given free place."""
    short_walk_share: float = 0.57
    """What a card is worth to the walk when the visitor can't cross the row to it, against one when it can."""
    open_path_chance: float = 0.4
    """That a pathway which runs into a free place is complete in the end."""
    other_points: tuple[float, ...] = (0, 0.4, 2.4, 3.8, 6.2, 7.7, 10.5, 13.3, 17.0)
    """By a row's free places: what they score beyond these forecasts, as by benches."""
    statue_spread: float = 0.66
    """How far a lead in statues may yet swing, for the square root of the cards that two gardens lack."""
    urgency: float = 0.92
    """How much of a row's mean offer a player would get anyway, by waiting."""
    denial: float = 1.18
    """How much it counts that a rival wants a card."""
    first_pick: float = 0.7
    """The mover's share of the best offer's lead over its row's mean."""
    logits_per_point: float = 0.9
    """Of a move."""
    doubt_at_end: float = 0.3
    """The points of lead that make one logit of winning, when the gardens are full."""
    doubt_growth: float = 0.44
    """And how many more, for each free place of a garden."""


_SOLO = Tuning(
    tree_chance=0.05,
    tree_chance_growth=0.027,
    new_kind_chance=0.08,
    fountain_chance=0.24,
    stream_chance=0.4,
    short_walk_share=0.54,
    open_path_chance=0.37,
    urgency=1.39,
    other_points=(0, 1.2, 2.6, 4.4, 6.3, 8.5, 11.0, 13.6, 16.3),
)
_THREE = Tuning(
    tree_chance=0.07,
    tree_chance_growth=0.022,
    new_kind_chance=0.12,
    fountain_chance=0.27,
    stream_chance=0.43,
    short_walk_share=0.63,
    open_path_chance=0.46,
    statue_spread=0.57,
    urgency=0.96,
    denial=0.84,
    first_pick=0.5,
    other_points=(0, 0.5, 1.8, 3.2, 4.9, 6.8, 9.0, 11.4, 13.8),
    doubt_at_end=1.3,
    doubt_growth=0.36,
)
_FOUR = replace(
    _THREE,
    other_points=(0, 0.9, 2.2, 3.8, 5.6, 7.7, 9.9, 12.3, 14.7),
    doubt_at_end=0.5,
    doubt_growth=0.78,
)

TUNINGS = {1: _SOLO, 2: Tuning(), 3: _THREE, 4: _FOUR}
"""By the number of players."""
