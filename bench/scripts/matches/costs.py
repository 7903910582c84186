"""What the calls of a match cost, on SQLite and on PostgreSQL. The exit status is 1 if a target is missed.

Both stores sync every commit. The callers run on the same machine, so their own work is part of every figure.
"""

import asyncio
import sys
import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager
from math import ceil
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from bench.scripts.figures import Figure, run_parts
from niwashi.clients import AsyncClient, Client, client_seat
from tests.server.matches.playing import connected, start
from tests.server.matches.stores import FolderStore, PostgresqlStore, Store, running_postgresql

FLAGS = ("--log-level", "warning", "--max-matches", 10**6)
FEW, MANY = 1000, 100_000
ROUNDS = 120
PLAYERS = 16
CHOOSER = Random(1)

Stores = dict[str, Callable[[], Store]]
Times = dict[str, list[float]]


@contextmanager
def timing(times: Times, name: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    times[name].append(time.perf_counter() - began)


def compared(name: str, base: list[float], other: list[float]) -> Figure:
    return Figure(f"{name}: {median(base) * 1000:.2f} ms, and then", median(other) / median(base), "x", under=1.2)


def late_moves(stores: Stores, scale: float) -> Iterator[Figure]:
    """PlayMove early in a game of four-seat Takenoko, and after 450 events."""
    times: Times = defaultdict(list)

    def move(tokens: dict[int, str], name: str) -> int:
        token = tokens[client.get_match(tokens[1]).match.description.to_move]
        match = client.get_match(token).match
        chosen = CHOOSER.choice(match.description.legal_moves)
        with timing(times, name):
            return int(client.play_move(token, match.sequence, chosen).match.sequence)

    with stores["SQLite"]().server(*FLAGS) as server, connected(server) as client:
        _, late = start(client, seats=4)
        while move(late, "between") < 450:
            pass
        for _ in range(3):
            _, early = start(client, seats=4)
            for _ in range(30):
                move(early, "early")
                move(late, "late")
    yield compared("PlayMove", times["early"], times["late"])


def stored_matches(stores: Stores, scale: float) -> Iterator[Figure]:
    """Each call with 1,000 matches of ten events stored, half of them open, and with 100,000, side by side."""
    for kind, new_store in stores.items():
        with ExitStack() as stack:
            sides = []
            for size in (FEW, max(FEW, int(MANY * scale))):
                client = stack.enter_context(connected(stack.enter_context((store := new_store()).server(*FLAGS))))
                _fill(store, client, size)
                ids = store.query("SELECT id FROM matches ORDER BY random() LIMIT ?", ROUNDS)
                sides.append((client, ids, defaultdict(list)))
            for _ in range(min(ceil(ROUNDS * scale), ROUNDS)):
                for client, ids, times in sides:
                    _call_each(client, ids.pop()[0], times)
        few, many = (times for _, _, times in sides)
        yield from (compared(f"{kind}, {name}", few[name], many[name]) for name in few)


def throughput(stores: Stores, scale: float) -> Iterator[Figure]:
    """Sixteen watched games of Takenoko, played as fast as the servers answer."""
    for kind, replicas in (("SQLite", 1), ("PostgreSQL", 1), ("PostgreSQL", 3)):
        with ExitStack() as stack, asyncio.Runner() as runner:
            store = stores[kind]()
            servers = [stack.enter_context(store.server(*FLAGS)) for _ in range(replicas)]
            ours = [psutil.Process(server.process.pid) for server in servers]
            addresses = [server.address for server in servers]
            runner.run(_play_flat_out(addresses, 1))  # This opens the connections to the database.
            databases = [each for each in psutil.Process().children(recursive=True) if each.name() == "postgres"]
            before = _cpu_seconds(ours), _cpu_seconds(databases)
            moves = runner.run(_play_flat_out(addresses, seconds := 8 * scale))
            yield Figure(f"{kind}, {replicas} server(s): moves", round(moves / seconds), "/s")
            yield Figure("  the servers' CPU for one", (_cpu_seconds(ours) - before[0]) / moves * 1000, "ms")
            if kind == "PostgreSQL":
                yield Figure("  the database's", (_cpu_seconds(databases) - before[1]) / moves * 1000, "ms")


def _fill(store: Store, client: Client, size: int) -> None:
    """With copies of an open match and a finished one, under scattered keys."""
    for resigns in (False, True):
        _, tokens = start(client)
        for sequence, move in enumerate(("channel", "draw panda"), 6):
            match = client.play_move(tokens[1], sequence, move).match
        client.play_move(tokens[1], match.sequence, "end")
        if resigns:
            client.resign(tokens[1])
    is_postgresql = isinstance(store, PostgresqlStore)
    copies = f"WITH RECURSIVE copies (i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM copies WHERE i < {size // 2 - 1})"
    key = "CAST(i * 2654435761 % 4294967296 AS text) || '-' ||"
    columns = "owner, terms, seed, commitment, create_time, retention, sequence, is_over, update_time"
    secret = f"CAST({key} match_id || seat AS {'bytea' if is_postgresql else 'blob'})"
    for insertion in (
        f"matches (id, {columns}) SELECT {key} id, {columns} FROM copies, matches",
        f"events SELECT {key} match_id, sequence, kind, seat, detail, time, thought FROM copies, events ORDER BY 1, 2",
        f"secrets SELECT {secret}, {key} match_id, seat, is_invitation FROM copies, secrets ORDER BY 1",
    ):
        # Without triggers, which would take minutes over so many rows in one transaction.
        store.query(f"{'SET session_replication_role = replica; ' * is_postgresql}{copies} INSERT INTO {insertion}")
    store.query("UPDATE owners SET open_matches = (SELECT count(*) FROM matches WHERE is_over = 0)")
    if is_postgresql:
        store.query("VACUUM ANALYZE")
        store.query("CHECKPOINT")
    assert store.query("SELECT count(*) FROM matches") == [(size,)]


def _call_each(client: Client, old_id: str, times: Times) -> None:
    with timing(times, "CreateMatch"):
        match_id, tokens = start(client, initial_time=600)
    calls = {
        "PlayMove": lambda: client.play_move(tokens[1], 6, "channel"),
        "ListEvents": lambda: client.list_events(tokens[2], after_sequence=6),
        "GetMatch of an old one": lambda: client.get_match(match_id=old_id),
        "ListMatches": lambda: client.list_matches(is_over=False, page_size=5),
        "DeleteMatch": lambda: client.delete_match(match_id),
    }
    for name, call in calls.items():
        with timing(times, name):
            call()


async def _play_flat_out(addresses: list[str], seconds: float) -> int:
    async def watch(client: AsyncClient, token: str) -> None:
        async for _ in client.watch_match(token):
            pass

    async def play(client: AsyncClient, watcher: AsyncClient) -> int:
        moves = 0
        while time.monotonic() < until:
            created = await client.create_match("takenoko", [client_seat()] * 2, initial_time=600)
            match, tokens = created.match, [access.seat_token for access in created.access]
            stack.callback(asyncio.create_task(watch(watcher, tokens[1])).cancel)
            while not match.is_over and time.monotonic() < until:
                token = tokens[match.description.to_move - 1]
                if not match.description.legal_moves:
                    match = (await client.get_match(token)).match
                move = CHOOSER.choice(match.description.legal_moves)
                match, moves = (await client.play_move(token, match.sequence, move)).match, moves + 1
        return moves

    async with AsyncExitStack() as stack:
        clients = [await stack.enter_async_context(AsyncClient(address)) for address in addresses] * (PLAYERS + 1)
        until = time.monotonic() + seconds
        return sum(await asyncio.gather(*(play(*clients[number : number + 2]) for number in range(PLAYERS))))


def _cpu_seconds(processes: list[psutil.Process]) -> float:
    return float(sum(sum(process.cpu_times()[:2]) for process in processes if process.is_running()))


def main() -> int:
    with ExitStack() as stack:
        stores: Stores = {
            "SQLite": lambda: FolderStore(Path(stack.enter_context(TemporaryDirectory()))),
            "PostgreSQL": stack.enter_context(running_postgresql()).new_store,
        }
        parts = {"late": late_moves, "stored": stored_matches, "throughput": throughput}
        return run_parts(ArgumentParser(description=__doc__), parts, lambda part, scale: part(stores, scale))


if __name__ == "__main__":
    sys.exit(main())
