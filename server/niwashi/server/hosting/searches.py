"""The bounded queue in which searches wait for a core."""

import asyncio
import math
import os
import sys
import time
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import TypeVar

from prometheus_client import CollectorRegistry, Gauge, Histogram

from niwashi.ai import StopFlag
from niwashi.ai.limits import DEFAULT_TIME
from niwashi.server.errors import try_later
from niwashi.server.hosting.metrics import SECONDS_BUCKETS
from niwashi.server.resources import Budget

T = TypeVar("T")

# A search ends this long before its call's deadline, so that the reply arrives in time. All are seconds.
_REPLY_TIME = 0.025
_REPLY_SHARE = 0.05
_LONGEST_REPLY_TIME = 0.25
_LAST_MOMENT = 0.003
_LONGEST_GUESS = 5.0
_RETRY_HINTS = (0.05, 5.0)
_SMOOTHING = 0.1
_SEARCH_NICENESS = 10


def _give_way() -> None:
    """Let cheap calls have a core at once. Only on Linux is niceness a thread's own, and not the whole process's."""
    if sys.platform == "linux":
        os.nice(_SEARCH_NICENESS)


@dataclass(eq=False)
class _Ticket:
    threads: int
    seconds: float
    """How long it is expected to run."""
    is_timed: bool
    """That is what it asked for, and not a guess."""
    budget: Budget
    stop: StopFlag
    is_callers: bool = True
    turn: asyncio.Event = field(default_factory=asyncio.Event)


