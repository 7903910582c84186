"""Three replicas behind nginx, on one PostgreSQL, with matches under way: each has a clock, an AI seat and a watcher.

It times how soon a watcher on one replica hears of a move sent to another. Then it kills replicas and crashes the
database, and compares what is stored with what the players were told. The exit status is 1 if a target is missed.
"""

import asyncio
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import AsyncExitStack, ExitStack, aclosing, suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bench.scripts.figures import Figure, milliseconds_at, report
from niwashi.api.messages import seconds_of
from niwashi.clients import AsyncClient, ServiceError, ai_seat, client_seat
from niwashi.engine import Position
from niwashi.server.matches.commitment import verify_deal
from niwashi.server.matches.storage.repository import LEASE_SECONDS
from niwashi.v1 import matches_pb2 as pb
from tests.server.forking import ForkedCommand
from tests.server.matches.stores import Postgresql, running_postgresql
from tests.server.proxy import documented_nginx, free_ports
from tests.server.running import PATIENCE, Server

REPLICAS = 3
MOVE_LIMIT, THOUGHT, MARGIN = 26, (12, 24), 2
"""A punctual player thinks for so long, and sends its move with at least the margin left."""
OUTAGE = 4
"""Longer than the margin, so that charging for it would forfeit players."""
STREAMS_PER_CONNECTION = 50
CHOOSER = Random()


@dataclass
class Table:
    """A player against the AI."""

    client: AsyncClient
    token: str
    acknowledged: dict[int, str] = field(default_factory=dict)
    watched: list[pb.MatchEvent] = field(default_factory=list)
    stored: list[pb.MatchEvent] = field(default_factory=list)

    @classmethod
    async def create(cls, client: AsyncClient, game: str) -> "Table":
        created = await client.create_match(game, [client_seat(), ai_seat(1)], move_limit=MOVE_LIMIT)
        return cls(client, created.access[0].seat_token)

    async def play(self, closing_time: asyncio.Event) -> None:
        answered = -1
        async with aclosing(self.client.watch_match(self.token)) as updates:
            async for update in updates:
                self.watched += update.events
                if (match := update.match).description.legal_moves and match.sequence > answered:
                    thought = CHOOSER.uniform(*THOUGHT) if self.acknowledged else CHOOSER.uniform(0, THOUGHT[1])
                    with suppress(TimeoutError):
                        async with asyncio.timeout(min(thought, seconds_of(match.seats[0].time_left) - MARGIN)):
                            await closing_time.wait()
                    if closing_time.is_set():
                        await self.client.resign(self.token)
                        return
                    await self._move(match)
                    answered = match.sequence

    async def audit(self) -> None:
        while (page := await self.client.list_events(self.token, after_sequence=len(self.stored))).events:
            self.stored += page.events
        verify_deal(Position.from_record(page.match.reveal.record), page.match.commitment)

    def own_moves(self) -> dict[int, str]:
        return {event.sequence: event.move.notation for event in self.stored if _is_move_of(1, event)}

    async def _move(self, match: pb.Match) -> None:
        move = CHOOSER.choice(match.description.legal_moves)
        try:
            reply = await self.client.play_move(self.token, match.sequence, move)
            self.acknowledged[reply.events[0].sequence] = move.notation
        except ServiceError as error:
            if error.reason not in ("OUT_OF_TIME", "MATCH_OVER"):  # The audit counts those.
                raise


class Cluster:
    def __init__(self, postgresql: Postgresql, stack: ExitStack) -> None:
        self._postgresql, self._store, self._stack = postgresql, postgresql.new_store(), stack
        self._ports = free_ports(REPLICAS)
        self.replicas = [self._start(index) for index in range(REPLICAS)]
        self.outages: list[tuple[float, float]] = []

    async def disrupt(self, kills: int, restarts: int) -> None:
        for kill in range(kills):
            self.replicas[index := kill % REPLICAS].process.kill()
            await asyncio.sleep(LEASE_SECONDS)  # The others must manage without it.
            self.replicas[index] = await asyncio.to_thread(self._start, index)
            if len(self.outages) < restarts * (kill + 1) // kills:
                await asyncio.to_thread(self._crash_database)
                await asyncio.sleep(OUTAGE)

    def _crash_database(self) -> None:
        start = time.time()
        with self._postgresql.down():
            time.sleep(OUTAGE)
        self.outages.append((start, time.time()))

    def _start(self, index: int) -> Server:
        flags = ("--port", self._ports[index], "--log-level", "warning")
        return self._stack.enter_context(self._store.server(*flags, launch=ForkedCommand))


