"""What happens in matches without a call: the clock ticks, the AI moves, time runs out, and old matches expire.

The database says which matches need attention, and when. So a server that has just started, or that shares it
with one that died, carries on just as one that never stopped.
"""

import asyncio
import logging
import secrets
from collections.abc import Callable, Collection
from concurrent.futures import Executor
from contextlib import aclosing, suppress
from functools import partial

from niwashi.api.errors import ServiceError
from niwashi.engine import Move, Position
from niwashi.server.advisor.search import SearchLimits
from niwashi.server.matches import actions
from niwashi.server.matches.match import Match
from niwashi.server.matches.storage.clock import LONGEST_GAP
from niwashi.server.matches.storage.database import StorageError
from niwashi.server.matches.storage.repository import LEASE_SECONDS, Repository, UnreadableMatchError
from niwashi.server.matches.watchers import Watchers
from niwashi.server.transport.logs import failure_fields
from niwashi.server.transport.service import Health, Host

_INTERVAL = 0.1
_PATIENCE = 3.0
_PAUSE_BEFORE_LISTENING = 0.25
_PAUSE_AFTER_FAILURE = 5.0
_SET_ASIDE_SECONDS = 60.0
_BATCH, _DELETION_BATCH = 200, 20

logger = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, host: Host, repository: Repository, watchers: Watchers, writing: Executor) -> None:
        self.health = Health(is_serving=False)
        self.failure: Exception | None = None
        """Why the latest round failed."""
        self.has_reported = asyncio.Event()
        """Set once `health` and `failure` tell of a round."""
        self._host = host
        self._repository = repository
        self._watchers = watchers
        self._write = partial(asyncio.get_running_loop().run_in_executor, writing)
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._changed: set[str] = set()
        self._reported: set[int] = set()

    async def run(self) -> None:
        """Make rounds until the server takes no more moves."""
        while not self._host.draining.is_set():
            work = asyncio.create_task(self._make_round())
            if not (await asyncio.wait([work], timeout=_PATIENCE))[0]:
                await self._report(StorageError(f"the database has taken no write for {_PATIENCE:g} s"))
            await self._report(await work)
            await asyncio.sleep(_INTERVAL)

    async def follow(self) -> None:
        """Wake the watchers of the matches that other servers change."""
        while True:
            with suppress(StorageError):
                await self._wake_outdated()
                async with aclosing(self._repository.database.changes()) as changes:
                    async for change in changes:
                        if change:
                            self._watchers.wake(*change)
                        else:
                            await self._wake_outdated()
            await asyncio.sleep(_PAUSE_BEFORE_LISTENING)

    def attend(self, match_id: str) -> None:
        """Do whatever the match is waiting for."""
        self._changed.add(match_id)
        if match_id not in self._tasks and not self._host.draining.is_set():
            self._tasks[match_id] = asyncio.create_task(self._attend(match_id))

    def stop(self) -> None:
        for task in self._tasks.values():
            task.cancel()

    async def _report(self, failure: Exception | None) -> None:
        if failure and str(failure) != str(self.failure):
            fields = {"cause": str(failure)} if isinstance(failure, StorageError) else failure_fields(failure)
            logger.error("hosting no matches", extra={"fields": fields})
        elif self.failure and not failure:
            logger.warning("hosting matches again")
            self._watchers.wake_all()
        self.failure = failure
        if self.health.is_serving != (failure is None):
            await self.health.set(failure is None)
        self.has_reported.set()

    async def _make_round(self) -> Exception | None:
        try:
            for match_id in await self._write(self._due_matches, set(self._tasks)):
                self.attend(match_id)
        except Exception as error:
            return error
        return None

    def _due_matches(self, attended: Collection[str]) -> list[str]:
        """Those whose time or lease has run out. Takes the leases, and renews our own."""
        after_failure, self._repository.has_failed = self._repository.has_failed, False
        with self._repository.queries(writing=True) as queries:
            now, reading = queries.tick(after_failure)
            due = queries.late(reading - LONGEST_GAP, _BATCH)
            horizon = now + 2 * _SET_ASIDE_SECONDS  # A lease beyond this was taken before the time was set back.
            for match_id, lease_time in queries.leases(now + LEASE_SECONDS / 2, horizon, _BATCH + len(attended)):
                if match_id in attended or not now < lease_time <= horizon:
                    queries.lease(match_id, LEASE_SECONDS)
                    due.append(match_id)
        if retention := self._host.settings.match_retention:
            self._repository.delete(lambda queries: queries.expired(now, retention, _DELETION_BATCH), "retention")
        return due

    async def _wake_outdated(self) -> None:
        if watched := self._watchers.match_ids():
            sequences = await self._write(self._sequences, watched)
            for match_id in watched:
                self._watchers.wake(match_id, sequences.get(match_id))

    def _sequences(self, match_ids: list[str]) -> dict[str, int]:
        with self._repository.queries() as queries:
            return queries.sequences(match_ids)

    async def _attend(self, match_id: str) -> None:
        try:
            await self._move_on(match_id)
        except UnreadableMatchError as error:
            with suppress(StorageError):
                await self._write(self._set_aside, match_id, error)
        except (StorageError, ServiceError) as error:
            # The match has been deleted, or else its lease will run out and it will be taken up again.
            logger.debug("a match is left for now", extra={"fields": {"cause": type(error).__name__}})
        except Exception as error:
            logger.error("a match is held up", extra={"fields": failure_fields(error)})
            await asyncio.sleep(_PAUSE_AFTER_FAILURE)
        self._changed.discard(match_id)
        del self._tasks[match_id]

    def _set_aside(self, match_id: str, error: UnreadableMatchError) -> None:
        if error.number not in self._reported:
            self._reported.add(error.number)
            logger.error("match set aside", extra={"fields": {"number": error.number, "cause": error.cause}})
        with self._repository.queries(writing=True) as queries:
            queries.stop_clock(match_id)
            queries.lease(match_id, _SET_ASIDE_SECONDS)

    async def _move_on(self, match_id: str) -> None:
        change: Callable[[Match], Match] = actions.forfeit_if_late
        # While draining, a search may have been cut short. The next server does it properly.
        while match_id in self._changed and not self._host.draining.is_set():
            self._changed.remove(match_id)
            # A forfeit waits for any move that was sent in time, and is held up by a stall too short to notice.
            _, match = await self._write(partial(self._repository.change, match_id, change, delay=lambda: LONGEST_GAP))
            change = actions.forfeit_if_late
            if seat := match.mover("ai"):
                move = await self._choose(match.view(seat), match.seat(seat).level)
                change = partial(actions.play_for_ai, sequence=match.sequence, move=move)
                self._changed.add(match_id)

    async def _choose(self, view: Position, level: int) -> Move:
        if len(moves := view.legal_moves()) == 1:
            return moves[0]
        # A fresh seed, unrelated to the dealer's, so that the AI's play tells nothing of the deal.
        limits = SearchLimits(self._host.resources, level=level, seed=secrets.randbits(63))
        advice, _ = await self._host.searches.run_patiently(partial(limits.search, view))
        return advice.move
