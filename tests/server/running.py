"""Real servers for tests. The `server` fixture shares one; `running_server` starts one with flags of its own."""

import asyncio
import json
import os
import re
import struct
import subprocess
import time
from contextlib import asynccontextmanager, closing, contextmanager
from dataclasses import dataclass
from functools import wraps
from http.client import HTTPConnection, HTTPMessage
from pathlib import Path
from tempfile import TemporaryDirectory

import grpc
import pytest
from grpc_status import rpc_status
from prometheus_client.parser import text_string_to_metric_families

from niwashi.api.status import from_status
from niwashi.server.app import running
from niwashi.server.settings import Settings
from niwashi.v1.advisor_pb2_grpc import AdvisorServiceStub
from niwashi.v1.referee_pb2_grpc import RefereeServiceStub
from tests.clients.cli.running import NIWASHI
from tests.server.forking import ForkedCommand

PATIENCE = 60
"""Seconds to wait for what takes milliseconds on an idle machine."""
STREAMING = {"content-type": "application/connect+json"}


def framed(*requests):
    return b"".join(struct.pack(">BI", 0, len(data := json.dumps(each).encode())) + data for each in requests)


def unframed(body):
    start = 0
    while start < len(body):
        end = start + 5 + int.from_bytes(body[start + 1 : start + 5])
        yield json.loads(body[start + 5 : end])
        start = end


@dataclass(frozen=True)
class HttpReply:
    status: int
    headers: HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


def _reply(connection):
    response = connection.getresponse()
    return HttpReply(response.status, response.headers, response.read())


class Server:
    """A `niwashi serve` process on loopback: gRPC at `address`, and JSON at `url`."""

    def __init__(self, process, log_file):
        self.process = process
        self.log_file = log_file
        announced = re.fullmatch(r"Serving gRPC on (\S+) and JSON on (\S+)\n", process.stdout.readline())
        assert announced, f"the server didn't start:\n{log_file.read_text()}"
        self.address, self.url = announced.groups()
        self.channel = grpc.insecure_channel(self.address)
        self.referee = RefereeServiceStub(self.channel)
        self.advisor = AdvisorServiceStub(self.channel)

    def http_connection(self):
        return closing(HTTPConnection(self.url.partition("://")[2], timeout=PATIENCE))

    def http(self, verb, path, body=None, headers=None):
        with self.http_connection() as connection:
            connection.request(verb, path, body, headers or {})
            return _reply(connection)

    def post(self, method, request, headers=None):
        """Call a method, such as `RefereeService/ListGames`, with a dict or with the bytes of a body."""
        with self.http_connection() as connection:
            self.send(connection, method, request, headers)
            return _reply(connection)

    @staticmethod
    def send(connection, method, request, headers=None):
        """Start a call without waiting for its reply."""
        body = request if isinstance(request, bytes) else json.dumps(request)
        connection.request(
            "POST", f"/niwashi.v1.{method}", body, {"content-type": "application/json", **(headers or {})}
        )

    def metric(self, name, **labels):
        """The sum of the samples that have these labels."""
        families = text_string_to_metric_families(self.http("GET", "/metrics").body.decode())
        samples = [sample for family in families for sample in family.samples if sample.name == name]
        return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())

    def logs(self):
        """The entries that have been written so far. All are there once the server has stopped."""
        return [json.loads(line) for line in self.log_file.read_text().split("\n")[:-1] if line.startswith("{")]

    def stop(self):
        """Send SIGTERM, and return the exit status."""
        self.process.terminate()
        return self.process.wait(PATIENCE)


def server_environment(folder, **variables):
    """Without the developer's own settings, with the data in `folder`, and quick to stop."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NIWASHI_")}
    return inherited | {"NIWASHI_DATA_DIR": str(folder), "NIWASHI_DRAIN_NOTICE": "1us"} | variables


def fresh_interpreter(words, environment, log_file):
    """A `launch` for the tests of how the process itself starts and exits."""
    with log_file.open("w") as log:
        return subprocess.Popen([*NIWASHI, *words], stdout=subprocess.PIPE, stderr=log, text=True, env=environment)


# The benchmarks use this module too, and measure a process of its own.
_LAUNCH = ForkedCommand if "PYTEST_VERSION" in os.environ else fresh_interpreter


@contextmanager
def running_server(*flags, launch=_LAUNCH, **variables):
    """A server on free ports with a fresh data folder, unless flags or variables of the environment say otherwise."""
    with TemporaryDirectory() as folder:
        (log_file := Path(folder, "server.log")).touch()
        words = ["serve", "--port", "0", "--http-port", "0", *map(str, flags)]
        with launch(words, server_environment(folder, **variables), log_file) as process:
            try:
                server = Server(process, log_file)
                with server.channel:
                    yield server
            finally:
                process.kill()


@asynccontextmanager
async def server_in_loop(*mounts, pages=None, **settings):
    """A server with only these services, in the test's own event loop. Yields where it listens."""
    chosen = Settings(**{"port": 0, "http_port": 0, "drain_notice": 0} | settings)
    async with running(chosen, pages=pages, mounts=mounts) as (_, listening), asyncio.timeout(PATIENCE):
        yield listening


def refusal(call, *arguments, **options):
    """The `ServiceError` with which a gRPC call, or the stream that it returns, fails."""

    def finish():
        reply = call(*arguments, **options)
        return list(reply) if isinstance(reply, grpc.Call) else reply

    with pytest.raises(grpc.RpcError) as failure:
        finish()
    status = rpc_status.from_call(failure.value)
    assert status is not None, f"the call failed with no details: {failure.value}"
    return from_status(status)


def in_event_loop(test):
    """Lets a test be `async def`."""
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


def eventually(condition):
    """Wait until `condition()` is true, and return its value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "this never came true"
        time.sleep(0.01)
    return value
