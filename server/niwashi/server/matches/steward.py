"""What happens in matches without a call: the AI moves, time runs out, and old matches expire.

The store says which matches need attention, and when. So a server that has just started, or that shares its data
folder with one that died, carries on just as one that never stopped.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from niwashi.engine import Move, Position
from niwashi.server.errors import ServiceError
from niwashi.server.hosting.logs import failure_fields
from niwashi.server.hosting.service import Host
from niwashi.server.matches import conduct
from niwashi.server.matches.ledger import Ledger
from niwashi.server.matches.match import Match
from niwashi.server.matches.watchers import Watchers
from niwashi.server.operations.limits import Limits
from niwashi.server.resources import Budget

_TICK = 0.1
_PAUSE_AFTER_FAILURE = 5.0
_BATCH = 200

Runner = Callable[[Callable[[], Any]], Awaitable[Any]]
"""Runs a function off the event loop."""

logger = logging.getLogger(__name__)


class Steward:
    def __init__(self, host: Host, ledger: Ledger, watchers: Watchers, write: Runner) -> None:
        self._host = host
        self._ledger = ledger
        self._watchers = watchers
        self._write = write
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._outside_version = ledger.store.outside_version()

    async def run(self) -> None:
        """Make the rounds until cancelled."""
        try:
            while True:
                await _logging_failure(self._make_round())
                await asyncio.sleep(_TICK)
        finally:
            for task in self._tasks.values():
                task.cancel()

    def attend(self, match_id: str) -> None:
        """Do whatever the match is waiting for, unless that is being done."""
        if match_id not in self._tasks and not self._host.draining.is_set():
            self._tasks[match_id] = asyncio.create_task(self._attend(match_id))

    async def _make_round(self) -> None:
        watched = self._watchers.match_ids()
        for match_id in await self._write(self._due_matches):
            self.attend(match_id)
        for match_id, sequence in (await self._write(lambda: self._changed_elsewhere(watched))).items():
            self._watchers.wake(match_id, unless_at=sequence)

    def _due_matches(self) -> list[str]:
        store, now = self._ledger.store, self._ledger.now()
        if expired := store.expired(now, _BATCH):
            self._ledger.delete(expired)
        if due := store.due(now, _BATCH):
            self._ledger.postpone(due)
        return due

    def _changed_elsewhere(self, watched: list[str]) -> dict[str, int | None]:
        """If another server has written to the store: the latest event of each of these matches."""
        store = self._ledger.store
        known, self._outside_version = self._outside_version, store.outside_version()
        return {match_id: store.sequence(match_id) for match_id in watched if known != self._outside_version}

    async def _attend(self, match_id: str) -> None:
        await _logging_failure(self._move_on(match_id))
        del self._tasks[match_id]

    async def _move_on(self, match_id: str) -> None:
        change: Callable[[Match, float], Match] = conduct.forfeit_if_late
        while True:
            _, match = await self._write(partial(self._ledger.change, match_id, change))
            if (seat := match.ai_to_move()) is None:
                return
            move = await self._choose(match.position.view(seat), match.seat(seat).level)
            if self._host.draining.is_set():
                return  # The search may have been cut short. The next server does it properly.
            change = partial(conduct.play_for_ai, sequence=match.sequence, move=move)

    async def _choose(self, view: Position, level: int) -> Move:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        # A fresh seed, unrelated to the dealer's, so that the AI's play tells nothing of the deal.
        limits = Limits(self._host.resources, level=level, seed=secrets.randbits(63))

        def search(budget: Budget) -> Move:
            return limits.search(view, budget)[0].move

        return await self._host.searches.run_patiently(search)


async def _logging_failure(work: Awaitable[None]) -> None:
    """A full disk, say, must not stop the steward for good."""
    try:
        await work
    except ServiceError as error:
        logger.debug("a match went away", extra={"fields": {"reason": error.reason}})
    except Exception as error:
        logger.error("a match is held up", extra={"fields": failure_fields(error)})
        await asyncio.sleep(_PAUSE_AFTER_FAILURE)
