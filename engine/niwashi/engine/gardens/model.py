"""The table as plain Python values. `table.pyx` converts between these and the compiled state."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

MAX_PLAYERS = 4
ROW_LETTERS = ("a", "b", "c")
SIDE_WORDS = ("left", "right")
TRACK_SOURCES = ("walked_trees", "fountains", "benches")
UNATTRIBUTED = "track"
"""The source of points that were given as a total, without the moves that scored them."""
FINAL_SOURCES = ("tree_kinds", "streams", "pathways", "statues")


class Row(NamedTuple):
    cards: Mapping[int, int]
    """By column, from left to right."""
    visitor: int


class Garden(NamedTuple):
    rows: Sequence[Row]
    track: Sequence[int] = (0, 0, 0, 0)
    """Points from each of TRACK_SOURCES, then the UNATTRIBUTED ones."""


class FinalScoring(NamedTuple):
    """The final scoring of a garden as it stands."""

    points: Sequence[int]
    """From each of FINAL_SOURCES."""
    pathway_places: Sequence[tuple[int, int]]
    """The row and column of each card of a complete pathway."""
    statues: int


class Turn(NamedTuple):
    round: int
    """From 0. When every garden is full, the number of rounds."""
    rounds: int
    display_size: int
    row_quota: int
    """How many cards each row holds when this round ends."""
    rows_turned_up: int

    @property
    def is_finished(self) -> bool:
        return self.round == self.rounds


def row_letter(row: int) -> str:
    return ROW_LETTERS[row].upper()