async def time_news(here: AsyncClient, there: AsyncClient, moves: int) -> list[float]:
    """From sending each move to one replica until a watcher on the other has it."""
    delays: list[float] = []
    while len(delays) < moves:
        token = (await here.create_match("gardens", [client_seat()])).access[0].seat_token
        async with aclosing(there.watch_match(token)) as updates:
            match = (await anext(updates)).match
            while not match.is_over:
                await asyncio.sleep(CHOOSER.uniform(0, 0.03))
                start, sequence = time.perf_counter(), match.sequence
                moving = asyncio.create_task(here.play_move(token, sequence, match.description.legal_moves[0]))
                while match.sequence == sequence:
                    match = (await anext(updates)).match
                delays.append(time.perf_counter() - start)
                await moving
    return delays


async def measure(cluster: Cluster, address: str, arguments: Namespace) -> list[Figure]:
    async with AsyncExitStack() as stack:

        async def connect(address: str, number: int = 0) -> AsyncClient:
            # Clients with the same settings share a connection, on which nginx allows only 128 calls at once.
            client = AsyncClient(address, retry_for=PATIENCE, ping_interval=10 + number)
            return await stack.enter_async_context(client)

        clients = [await connect(address, each) for each in range(arguments.matches // STREAMS_PER_CONNECTION + 1)]
        absent, tables, closing_time = await Table.create(clients[0], "gardens"), [], asyncio.Event()
        async with asyncio.TaskGroup() as players:
            for number in range(arguments.matches):
                tables.append(await Table.create(clients[number % len(clients)], ("takenoko", "gardens")[number % 2]))
                players.create_task(tables[-1].play(closing_time))
            here, there = [await connect(replica.address) for replica in cluster.replicas[:2]]
            delays = await time_news(here, there, arguments.timed_moves)
            print(f"Timed {len(delays)} moves, with a median of {milliseconds_at(0.5, delays):.0f} ms.", flush=True)
            await cluster.disrupt(arguments.kills, arguments.restarts)
            closing_time.set()
        async for _ in clients[0].watch_match(absent.token, timeout=PATIENCE):
            pass
        for table in (*tables, absent):
            await table.audit()
    waits = [wait for table in tables for wait in _waits_for_the_ai(table.stored, cluster.outages)]
    return [
        Figure(f"a watcher on another replica, over {len(delays)} moves: median", milliseconds_at(0.5, delays), "ms"),
        Figure("p99", milliseconds_at(0.99, delays), "ms", under=100),
        Figure("matches", len(tables)),
        Figure("replicas killed", arguments.kills),
        Figure("database crashes", len(cluster.outages)),
        Figure("moves acknowledged", sum(len(table.acknowledged) for table in tables)),
        Figure("lost", sum(len(t.acknowledged.items() - t.own_moves().items()) for t in tables), under=1),
        Figure("repeated", sum(len(t.own_moves().items() - t.acknowledged.items()) for t in tables), under=1),
        Figure("watchers told otherwise", sum(t.watched != t.stored[: len(t.watched)] for t in tables), under=1),
        Figure("punctual players forfeited", sum(map(_forfeits, tables)), under=1),
        Figure("absent players not forfeited just once", int(_forfeits(absent) != 1), under=1),
        Figure("the AI's moves, outside outages", len(waits)),
        Figure("taken over after a kill, or otherwise over 2 s late", sum(wait > 2 for wait in waits)),
        Figure("the longest wait for one", max(waits), "s", under=5),
    ]


def _waits_for_the_ai(events: list[pb.MatchEvent], outages: list[tuple[float, float]]) -> list[float]:
    spans = [(_time(before), _time(event)) for before, event in pairwise(events) if _is_move_of(2, event)]
    return [end - start for start, end in spans if all(end < down or up < start for down, up in outages)]


def _time(event: pb.MatchEvent) -> float:
    return event.time.ToMilliseconds() / 1000


def _is_move_of(seat: int, event: pb.MatchEvent) -> bool:
    return event.kind == pb.EVENT_KIND_MOVE and event.seat == seat


def _forfeits(table: Table) -> int:
    return sum(event.kind == pb.EVENT_KIND_FORFEIT for event in table.stored)


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    for flag, default in {"--matches": 300, "--kills": 20, "--restarts": 3, "--timed-moves": 300}.items():
        parser.add_argument(flag, type=int, default=default)
    arguments = parser.parse_args()
    with ExitStack() as stack:
        cluster = Cluster(stack.enter_context(running_postgresql()), stack)
        folder = Path(stack.enter_context(TemporaryDirectory()))
        address, _ = stack.enter_context(documented_nginx(folder, *cluster.replicas))
        return report(asyncio.run(measure(cluster, address, arguments)))


if __name__ == "__main__":
    sys.exit(main())
