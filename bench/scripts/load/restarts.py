"""Rolling restarts under busy callers. It needs nginx."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

import grpc

from bench.scripts.figures import Figure
from niwashi.clients import Client
from niwashi.v1.referee_pb2 import AdjudicateRequest
from niwashi.v1.referee_pb2_grpc import RefereeServiceStub
from tests.server.proxy import documented_nginx, free_ports
from tests.server.running import PATIENCE, Server, running_server
from tests.server.samples import OPENING

RESTARTS = 20
CALLERS = 8
PAUSE = 0.05


async def rolling(scale: float) -> AsyncIterator[Figure]:
    """two replicas restart in turn, under eight callers of each kind; only our client retries"""
    restarts = max(round(RESTARTS * scale), 2)
    for way, outcomes in (await asyncio.to_thread(_outcomes, restarts)).items():
        failures = {cause: count for cause, count in outcomes.items() if cause}
        yield Figure(f"calls {way}", outcomes.total())
        yield Figure(f"  failed in {restarts} restarts {failures or ''}", sum(failures.values()), under=1)


def _outcomes(restarts: int) -> dict[str, Counter[str]]:
    ports = free_ports(4)
    with ExitStack() as stack:
        lives = [stack.enter_context(ExitStack()) for _ in range(2)]

        def start(index: int) -> Server:
            flags = "--port", ports[index], "--http-port", ports[2 + index], "--log-level", "warning"
            return lives[index].enter_context(running_server(*flags, NIWASHI_DRAIN_NOTICE=""))

        replicas = [start(0), start(1)]
        folder = Path(stack.enter_context(TemporaryDirectory()))
        grpc_front, http_front = stack.enter_context(documented_nginx(folder, *replicas))
        stub = RefereeServiceStub(stack.enter_context(grpc.insecure_channel(grpc_front)))
        clients = [stack.enter_context(Client(replica.address, retry_for=PATIENCE)) for replica in replicas]
        ways = {
            "by our client, straight to a replica": lambda caller: clients[caller % 2].adjudicate(OPENING),
            "by plain gRPC, through nginx": lambda _: stub.Adjudicate(AdjudicateRequest(record=OPENING), PATIENCE),
            "by plain HTTP, through nginx": lambda _: _post(http_front),
        }
        done = Event()
        outcomes: dict[str, list[str]] = {way: [] for way in ways}
        for way, call in ways.items():
            for caller in range(CALLERS):
                thread = Thread(target=_call_until, args=(done, call, caller, outcomes[way]))
                thread.start()
                stack.callback(thread.join)
        stack.callback(done.set)
        for restart in range(restarts):
            index = restart % 2
            replicas[index].stop()
            lives[index].close()
            replicas[index] = start(index)
    return {way: Counter(causes) for way, causes in outcomes.items()}


def _call_until(done: Event, call: Callable[[int], object], caller: int, outcomes: list[str]) -> None:
    while not done.wait(PAUSE):
        try:
            call(caller)
            outcomes.append("")
        except Exception as error:
            outcomes.append(error.details() if isinstance(error, grpc.RpcError) else str(error))


def _post(address: str) -> None:
    with closing(HTTPConnection(address, timeout=PATIENCE)) as connection:
        Server.send(connection, "RefereeService/Adjudicate", {"record": OPENING})
        reply = connection.getresponse()
        if reply.status != 200 or "verdict" not in json.load(reply):
            raise ConnectionError(f"HTTP {reply.status}")
