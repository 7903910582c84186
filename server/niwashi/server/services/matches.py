"""MatchService. Its operations run on threads, one of which does all the writing; watchers wait on the event loop."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from functools import partial
from typing import Any, TypeVar

from platformdirs import user_data_path
from prometheus_client import Gauge

from niwashi.server.errors import Code, ServiceError, invalid, over_limit, shutting_down, try_later
from niwashi.server.hosting.searches import Demand
from niwashi.server.hosting.service import Call, Host, Service
from niwashi.server.matches.database import Database, NewerSchemaError, StorageError, UnusableStorageError
from niwashi.server.matches.ledger import Ledger
from niwashi.server.matches.operations import HINT_TIME, Operations, Viewer
from niwashi.server.matches.sqlite import SqliteDatabase
from niwashi.server.matches.steward import Steward
from niwashi.server.matches.watchers import Watchers
from niwashi.server.messages import seconds_of
from niwashi.v1 import matches_pb2 as pb

T = TypeVar("T")

HEARTBEAT = 20.0
LONGEST_WAIT = 30.0
_REPLY_TIME = 0.25
_READING_THREADS = 2
_DESCRIPTOR = pb.DESCRIPTOR.services_by_name["MatchService"]
_KEYLESS = ("JoinMatch", "GetMatch", "PlayMove", "Resign", "GetHint", "ListEvents", "WatchMatch")

logger = logging.getLogger(__name__)


@asynccontextmanager
async def mount(host: Host) -> AsyncIterator[Service]:
    with ExitStack() as stack:
        database = stack.enter_context(closing(SqliteDatabase(host.settings.data_dir or user_data_path("niwashi"))))
        reading = stack.enter_context(ThreadPoolExecutor(_READING_THREADS, "match-reader"))
        writing = stack.enter_context(ThreadPoolExecutor(1, "match-writer"))
        matches = Matches(host, database, reading, writing)
        steward = matches.steward
        stack.callback(steward.stop)
        stack.callback(asyncio.create_task(steward.run()).cancel)
        stack.callback(asyncio.create_task(matches.dismiss_watchers_on_drain()).cancel)
        await steward.has_reported.wait()
        # A server that was given no folder may be meant for advice alone, so it starts even with a read-only home.
        if isinstance(steward.failure, UnusableStorageError if host.settings.data_dir else NewerSchemaError):
            raise steward.failure
        yield Service(_DESCRIPTOR, matches.handlers(), _KEYLESS, steward.health)


class Matches:
    def __init__(
        self, host: Host, database: Database, reading: ThreadPoolExecutor, writing: ThreadPoolExecutor
    ) -> None:
        self._host = host
        self._loop = asyncio.get_running_loop()
        self._reading, self._writing = reading, writing
        self._watchers = Watchers()
        self._hinted: set[Viewer] = set()
        ledger = Ledger(database, self._announce)
        self._operations = Operations(ledger, host.resources, host.settings.match_retention, host.settings.max_matches)
        self.steward = Steward(host, ledger, self._watchers, partial(self._loop.run_in_executor, writing))
        watching = Gauge("niwashi_match_watchers", "Streams and polls that wait on a match.", registry=host.metrics)
        watching.set_function(self._watchers.__len__)

    def handlers(self) -> dict[str, Callable[[Any, Call], Any]]:
        operations, read, write = self._operations, self._read, self._write
        return {
            "CreateMatch": lambda request, call: write(operations.create_match, request, call.key),
            "JoinMatch": lambda request, call: write(operations.join_match, request),
            "GetMatch": lambda request, call: read(operations.get_match, request),
            "PlayMove": lambda request, call: write(operations.play_move, request, time.monotonic()),
            "Resign": lambda request, call: write(operations.resign, request),
            "GetHint": self._get_hint,
            "ListEvents": self._list_events,
            "WatchMatch": self._watch_match,
            "ListMatches": lambda request, call: read(operations.list_matches, request, call.key),
            "DeleteMatch": lambda request, call: write(operations.delete_match, request, call.key),
            "HandSeatToAi": lambda request, call: write(operations.hand_seat_to_ai, request, call.key),
        }

    async def dismiss_watchers_on_drain(self) -> None:
        await self._host.draining.wait()
        self._watchers.wake_all()

    async def _get_hint(self, request: pb.GetHintRequest, call: Call) -> pb.GetHintResponse:
        hint = await self._read(self._operations.allow_hint, request)
        if hint.viewer in self._hinted:
            message = "this seat is waiting for a hint already"
            raise try_later("HINT_IN_PROGRESS", message, HINT_TIME)
        self._hinted.add(hint.viewer)
        try:
            search = partial(hint.search, self._host.resources)
            return await self._host.searches.run(search, call.deadline, Demand(HINT_TIME, is_timed=True))
        finally:
            self._hinted.remove(hint.viewer)

    async def _list_events(self, request: pb.ListEventsRequest, call: Call) -> pb.ListEventsResponse:
        until = _end_of_wait(request, call)
        with self._watchers.watching(await self._read(self._operations.viewer, request)) as watcher:
            while True:
                page = await self._read(self._operations.list_events, request)
                if page.events or page.match.is_over or time.monotonic() >= until or self._host.draining.is_set():
                    return page
                watcher.sequence = page.match.sequence
                await watcher.wait(until - time.monotonic())

    async def _watch_match(self, request: pb.WatchMatchRequest, call: Call) -> AsyncIterator[pb.WatchMatchResponse]:
        """The next page is made only when the last one is sent, so a slow reader holds back nothing but itself."""
        poll = pb.ListEventsRequest(**{field.name: value for field, value in request.ListFields()})
        with self._watchers.watching(await self._read(self._operations.viewer, request)) as watcher:
            while not self._host.draining.is_set():
                page = await self._read(self._operations.list_events, poll)
                poll.after_sequence += len(page.events)
                watcher.sequence, is_over = page.match.sequence, page.match.is_over
                yield pb.WatchMatchResponse(events=page.events, match=page.match)
                if poll.after_sequence == watcher.sequence:
                    if is_over:
                        return
                    await watcher.wait(HEARTBEAT)
        raise shutting_down()

    def _announce(self, match_id: str, needs_server: bool) -> None:
        """Called on any thread."""
        self._loop.call_soon_threadsafe(self._watchers.wake, match_id)
        if needs_server:
            self._loop.call_soon_threadsafe(self.steward.attend, match_id)

    async def _read(self, work: Callable[..., T], *arguments: object) -> T:
        with self._blaming_storage():
            return await self._loop.run_in_executor(self._reading, work, *arguments)

    async def _write(self, work: Callable[..., T], *arguments: object) -> T:
        with self._blaming_storage():
            return await self._loop.run_in_executor(self._writing, work, *arguments)

    @contextmanager
    def _blaming_storage(self) -> Iterator[None]:
        """A full disk or a locked file is no bug, and the same call may work later."""
        try:
            yield
        except StorageError as error:
            if isinstance(self.steward.failure, UnusableStorageError) and not self._host.settings.data_dir:
                message = "this server has nowhere to keep matches; its operator can choose a folder with --data-dir"
                raise ServiceError(Code.FAILED_PRECONDITION, "NO_DATA_FOLDER", message) from None
            if not self.steward.failure:
                logger.error("can't use the database", extra={"fields": {"cause": str(error)}})
            message = "the server can't use its database just now; try again later"
            raise ServiceError(Code.UNAVAILABLE, "STORAGE_FAILED", message) from None


def _end_of_wait(request: pb.ListEventsRequest, call: Call) -> float:
    """A poll answers before its deadline, with no events if need be."""
    seconds = seconds_of(request.wait)
    if seconds < 0:
        raise invalid("wait", "expected a time of zero or more")
    if seconds > LONGEST_WAIT:
        raise over_limit("wait", f"a poll waits for at most {LONGEST_WAIT:g} s", LONGEST_WAIT)
    until = time.monotonic() + seconds
    return until if call.deadline is None else min(until, call.deadline - _REPLY_TIME)
