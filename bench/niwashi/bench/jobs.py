"""What a worker does: plays batches of games, and keeps its players running from one game to the next."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from time import perf_counter
from typing import NamedTuple

from niwashi.ai.players import Player
from niwashi.bench.plan import Plan
from niwashi.bench.referee import SeatResult, play_game
from niwashi.bench.schedule import Fixture
from niwashi.engine import Position
from niwashi.engine.words import printable

BATCH_SECONDS = 0.1
"""A batch returns after the game that takes it past this, so that games are stored as good as at once."""
_IDLE_PLAYERS = 16
_IDLE_SECONDS = 10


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
        player = IDLE_PLAYERS.take((self.run, entrant))
        player = player or self.plan.create_player(self.plan.entrants[entrant].player, self.plan.terms)
        try:
            yield player
        except BaseException:
            player.close()
            raise
        IDLE_PLAYERS.keep((self.run, entrant), player)


class _IdlePlayers:
    """The players of this process that are between games. The longest idle is closed to make room."""

    def __init__(self) -> None:
        self._players: list[tuple[object, Player]] = []
        self._lock = threading.Lock()
        self._last_used = 0.0
        self._timer: threading.Timer | None = None

    def take(self, key: object) -> Player | None:
        with self._lock:
            for index, (kept_key, _) in enumerate(self._players):
                if kept_key == key:
                    return self._players.pop(index)[1]
        return None

    def keep(self, key: object, player: Player) -> None:
        with self._lock:
            self._players.append((key, player))
            self._last_used = perf_counter()
            if len(self._players) > _IDLE_PLAYERS:
                self._players.pop(0)[1].close()

    def close(self) -> None:
        with self._lock:
            while self._players:
                self._players.pop()[1].close()

    def close_later(self) -> None:
        """A cluster's worker outlives the run and isn't told of its end, so it closes its players once it is idle."""
        with self._lock:
            if self._timer is None:
                self._timer = threading.Timer(_IDLE_SECONDS, self._close_if_idle)
                self._timer.daemon = True
                self._timer.start()

    def _close_if_idle(self) -> None:
        self._timer = None
        if perf_counter() - self._last_used < _IDLE_SECONDS:
            self.close_later()
        else:
            self.close()


IDLE_PLAYERS = _IdlePlayers()
