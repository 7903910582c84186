"""The parts of a table as Python values. Tiles, cards and the like are the numbers of `pieces.pxd`."""

from typing import NamedTuple

from niwashi.engine.takenoko.pieces import DIRECTION_STEPS, IMPROVEMENTS, PLAIN

MAX_COORDINATE = 99


class Cell(NamedTuple):
    q: int
    r: int

    def __str__(self) -> str:
        return f"{self.q},{self.r}"

    @classmethod
    def unpack(cls, packed: int) -> "Cell":
        return cls((packed >> 8) - 128, (packed & 255) - 128)

    @property
    def packed(self) -> int:
        return self.q + 128 << 8 | self.r + 128

    @property
    def neighbours(self) -> "list[Cell]":
        """By direction."""
        return [Cell(self.q + q, self.r + r) for q, r in DIRECTION_STEPS]


POND = Cell(0, 0)


class Side(NamedTuple):
    """Two cells, the lesser first. Only an illegal move has two that aren't neighbours."""

    first: Cell
    second: Cell

    def __str__(self) -> str:
        return f"{self.first} {self.second}"

    @classmethod
    def between(cls, one: Cell, other: Cell) -> "Side":
        return cls(min(one, other), max(one, other))

    @property
    def direction(self) -> int | None:
        step = self.second.q - self.first.q, self.second.r - self.first.r
        return DIRECTION_STEPS.index(step) if step in DIRECTION_STEPS else None


def tile_of(colour: int, improvement: int = PLAIN) -> int:
    return colour * IMPROVEMENTS + improvement


class Plot(NamedTuple):
    colour: int
    improvement: int
    is_chipped: bool
    height: int
    is_irrigated: bool = False

    @property
    def printed_tile(self) -> int:
        return tile_of(self.colour, PLAIN if self.is_chipped else self.improvement)


class Player(NamedTuple):
    hand: tuple[int, ...]
    hidden: tuple[int, ...]
    """By deck."""
    claimed: tuple[int, ...]
    eaten: tuple[int, ...]
    """By colour."""
    chips: tuple[int, ...]
    """By improvement, so the first is 0."""
    channels: int

    @property
    def hand_size(self) -> int:
        return len(self.hand) + sum(self.hidden)


class Turn(NamedTuple):
    round: int
    seat: int
    phase: str
    weather: int
    actions: tuple[int, ...]
    deck: int


class Returned(NamedTuple):
    """What is remembered of the plots that a draw, counted from 0, put back; of a leftover, what it may be."""

    draw: int
    seat: int
    tiles: tuple[int, ...]
    candidates: tuple[int, ...] = ()
    """Of a leftover that is known, though not to its seat: what that seat takes it to be."""


class Supply(NamedTuple):
    plots: int
    channels: int
    chips: tuple[int, ...]
    cards: tuple[int, ...]