class SearchQueue:
    """Runs searches on `threads` cores, in the order of their arrival.

    Every search that is admitted answers in time: one whose deadline arrives while it waits gets a moment's search
    beside the others. So that this stays rare, a search is refused when those ahead of it would use up its time.
    """

    def __init__(self, threads: int, capacity: int, metrics: CollectorRegistry) -> None:
        self._threads = threads
        self._capacity = capacity
        self._pool = ThreadPoolExecutor(2 * threads + capacity, "search", _give_way)
        self._waiting: list[_Ticket] = []
        self._running: set[_Ticket] = set()
        self._own_searches = asyncio.Semaphore(threads)
        self._typical_seconds = DEFAULT_TIME
        # How late searches have been ending recently. A busy machine needs longer for a reply, too.
        self._overrun = 0.0
        self._is_hurried = False
        self._waits = Histogram(
            "niwashi_search_wait_seconds", "Time in the search queue.", buckets=SECONDS_BUCKETS, registry=metrics
        )
        Gauge("niwashi_searches_waiting", "Searches in the queue.", registry=metrics).set_function(
            self._waiting.__len__
        )
        Gauge("niwashi_searches_running", "Searches on a core.", registry=metrics).set_function(self._running.__len__)

    async def run(
        self, work: Callable[[Budget], T], deadline: float | None, *, threads: int = 1, seconds: float | None = None
    ) -> T:
        """Run a caller's search, which asks for `seconds` if that is known. Cancelling this stops it."""
        ticket = self._ticket(threads, seconds, deadline)
        if self._waiting or not self._has_room_for(ticket):
            self._admit(ticket)
        return await self._run(ticket, work)

    async def run_patiently(self, work: Callable[[Budget], T]) -> T:
        """Run a one-thread search of the server's own. It is never refused, and takes turns with the callers'."""
        async with self._own_searches:
            return await self._run(replace(self._ticket(1, None, None), is_callers=False), work)

    async def stream(
        self,
        work: Callable[[Budget, Callable[[T], None]], T],
        deadline: float | None,
        *,
        threads: int = 1,
        seconds: float | None = None,
    ) -> AsyncGenerator[T]:
        """Yield what the work reports, then its result. Only the newest report is kept for a reader that lags."""
        loop = asyncio.get_running_loop()
        newest: list[T] = []
        changed = asyncio.Event()

        def keep(report: T) -> None:
            newest[:] = [report]
            changed.set()

        def report(value: T) -> None:
            loop.call_soon_threadsafe(keep, value)

        search = loop.create_task(
            self.run(lambda budget: work(budget, report), deadline, threads=threads, seconds=seconds)
        )
        search.add_done_callback(lambda _: changed.set())
        try:
            while await changed.wait() and not search.done():
                changed.clear()
                yield newest.pop()
            yield search.result()
        finally:
            search.cancel()

    def hurry(self) -> None:
        """Make every search, now and from now on, answer with what it has."""
        self._is_hurried = True
        for ticket in (*self._running, *self._waiting):
            ticket.stop.set()

    def close(self) -> None:
        self.hurry()
        self._pool.shutdown(cancel_futures=True)

    def _ticket(self, threads: int, seconds: float | None, deadline: float | None) -> _Ticket:
        stop = StopFlag()
        if self._is_hurried:
            stop.set()
        expected = seconds or self._typical_seconds
        if deadline is not None:
            left = max(deadline - time.monotonic(), 0)
            reply_time = min(_REPLY_TIME + left * _REPLY_SHARE, _LONGEST_REPLY_TIME) + 2 * self._overrun
            deadline -= min(reply_time, left / 2)
            expected = min(expected, left)
        return _Ticket(threads, expected, seconds is not None, Budget(stop, deadline), stop)

    def _admit(self, ticket: _Ticket) -> None:
        backlog = sum(ahead.seconds * ahead.threads for ahead in self._waiting) / self._threads
        left = (ticket.budget.deadline or math.inf) - time.monotonic()
        if sum(ahead.is_callers for ahead in self._waiting) >= self._capacity:
            message = "the queue for searches is full; try again shortly"
        elif backlog and backlog + min(2 * ticket.seconds, left / 2) > left:
            message = "the searches ahead of this one would use up its deadline; try again shortly"
        else:
            return
        shortest, longest = _RETRY_HINTS
        hint = min(max(backlog or self._typical_seconds, shortest), longest)
        raise try_later("QUEUE_FULL", message, round(hint, 3))

    async def _run(self, ticket: _Ticket, work: Callable[[Budget], T]) -> T:
        try:
            await self._wait_for_turn(ticket)
        except BaseException:
            self._release(ticket)
            raise
        started = time.monotonic()
        search = asyncio.get_running_loop().run_in_executor(self._pool, work, ticket.budget)
        # The cores are free when the thread is done, which for a cancelled call is a little after the call ends.
        search.add_done_callback(lambda _: self._finish(ticket, search, started))
        try:
            return await asyncio.shield(search)
        finally:
            ticket.stop.set()

    async def _wait_for_turn(self, ticket: _Ticket) -> None:
        arrived = time.monotonic()
        self._waiting.append(ticket)
        self._advance()
        if not ticket.turn.is_set():
            deadline = ticket.budget.deadline
            try:
                async with asyncio.timeout(None if deadline is None else deadline - _LAST_MOMENT - arrived):
                    await ticket.turn.wait()
            except TimeoutError:
                self._start(ticket)
        self._waits.observe(time.monotonic() - arrived)

    def _has_room_for(self, ticket: _Ticket) -> bool:
        return sum(running.threads for running in self._running) + ticket.threads <= self._threads

    def _advance(self) -> None:
        while self._waiting and self._has_room_for(self._waiting[0]):
            self._start(self._waiting[0])

    def _start(self, ticket: _Ticket) -> None:
        if ticket in self._waiting:
            self._waiting.remove(ticket)
            self._running.add(ticket)
            ticket.turn.set()

    def _finish(self, ticket: _Ticket, search: asyncio.Future[T], started: float) -> None:
        if not (search.cancelled() or search.exception() or ticket.stop.is_set()):
            self._learn(ticket, started)
        self._release(ticket)

    def _learn(self, ticket: _Ticket, started: float) -> None:
        now = time.monotonic()
        overrun = now - (ticket.budget.deadline or math.inf)
        self._overrun = max(overrun, self._overrun * (1 - _SMOOTHING))
        seconds = min(now - started, _LONGEST_GUESS)
        # A search that was cut short must not make searches look quick, or ever more would be admitted and cut short.
        if not ticket.is_timed and (overrun < 0 or seconds > self._typical_seconds):
            self._typical_seconds += (seconds - self._typical_seconds) * _SMOOTHING

    def _release(self, ticket: _Ticket) -> None:
        if ticket in self._waiting:
            self._waiting.remove(ticket)
        self._running.discard(ticket)
        self._advance()
