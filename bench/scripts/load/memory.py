"""The server's memory over many calls."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress

import grpc

from bench.scripts.figures import Figure
from bench.scripts.load.callers import RECORD, Caller, connected
from niwashi.v1.advisor_pb2 import AnalyzeRequest, GetBestMoveRequest
from niwashi.v1.referee_pb2 import AdjudicateRequest, DescribePositionRequest
from tests.server.running import Server, running_server
from tests.server.samples import PLACING, asking

CALLS = 100_000
WARM_UP_CALLS = 5_000
CALLERS = 8
MEGABYTE = 10**6


async def flatness(scale: float) -> AsyncIterator[Figure]:
    """verdicts, descriptions, refusals, searches and cancelled analyses, each with a record of its own"""
    calls = round(CALLS * scale)
    with running_server() as server:
        async with connected(server.address) as caller:
            before = await _megabytes_after(range(-round(WARM_UP_CALLS * scale), 0), caller, server)
            halfway = await _megabytes_after(range(calls // 2), caller, server)
            after = await _megabytes_after(range(calls // 2, calls), caller, server)
    yield Figure("resident after warming up", before, "MB")
    yield Figure(f"resident after {calls // 2:,} calls", halfway, "MB")
    yield Figure(f"resident after {calls:,} calls", after, "MB")
    yield Figure("growth from the lower of the first two", 100 * (after / min(before, halfway) - 1), "%", under=5)


async def _megabytes_after(numbers: range, caller: Caller, server: Server) -> float:
    async def call_each(shared: Iterator[int]) -> None:
        for number in shared:
            await _call(caller, number)

    shared = iter(numbers)
    await asyncio.gather(*(call_each(shared) for _ in range(CALLERS)))
    return server.metric("process_resident_memory_bytes") / MEGABYTE


async def _call(caller: Caller, number: int) -> None:
    record = f"{PLACING}# {number}\n"
    match number % 100:
        case 0:
            analysis = caller.advisor.Analyze(asking(AnalyzeRequest, RECORD, report_interval={"nanos": 10**7}))
            await analysis.read()
            analysis.cancel()
        case share if share < 10:
            await caller.advisor.GetBestMove(asking(GetBestMoveRequest, record, iterations=4))
        case share if share < 20:
            with suppress(grpc.aio.AioRpcError):
                await caller.referee.DescribePosition(DescribePositionRequest(position={"record": record + "1 end"}))
        case share if share < 40:
            await caller.referee.DescribePosition(DescribePositionRequest(position={"record": record}))
        case _:
            await caller.referee.Adjudicate(AdjudicateRequest(record=record))
