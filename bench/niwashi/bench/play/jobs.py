"""What a worker does: plays batches of games."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple

from niwashi.ai.players.player import Player
from niwashi.bench.config import Plan
from niwashi.bench.play.game import SeatResult, play_game
from niwashi.bench.play.idle_players import IDLE_PLAYERS
from niwashi.bench.play.schedule import Fixture
from niwashi.engine import Position
from niwashi.engine.reading.words import printable

BATCH_SECONDS = 0.1
"""A batch returns after the game that takes it past this, so that games are stored as good as at once."""


class GameResult(NamedTuple):
    seats: list[SeatResult]
    seconds: float
    record: str | None = None


@dataclass(frozen=True)
class Job:
    plan: Plan
    run: str
    """Tells this run's players from those of an earlier run on the same worker."""
    keep_records: bool
    fixtures: Sequence[Fixture]

    def __call__(self) -> list[GameResult]:
        """The results of the first fixtures, and of at least one."""
        opening = self.plan.terms.opening()
        deadline = perf_counter() + BATCH_SECONDS
        results = []
        try:
            for fixture in self.fixtures:
                results.append(self._play(opening, fixture))
                if perf_counter() > deadline:
                    break
        finally:
            IDLE_PLAYERS.close_later()
        return results

    def _play(self, opening: Position, fixture: Fixture) -> GameResult:
        start = perf_counter()
        labels = [self.plan.labels[entrant] for entrant in fixture.seating]
        with ExitStack() as borrowed:
            players = [borrowed.enter_context(self._player(entrant)) for entrant in fixture.seating]
            end, seats = play_game(opening, self.plan.terms, fixture.deal, players, labels)
        record = None
        if self.keep_records:
            record = end.to_record({f"name-{seat}": printable(label) for seat, label in enumerate(labels, 1)})
        return GameResult(seats, perf_counter() - start, record)

    @contextmanager
    def _player(self, entrant: int) -> Iterator[Player]:
        player = IDLE_PLAYERS.take((self.run, entrant)) or self.plan.new_player(entrant)
        try:
            yield player
        except BaseException:
            player.close()
            raise
        IDLE_PLAYERS.keep((self.run, entrant), player)
