"""Hands games to the workers, and gives back their results in the schedule's order.

The order makes a run the same at any number of workers, and keeps a sequential test from seeing short games first.
"""

import secrets
from collections import Counter, deque
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, Future, wait

from niwashi.bench.config import RunConfig
from niwashi.bench.play.jobs import BATCH_SECONDS, GameBatch, GameResult
from niwashi.bench.play.schedule import Fixture, Meeting
from niwashi.bench.storage.folder import RunFolder
from niwashi.engine import NiwashiError

_MAX_BATCH = 256
_MAX_OPEN_MEETINGS = 20_000
_MAX_LOSSES_OF_A_GAME = 3


class Dispatcher:
    def __init__(self, config: RunConfig, executor: Executor, workers: int, store: RunFolder | None) -> None:
        self._config = config
        self._executor = executor
        self._store = store
        self._run = secrets.token_hex(8)
        # A second job for each worker hides the round trip. A lone worker may be this process, and has none to hide.
        self._capacity = 1 if workers == 1 else 2 * workers
        self._batch_size = 1
        self._open: deque[Meeting] = deque()
        self._waiting: deque[Fixture] = deque()
        self._running: dict[Future[list[GameResult]], list[Fixture]] = {}
        self._finished: dict[Fixture, GameResult] = {}
        self._losses: Counter[Fixture] = Counter()
        self.games_played = 0
        """Those that weren't stored already."""
        self.seconds_played = 0.0

    def results(self, meetings: Iterator[Meeting]) -> Generator[tuple[Meeting, list[GameResult]], None, None]:
        """Each meeting with the results of its games. Closing the iterator cancels the jobs that haven't begun."""
        try:
            while True:
                if self._open and all(fixture in self._finished for fixture in self._open[0].fixtures):
                    meeting = self._open.popleft()
                    yield meeting, [self._finished.pop(fixture) for fixture in meeting.fixtures]
                elif self._wants_fixtures() and (upcoming := next(meetings, None)):
                    self._open_meeting(upcoming)
                elif self._waiting and len(self._running) < self._capacity:
                    self._submit()
                elif self._running:
                    for future in wait(self._running, return_when=FIRST_COMPLETED).done:
                        self._collect(future, self._running.pop(future))
                else:
                    return
        finally:
            for future in self._running:
                future.cancel()

    def _wants_fixtures(self) -> bool:
        return len(self._waiting) < self._batch_size and len(self._open) < _MAX_OPEN_MEETINGS

    def _open_meeting(self, meeting: Meeting) -> None:
        if self._store:
            meeting = self._store.on_stored_deal(meeting)
        self._open.append(meeting)
        for fixture in meeting.fixtures:
            if self._store and (game := self._store.find(fixture)):
                self._finished[fixture] = game
            else:
                self._waiting.append(fixture)

    def _submit(self) -> None:
        batch = [self._waiting.popleft() for _ in range(min(self._batch_size, len(self._waiting)))]
        self._running[self._executor.submit(GameBatch(self._config, self._run, self._store is not None, batch))] = batch

    def _collect(self, future: Future[list[GameResult]], batch: list[Fixture]) -> None:
        try:
            games = future.result()
        except (BrokenExecutor, CancelledError) as error:
            self._retry(batch, error)
            return
        self._waiting.extendleft(reversed(batch[len(games) :]))
        for fixture, game in zip(batch, games, strict=False):
            if self._store:
                self._store.add(fixture, game)
            self._finished[fixture] = game
        seconds = sum(game.seconds for game in games)
        self.games_played += len(games)
        self.seconds_played += seconds
        self._batch_size = max(1, min(int(len(games) * BATCH_SECONDS / seconds), _MAX_BATCH))

    def _retry(self, batch: list[Fixture], error: Exception) -> None:
        self._losses.update(batch)
        if max(self._losses.values()) >= _MAX_LOSSES_OF_A_GAME:
            raise NiwashiError(
                f"the workers were lost {_MAX_LOSSES_OF_A_GAME} times during one game; they may be short of "
                'memory, or a script calls the arena outside `if __name__ == "__main__":`'
            ) from error
        self._waiting.extendleft(reversed(batch))
