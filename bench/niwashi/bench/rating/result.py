"""What rating a bot shows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from niwashi.bench.config import Terms
from niwashi.bench.results import Pairing, Standing, Timing
from niwashi.bench.stats.intervals import Interval


class LostGame(NamedTuple):
    opponent: str
    seat: int
    points: int
    best_rival: int
    """The most points that an opponent scored."""
    forfeit: str | None
    record: str


@dataclass(frozen=True)
class Rating:
    """A bot's place on the scale on which `greedy` is 1000. Beyond an end of the ladder, only one bound is given."""

    rating: float | None
    low: float | None
    high: float | None
    place: str
    """In words: `between levels 6 and 7`."""
    games: int
    precision: float
    """The half-width that was asked for."""
    ladder_margin: float
    """The half-width that the doubt about the opponents would leave after any number of games."""
    bot: Standing
    opponents: tuple[Pairing, ...]
    ladder: Mapping[str, Interval]
    """From the strongest player down."""
    lost_games: tuple[LostGame, ...]
    """The first ones, if the games were stored."""
    terms: Terms
    timing: Timing


class RatingProgress(NamedTuple):
    games: int
    expected_games: int
    rating: Interval | None
    """None until the first round is over."""
