"""More searches than the cores can do."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack

import grpc

from bench.scripts.figures import Figure, milliseconds_at
from bench.scripts.load.callers import RECORD, Caller, connected
from niwashi.ai import best_move
from niwashi.engine import Position
from niwashi.server.settings import Settings
from niwashi.v1.advisor_pb2 import GetBestMoveRequest
from niwashi.v1.referee_pb2 import DescribePositionRequest
from tests.server.running import running_server
from tests.server.samples import asking

CLIENTS = 32
BUSY_SECONDS = 40
# Each client's search time and deadline. Together they ask for far more than the deadlines leave.
APPETITES = ((0.005, 0.25), (0.02, 0.5), (0.05, 0.5), (0.1, 1.0))
PROBE_INTERVAL = 0.02
REFUSAL_PAUSE = 0.05

LOADS = (1, 2, 10)
STEP_SECONDS = 15
SEARCH_SECONDS = 0.1
DEADLINE = 1.0


async def outcome(caller: Caller, request: GetBestMoveRequest, deadline: float) -> str:
    """`whole`, `shortened`, `refused` or `late`."""
    try:
        reply = await caller.advisor.GetBestMove(request, timeout=deadline)
    except grpc.aio.AioRpcError as error:
        return {grpc.StatusCode.RESOURCE_EXHAUSTED: "refused", grpc.StatusCode.DEADLINE_EXCEEDED: "late"}[error.code()]
    return "shortened" if reply.advice.shortened else "whole"


async def busy(scale: float) -> AsyncIterator[Figure]:
    """32 clients search flat out, and another asks for legal moves"""
    outcomes: Counter[str] = Counter()
    with running_server() as server:
        async with AsyncExitStack() as stack:
            prober, *clients = [await stack.enter_async_context(connected(server.address)) for _ in range(CLIENTS + 1)]
            end = time.monotonic() + BUSY_SECONDS * scale
            searching = [
                _search_until(end, client, *APPETITES[index % len(APPETITES)], outcomes)
                for index, client in enumerate(clients)
            ]
            probes, *_ = await asyncio.gather(_probe_until(end, prober), *searching)
    admitted = outcomes.total() - outcomes["refused"]
    yield Figure("a legal-moves call, median", milliseconds_at(0.5, probes), "ms")
    yield Figure(f"a legal-moves call, p99 of {len(probes):,}", milliseconds_at(0.99, probes), "ms", under=20)
    yield Figure("searches admitted", admitted)
    yield Figure("  answered inside their deadline", 100 * (1 - outcomes["late"] / admitted), "%", at_least=99.9)
    yield Figure("  shortened", 100 * outcomes["shortened"] / admitted, "%")
    yield Figure("searches refused", outcomes["refused"])


async def _search_until(end: float, caller: Caller, seconds: float, deadline: float, outcomes: Counter[str]) -> None:
    request = asking(GetBestMoveRequest, RECORD, seconds=seconds)
    while time.monotonic() < end:
        result = await outcome(caller, request, deadline)
        outcomes[result] += 1
        if result == "refused":
            await asyncio.sleep(REFUSAL_PAUSE)


async def _probe_until(end: float, caller: Caller) -> list[float]:
    request = DescribePositionRequest(position={"record": RECORD})
    delays = []
    while time.monotonic() < end:
        started = time.perf_counter()
        await caller.referee.DescribePosition(request)
        delays.append(time.perf_counter() - started)
        await asyncio.sleep(PROBE_INTERVAL)
    return delays


async def overload(scale: float) -> AsyncIterator[Figure]:
    """searches of about 0.1 s arrive at random; a good answer has all its iterations and is inside a 1 s deadline"""
    # Fixed iterations, not a fixed time: a search by time would look good however little of a core it got.
    iterations = best_move(Position.from_record(RECORD), time=10 * SEARCH_SECONDS, seed=1).iterations // 10
    request = asking(GetBestMoveRequest, RECORD, iterations=iterations)
    capacity = Settings().search_threads / SEARCH_SECONDS
    rates = []
    with running_server() as server:
        async with connected(server.address) as caller:
            for load in LOADS:
                rates.append(await _good_answers_a_second(caller, request, load * capacity, STEP_SECONDS * scale))
                yield Figure(
                    f"good answers at {load} times capacity ({load * capacity:g} calls a second)", rates[-1], "/s"
                )
    yield Figure(
        f"at {LOADS[-1]} times capacity, against the peak", 100 * rates[-1] / (max(rates) or 1), "%", at_least=90
    )


async def _good_answers_a_second(caller: Caller, request: GetBestMoveRequest, rate: float, seconds: float) -> float:
    """Calls arrive whether or not earlier ones were answered. Answers count once the queue has had time to fill."""
    arrivals = random.Random(1)
    due = time.monotonic()
    start, end = due + DEADLINE, due + DEADLINE + seconds

    async def is_good() -> bool:
        return await outcome(caller, request, DEADLINE) == "whole" and start <= time.monotonic() < end

    calls = []
    while (due := due + arrivals.expovariate(rate)) < end:
        await asyncio.sleep(due - time.monotonic())
        calls.append(asyncio.create_task(is_good()))
    return sum(await asyncio.gather(*calls)) / seconds
