"""The bounded queues in which searches wait for a core."""

import asyncio
import math
import os
import sys
import time
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TypeVar

from prometheus_client import CollectorRegistry, Gauge, Histogram

from niwashi.ai import StopFlag
from niwashi.ai.search.budget import DEFAULT_TIME
from niwashi.api.errors import try_later
from niwashi.server.common.resources import Cutoff

T = TypeVar("T")

SECONDS_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)
# A search ends this long before its call's deadline, so that the reply arrives in time. All are seconds.
_REPLY_TIME = 0.025
_REPLY_SHARE = 0.05
_LONGEST_REPLY_TIME = 0.25
_LAST_MOMENT = 0.003
_LONGEST_GUESS = 5.0
_RETRY_HINTS = (0.05, 5.0)
_SMOOTHING = 0.1
_SEARCH_NICENESS = 10
# The longest search of each lane, in seconds.
_LANES = (0.25, 2.5, math.inf)


def _give_way() -> None:
    """Let cheap calls have a core at once. Only on Linux is niceness a thread's own, and not the whole process's."""
    if sys.platform == "linux":
        os.nice(_SEARCH_NICENESS)


@dataclass(frozen=True)
class Demand:
    """What a search asks for."""

    seconds: float = DEFAULT_TIME
    """About the longest that it can take."""
    is_timed: bool = False
    """It takes just that long, unless it is stopped."""
    threads: int = 1


_BRIEF = Demand()


@dataclass(eq=False)
class _Ticket:
    lane: "_Lane"
    demand: Demand
    seconds: float
    """How long it is expected to run."""
    cutoff: Cutoff
    stop: StopFlag
    is_callers: bool = True
    turn: asyncio.Event = field(default_factory=asyncio.Event)


class _Lane:
    """Searches of about one length, which run on `threads` cores in the order of their arrival."""

    def __init__(self, longest: float, threads: int) -> None:
        self.longest = longest
        self.waiting: list[_Ticket] = []
        self.running: set[_Ticket] = set()
        self.own_searches = asyncio.Semaphore(threads)
        self.typical_seconds = DEFAULT_TIME
        self._threads = threads

    def backlog(self) -> float:
        return sum(ahead.seconds * ahead.demand.threads for ahead in self.waiting) / self._threads

    def has_room_for(self, ticket: _Ticket) -> bool:
        return sum(each.demand.threads for each in (*self.running, ticket)) <= self._threads

    def advance(self) -> None:
        while self.waiting and self.has_room_for(self.waiting[0]):
            self.start(self.waiting[0])

    def start(self, ticket: _Ticket) -> None:
        if ticket in self.waiting:
            self.waiting.remove(ticket)
            self.running.add(ticket)
            ticket.turn.set()

    def release(self, ticket: _Ticket) -> None:
        if ticket in self.waiting:
            self.waiting.remove(ticket)
        self.running.discard(ticket)
        self.advance()


