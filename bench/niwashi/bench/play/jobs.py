"""What a worker does: plays batches of games."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple

from niwashi.ai.players.player import Player
from niwashi.bench.config import RunConfig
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
    record: str | None


@dataclass(frozen=True)
class GameBatch:
    config: RunConfig
    run: str
    """Tells this run's players from those of an earlier run on the same worker."""
    keep_records: bool
    fixtures: Sequence[Fixture]

    def __call__(self) -> list[GameResult]:
        """The results of the first fixtures, and of at least one."""
        opening = self.config.terms.opening()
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
        labels = [self.config.labels[entrant] for entrant in fixture.seating]
        with ExitStack() as borrowed:
            players = [borrowed.enter_context(self._player(entrant)) for entrant in fixture.seating]
            end, seats = play_game(opening, self.config.terms, fixture.deal, players, labels)
        names = {f"name-{seat}": printable(label) for seat, label in enumerate(labels, 1)}
        return GameResult(seats, perf_counter() - start, end.to_record(names) if self.keep_records else None)

    def _player(self, entrant: int) -> AbstractContextManager[Player]:
        return IDLE_PLAYERS.borrow((self.run, entrant), lambda: self.config.new_player(entrant))
