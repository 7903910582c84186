"""MatchService. Its operations run on threads for reading and for writing, and watchers wait on the event loop."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, closing
from functools import partial
from typing import Any

from prometheus_client import Gauge

from niwashi.api.errors import Code, ServiceError, invalid, over_limit, shutting_down, try_later
from niwashi.api.messages import seconds_of
from niwashi.server.matches.operations import HINT_TIME, MatchOperations
from niwashi.server.matches.scheduler import Scheduler
from niwashi.server.matches.storage.database import Change, NewerSchemaError, StorageError, UnusableStorageError
from niwashi.server.matches.storage.opening import open_database
from niwashi.server.matches.storage.repository import Repository
from niwashi.server.matches.watchers import Watchers
from niwashi.server.transport.searches import Demand
from niwashi.server.transport.service import CallContext, Host, Service
from niwashi.v1 import matches_pb2 as pb

HEARTBEAT = 20.0
LONGEST_WAIT = 30.0
_REPLY_TIME = 0.25
_LONGEST_CALL, _LONGEST_CALL_IN_AN_OUTAGE = 12.0, 1.0
_READING_THREADS = 2
_DESCRIPTOR = pb.DESCRIPTOR.services_by_name["MatchService"]
_KEYLESS = ("JoinMatch", "GetMatch", "PlayMove", "TakeBack", "Resign", "GetHint", "ListEvents", "WatchMatch")

logger = logging.getLogger(__name__)


@asynccontextmanager
async def mount(host: Host) -> AsyncIterator[Service]:
    with ExitStack() as stack:
        handlers = MatchHandlers(host, stack)
        scheduler = handlers.scheduler
        await scheduler.has_reported.wait()
        # A server that was given no folder may be meant for advice alone, so it starts even with a read-only home.
        if isinstance(scheduler.failure, UnusableStorageError if handlers.was_given_storage else NewerSchemaError):
            raise scheduler.failure
        yield Service(_DESCRIPTOR, handlers.by_method(), _KEYLESS, scheduler.health)


class MatchHandlers:
    def __init__(self, host: Host, stack: ExitStack) -> None:
        """What it starts is stopped when the stack closes."""
        settings = host.settings
        self.was_given_storage = bool(settings.data_dir or settings.database)
        self._host = host
        self._loop = asyncio.get_running_loop()
        self._watchers = Watchers()
        self._hinted: set[tuple[str, int]] = set()
        database = stack.enter_context(closing(open_database(settings)))
        reading = stack.enter_context(ThreadPoolExecutor(_READING_THREADS, "match-reader"))
        writing = stack.enter_context(ThreadPoolExecutor(database.writers, "match-writer"))
        self._read, self._write = partial(self._run, reading), partial(self._run, writing)
        self._repository = repository = Repository(database, self._announce)
        self._operations = MatchOperations(repository, host.resources, settings.match_retention, settings.max_matches)
        self.scheduler = Scheduler(host, repository, self._watchers, writing)
        stack.callback(self.scheduler.stop)
        for work in self.scheduler.run(), self.scheduler.follow(), self._watchers.dismiss_when(host.draining):
            stack.callback(asyncio.create_task(work).cancel)
        watching = Gauge("niwashi_match_watchers", "Streams and polls that wait on a match.", registry=host.metrics)
        watching.set_function(self._watchers.__len__)

    def by_method(self) -> dict[str, Callable[[Any, CallContext], Any]]:
        operations, read, write = self._operations, self._read, self._write
        return {
            "CreateMatch": lambda request, call: write(operations.create_match, request, call.key),
            "JoinMatch": lambda request, call: write(operations.join_match, request),
            "GetMatch": lambda request, call: read(operations.get_match, request),
            "PlayMove": lambda request, call: write(operations.play_move, request, time.monotonic()),
            "TakeBack": lambda request, call: write(operations.take_back, request, time.monotonic()),
            "Resign": lambda request, call: write(operations.resign, request),
            "GetHint": self._get_hint,
            "ListEvents": self._list_events,
            "WatchMatch": self._watch_match,
            "ListMatches": lambda request, call: read(operations.list_matches, request, call.key),
            "DeleteMatch": lambda request, call: write(operations.delete_match, request, call.key),
            "HandSeatToAi": lambda request, call: write(operations.hand_seat_to_ai, request, call.key),
        }

    async def _get_hint(self, request: pb.GetHintRequest, call: CallContext) -> pb.GetHintResponse:
        match, seat = await self._read(self._operations.allow_hint, request)
        if (match.id, seat) in self._hinted:
            raise try_later("HINT_IN_PROGRESS", "this seat is waiting for a hint already", HINT_TIME)
        self._hinted.add((match.id, seat))
        try:
            search = partial(self._operations.search_hint, match, seat)
            return await self._host.searches.run(search, call.deadline, Demand(HINT_TIME, is_timed=True))
        finally:
            self._hinted.remove((match.id, seat))

    async def _list_events(self, request: pb.ListEventsRequest, call: CallContext) -> pb.ListEventsResponse:
        until, viewer = _end_of_wait(request, call), await self._read(self._operations.viewer, request)
        with self._watchers.watching(viewer) as watcher:
            while True:
                page: pb.ListEventsResponse = await self._read(self._operations.list_events, request, viewer)
                if page.events or page.match.is_over or time.monotonic() >= until or self._host.draining.is_set():
                    return page
                watcher.sequence = page.match.sequence
                await watcher.wait(until - time.monotonic())

    async def _watch_match(
        self, request: pb.WatchMatchRequest, call: CallContext
    ) -> AsyncIterator[pb.WatchMatchResponse]:
        """The next page is made only when the last one is sent, so a slow reader holds back nothing but itself."""
        poll = pb.ListEventsRequest(**{field.name: value for field, value in request.ListFields()})
        viewer = await self._read(self._operations.viewer, request)
        with self._watchers.watching(viewer) as watcher:
            while not self._host.draining.is_set():
                page = await self._read(self._operations.list_events, poll, viewer)
                poll.after_sequence += len(page.events)
                watcher.sequence = page.match.sequence
                yield pb.WatchMatchResponse(events=page.events, match=page.match)
                if poll.after_sequence == page.match.sequence:
                    if page.match.is_over:
                        return
                    await watcher.wait(HEARTBEAT)
        raise shutting_down()

    def _announce(self, change: Change, needs_server: bool) -> None:
        """Called on any thread."""
        self._loop.call_soon_threadsafe(self._watchers.wake, *change)
        if needs_server:
            self._loop.call_soon_threadsafe(self.scheduler.attend, change.match_id)

    async def _run(self, threads: ThreadPoolExecutor, work: Callable[..., Any], *arguments: object) -> Any:
        """A full disk or a silent database is no bug, and the same call may work later."""
        try:
            async with asyncio.timeout(_LONGEST_CALL_IN_AN_OUTAGE if self.scheduler.failure else _LONGEST_CALL):
                return await self._loop.run_in_executor(threads, work, *arguments)
        except (StorageError, TimeoutError) as error:
            self._repository.has_failed = True
            if isinstance(self.scheduler.failure, UnusableStorageError) and not self.was_given_storage:
                message = "this server has nowhere to keep matches; its operator can choose a folder with --data-dir"
                raise ServiceError(Code.FAILED_PRECONDITION, "NO_DATA_FOLDER", message) from None
            if not self.scheduler.failure:
                logger.error("can't use the database", extra={"fields": {"cause": str(error) or "it is too slow"}})
            message = "the server can't use its database just now; try again later"
            raise ServiceError(Code.UNAVAILABLE, "STORAGE_FAILED", message) from None


def _end_of_wait(request: pb.ListEventsRequest, call: CallContext) -> float:
    """A poll answers before its deadline, with no events if need be."""
    seconds = seconds_of(request.wait)
    if seconds < 0:
        raise invalid("wait", "expected a time of zero or more")
    if seconds > LONGEST_WAIT:
        raise over_limit("wait", f"a poll waits for at most {LONGEST_WAIT:g} s", LONGEST_WAIT)
    until = time.monotonic() + seconds
    return until if call.deadline is None else min(until, call.deadline - _REPLY_TIME)