class SearchQueue:
    """Runs searches in lanes by their length. The lanes share the cores, so a short search never waits for a long one.

    Every search that is admitted answers in time: one whose deadline arrives while it waits gets a moment's search
    beside the others. So that this stays rare, a search is refused when those ahead of it would use up its time.
    """

    def __init__(self, threads: int, capacity: int, metrics: CollectorRegistry) -> None:
        self._capacity = capacity
        self._lanes = lanes = [_Lane(longest, threads) for longest in _LANES]
        self._pool = ThreadPoolExecutor(len(lanes) * (2 * threads + capacity), "search", _give_way)
        # How late searches have been ending recently. A busy machine needs longer for a reply, too.
        self._overrun = 0.0
        self.hurried = asyncio.Event()
        self._waits = Histogram(
            "niwashi_search_wait_seconds", "Time in the search queue.", buckets=SECONDS_BUCKETS, registry=metrics
        )
        waiting = Gauge("niwashi_searches_waiting", "Searches in the queue.", registry=metrics)
        waiting.set_function(lambda: sum(len(lane.waiting) for lane in lanes))
        running = Gauge("niwashi_searches_running", "Searches on a core.", registry=metrics)
        running.set_function(lambda: sum(len(lane.running) for lane in lanes))

    async def run(self, work: Callable[[Cutoff], T], deadline: float | None, demand: Demand = _BRIEF) -> T:
        """Run a caller's search. Cancelling this stops it."""
        ticket = self._ticket(demand, deadline)
        if ticket.lane.waiting or not ticket.lane.has_room_for(ticket):
            self._admit(ticket)
        return await self._run(ticket, work)

    async def run_patiently(self, work: Callable[[Cutoff], T], demand: Demand = _BRIEF) -> T:
        """Run a search of the server's own. It is never refused, and takes turns with the callers'."""
        async with self._lane(demand.seconds).own_searches:
            ticket = self._ticket(demand, None)
            ticket.is_callers = False
            return await self._run(ticket, work)

    async def stream(
        self, work: Callable[[Cutoff, Callable[[T], None]], T], deadline: float | None, demand: Demand = _BRIEF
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

        search = loop.create_task(self.run(lambda cutoff: work(cutoff, report), deadline, demand))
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
        self.hurried.set()
        for lane in self._lanes:
            for ticket in (*lane.running, *lane.waiting):
                ticket.stop.set()

    def close(self) -> None:
        self.hurry()
        self._pool.shutdown(cancel_futures=True)

    def _lane(self, seconds: float) -> _Lane:
        return next(lane for lane in self._lanes if seconds <= lane.longest)

    def _ticket(self, demand: Demand, deadline: float | None) -> _Ticket:
        stop, left = StopFlag(), math.inf
        if self.hurried.is_set():
            stop.set()
        if deadline is not None:
            left = max(deadline - time.monotonic(), 0)
            reply_time = min(_REPLY_TIME + left * _REPLY_SHARE, _LONGEST_REPLY_TIME) + 2 * self._overrun
            deadline -= min(reply_time, left / 2)
        lane = self._lane(min(demand.seconds, left))
        expected = min(demand.seconds if demand.is_timed else lane.typical_seconds, left)
        return _Ticket(lane, demand, expected, Cutoff(stop, deadline), stop)

    def _admit(self, ticket: _Ticket) -> None:
        backlog = ticket.lane.backlog()
        left = (ticket.cutoff.deadline or math.inf) - time.monotonic()
        if sum(ahead.is_callers for ahead in ticket.lane.waiting) >= self._capacity:
            message = "the queue for searches is full; try again shortly"
        elif backlog and backlog + min(2 * ticket.seconds, left / 2) > left:
            message = "the searches ahead of this one would use up its deadline; try again shortly"
        else:
            return
        shortest, longest = _RETRY_HINTS
        hint = min(max(backlog or ticket.lane.typical_seconds, shortest), longest)
        raise try_later("QUEUE_FULL", message, round(hint, 3))

    async def _run(self, ticket: _Ticket, work: Callable[[Cutoff], T]) -> T:
        try:
            await self._wait_for_turn(ticket)
        except BaseException:
            ticket.lane.release(ticket)
            raise
        started = time.monotonic()
        search = asyncio.get_running_loop().run_in_executor(self._pool, work, ticket.cutoff)
        # The cores are free when the thread is done, which for a cancelled call is a little after the call ends.
        search.add_done_callback(lambda _: self._finish(ticket, search, started))
        try:
            return await asyncio.shield(search)
        finally:
            ticket.stop.set()

    async def _wait_for_turn(self, ticket: _Ticket) -> None:
        arrived = time.monotonic()
        ticket.lane.waiting.append(ticket)
        ticket.lane.advance()
        if not ticket.turn.is_set():
            deadline = ticket.cutoff.deadline
            try:
                async with asyncio.timeout(None if deadline is None else deadline - _LAST_MOMENT - arrived):
                    await ticket.turn.wait()
            except TimeoutError:
                ticket.lane.start(ticket)
        self._waits.observe(time.monotonic() - arrived)

    def _finish(self, ticket: _Ticket, search: asyncio.Future[T], started: float) -> None:
        if not (search.cancelled() or search.exception() or ticket.stop.is_set()):
            self._learn(ticket, started)
        ticket.lane.release(ticket)

    def _learn(self, ticket: _Ticket, started: float) -> None:
        now, lane = time.monotonic(), ticket.lane
        overrun = now - (ticket.cutoff.deadline or math.inf)
        self._overrun = max(overrun, self._overrun * (1 - _SMOOTHING))
        seconds = min(now - started, _LONGEST_GUESS)
        # A search that was cut short must not make searches look quick, or ever more would be admitted and cut short.
        if not ticket.demand.is_timed and (overrun < 0 or seconds > lane.typical_seconds):
            lane.typical_seconds += (seconds - lane.typical_seconds) * _SMOOTHING
