"""The server's memory with many open matches, each watched over a connection of its own, and over many calls.

The exit status is 1 if it passes 500 MB, or grows by over 5% in the second half of the calls.
"""

import asyncio
import resource
import sys
from argparse import ArgumentParser, Namespace
from contextlib import AsyncExitStack
from random import Random

import grpc

from niwashi.clients import AsyncClient, client_seat
from niwashi.v1.matches_pb2 import WatchMatchRequest
from niwashi.v1.matches_pb2_grpc import MatchServiceStub
from tests.server.running import Server, running_server

LIMIT_MB = 500
ALLOWED_GROWTH = 1.05
CALLERS = 8
SAMPLES = 10
_OWN_CONNECTION = [("grpc.use_local_subchannel_pool", 1)]


async def watch(channel: grpc.aio.Channel, token: str) -> None:
    async for _ in MatchServiceStub(channel).WatchMatch(WatchMatchRequest(seat_token=token, include_descriptions=True)):
        pass


async def play(client: AsyncClient, tables: list[list[str]], moves: int) -> None:
    chooser = Random(0)
    for tokens in tables:
        match = (await client.get_match(tokens[0])).match
        for _ in range(moves):
            token = tokens[match.description.to_move - 1]
            if not match.description.legal_moves:
                match = (await client.get_match(token)).match
            match = (await client.play_move(token, match.sequence, chooser.choice(match.description.legal_moves))).match


async def read(client: AsyncClient, tables: list[list[str]], calls: int) -> None:
    for index in range(calls):
        token = tables[index % len(tables)][index % 2]
        await (client.get_match(token) if index % 3 else client.list_events(token, page_size=5))


async def measure(server: Server, arguments: Namespace) -> list[float]:
    """Megabytes, after each tenth of the calls."""

    def report(moment: str) -> float:
        megabytes = float(server.metric("process_resident_memory_bytes")) / 1e6
        print(f"{megabytes:6.1f} MB  {server.metric('niwashi_match_watchers'):5.0f} watchers  {moment}", flush=True)
        return megabytes

    report("idle")
    async with AsyncExitStack() as stack:
        client = await stack.enter_async_context(AsyncClient(server.address))
        tables = []
        for _ in range(arguments.matches):
            created = await client.create_match("takenoko", [client_seat()] * 2, initial_time=86400)
            tables.append([access.seat_token for access in created.access])
            channel = await stack.enter_async_context(grpc.aio.insecure_channel(server.address, _OWN_CONNECTION))
            stack.callback(asyncio.create_task(watch(channel, tables[-1][0])).cancel)
        shares = [share for caller in range(CALLERS) if (share := tables[caller::CALLERS])]
        await asyncio.gather(*(play(client, share, arguments.moves) for share in shares))
        report(f"{arguments.matches} open matches, after {arguments.moves} moves in each")
        samples, calls = [], arguments.calls // SAMPLES // len(shares)
        for sample in range(1, SAMPLES + 1):
            await asyncio.gather(*(read(client, share, calls) for share in shares))
            samples.append(report(f"after {sample * calls * len(shares)} more calls"))
        return samples


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--moves", type=int, default=30, help="to play in each match")
    parser.add_argument("--calls", type=int, default=100_000)
    arguments = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with running_server("--log-level", "warning") as server:
        samples = asyncio.run(measure(server, arguments))
    return int(max(samples) > LIMIT_MB or samples[-1] > samples[SAMPLES // 2 - 1] * ALLOWED_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
