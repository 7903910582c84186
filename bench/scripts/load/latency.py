"""What the service adds to one search, with nothing else to do."""

import asyncio
import time
from collections.abc import AsyncIterator

from bench.scripts.figures import Figure, milliseconds_at
from bench.scripts.load.callers import RECORD, connected
from niwashi.ai import best_move
from niwashi.engine import Position
from niwashi.v1.advisor_pb2 import GetBestMoveRequest
from tests.server.running import running_server
from tests.server.samples import asking

PAIRS = 1000
ITERATIONS = 100
CANCELLATIONS = 200
_ARRIVAL_TIME = 0.015
_LONG_SEARCH = 0.24  # any longer, and it would be in another lane than the tiny one


async def overhead(scale: float) -> AsyncIterator[Figure]:
    """the same seeded search in the process and through gRPC, in turn"""
    position = Position.from_record(RECORD)
    local, added = [], []
    with running_server() as server:
        for seed in range(max(round(PAIRS * scale), 1)):
            request = asking(GetBestMoveRequest, RECORD, iterations=ITERATIONS, seed=seed)
            started = time.perf_counter()
            advice = best_move(position, iterations=ITERATIONS, seed=seed)
            between = time.perf_counter()
            served = server.advisor.GetBestMove(request).advice
            local.append(between - started)
            added.append(time.perf_counter() - between - local[-1])
            assert served.move.notation == str(advice.move)
    yield Figure("the search in the process, median", milliseconds_at(0.5, local), "ms")
    yield Figure(
        "added by the service, reading the record included, median", milliseconds_at(0.5, added), "ms", under=2
    )


async def cancellation(scale: float) -> AsyncIterator[Figure]:
    """from cancelling a search on the only core to the answer of a tiny one that waited behind it"""
    delays = []
    with running_server("--search-threads", 1) as server:
        async with connected(server.address) as caller:
            for _ in range(max(round(CANCELLATIONS * scale), 1)):
                long = caller.advisor.GetBestMove(asking(GetBestMoveRequest, RECORD, seconds=_LONG_SEARCH))
                await asyncio.sleep(_ARRIVAL_TIME)
                tiny = caller.advisor.GetBestMove(asking(GetBestMoveRequest, RECORD, iterations=1))
                await asyncio.sleep(_ARRIVAL_TIME)
                if tiny.done():
                    long.cancel()
                    continue
                cancelled = time.perf_counter()
                long.cancel()
                await tiny
                delays.append(time.perf_counter() - cancelled)
    yield Figure("the core is free and has answered, median", milliseconds_at(0.5, delays), "ms")
    yield Figure("the core is free and has answered, p99", milliseconds_at(0.99, delays), "ms", under=10)
