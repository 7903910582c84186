import asyncio
from contextlib import asynccontextmanager, closing

import pytest

from tests.server.running import in_event_loop, server_in_loop

REQUEST = b"GET /healthz HTTP/1.1\r\nhost: localhost\r\n\r\n"


@asynccontextmanager
async def http_port():
    async with server_in_loop() as listening:
        yield int(listening.http.rpartition(":")[2])


@pytest.mark.parametrize("sent", [b"", REQUEST[:10], REQUEST + REQUEST[:10]])
@in_event_loop
async def test_a_connection_that_never_finishes_a_request_is_closed(monkeypatch, sent):
    monkeypatch.setattr("niwashi.server.transport.http_server._IDLE_SECONDS", 0.05)
    async with http_port() as port:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        with closing(writer):
            writer.write(sent)
            await reader.read()
            assert reader.at_eof()


@in_event_loop
async def test_the_last_connection_within_the_limit_is_served_and_the_next_is_not(monkeypatch):
    monkeypatch.setattr("niwashi.server.transport.http_server.MAX_CONNECTIONS", 2)
    statuses, writers = [], []
    async with http_port() as port:
        for _ in range(3):
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            writers.append(writer)
            writer.write(REQUEST)
            statuses.append((await reader.readline()).split()[1])
        for writer in writers:
            writer.close()

    assert statuses == [b"200", b"200", b"503"]
