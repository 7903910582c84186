"""uvicorn, in the event loop that gRPC runs in."""

import asyncio
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from niwashi.server.transport.listening import Certificate

MAX_CONNECTIONS = 10_000
# Longer than the minute for which proxies usually keep a connection, so that they close it and not we.
_IDLE_SECONDS = 75


class _Connection(H11Protocol):
    """uvicorn times only the silence after a reply, so a caller that never finishes a request would stay for ever."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._close_if_idle()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._close_if_idle()

    def _close_if_idle(self) -> None:
        """The next bytes to arrive cancel this."""
        if self.cycle is None or self.cycle.response_complete:
            self.timeout_keep_alive_task = self.loop.call_later(self.timeout_keep_alive, self.transport.close)


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The signals belong to the whole server, which drains both ports."""
        yield


@asynccontextmanager
async def serving_http(site: ASGIApp, listener: socket.socket, certificate: Certificate | None) -> AsyncIterator[None]:
    config = uvicorn.Config(
        site,
        http=_Connection,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        limit_concurrency=MAX_CONNECTIONS + 1,  # uvicorn counts the connection that asks.
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=1,
    )
    config.load()
    config.ssl = certificate.context if certificate else None
    server = _Server(config)
    serving = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await serving
