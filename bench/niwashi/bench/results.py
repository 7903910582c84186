"""What a run shows."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from niwashi.bench.config import Terms
from niwashi.bench.stats.intervals import Interval
from niwashi.bench.stats.sprt import SprtResult

Schedule = Literal["solo", "head to head", "round robin", "gauntlet"]


@dataclass(frozen=True)
class Standing:
    """How one entrant did."""

    name: str
    label: str
    """The name, numbered if it was given twice."""
    player: str
    version: str
    games: int
    score: Interval
    """Its share of the wins. With one seat, it wins the deals on which nobody scores more."""
    elo: Interval | None
    """At a single table, against the others there; in a tournament, its fitted rating. None if alone or unrated."""
    points: Interval
    seat_scores: tuple[float, ...]
    """Its share of the wins from each seat."""
    decisions: int
    time: float
    """Seconds on its clock, in all."""
    cpu_time: float | None
    """Seconds in all, or None for a bot on a server."""
    forfeits: Mapping[str, int]
    """The games that it forfeited, for every cause."""
    first_forfeit: str | None
    """What went wrong the first time."""
    rated: bool = True
    """False if it never made a move. None of its games then counts, for it or for the others."""
    rating: Interval | None = None
    """On the fixed scale, if the run has the default rules and a player whose rating was measured."""

    @property
    def time_per_decision(self) -> float:
        return self.time / max(self.decisions, 1)


@dataclass(frozen=True)
class Pairing:
    """How one entrant of a two-seat tournament did against another. Both are given by their labels."""

    first: str
    second: str
    games: int
    score: Interval
    elo: Interval


class Timing(NamedTuple):
    """The work of one call, without the games that were stored already."""

    games: int
    seconds: float
    worker_seconds: float
    """Spent in games, summed over the workers."""
    workers: int


@dataclass(frozen=True)
class Results:
    terms: Terms
    schedule: Schedule
    games_asked: int
    games: int
    players: tuple[Standing, ...]
    """In the order given."""
    pairings: tuple[Pairing, ...]
    seat_scores: tuple[Interval, ...]
    """The share of the wins that went to each seat."""
    sprt: SprtResult | None
    timing: Timing


class Progress(NamedTuple):
    games: int
    planned: int
    label: str
    """The first player, or the leader of a round robin."""
    score: Interval
    points: float
    llr: float | None
