"""The whole server: it starts, serves until it is told to stop, and drains."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from prometheus_client import CollectorRegistry, ProcessCollector

from niwashi.server.advisor import service as advisor
from niwashi.server.advisor.info import server_info
from niwashi.server.common.resources import Draw
from niwashi.server.matches import service as matches
from niwashi.server.referee import service as referee
from niwashi.server.settings import Settings
from niwashi.server.transport import startup
from niwashi.server.transport.credentials import Credentials
from niwashi.server.transport.gate import Gate
from niwashi.server.transport.grpc_server import GrpcServer
from niwashi.server.transport.listening import Address, listen, stop_listening
from niwashi.server.transport.logs import json_logs
from niwashi.server.transport.reading import ReadingThreads
from niwashi.server.transport.searches import SearchQueue
from niwashi.server.transport.service import Host, Mount

SERVICES: tuple[Mount, ...] = (referee.mount, advisor.mount, matches.mount)

_SIGNALS = (signal.SIGTERM, signal.SIGINT)
# Calls on connections that are already open can be queued inside gRPC. A lull shows that none is left.
_LULL_TIME, _LULLS = 0.5, 6
_LAST_REPLIES_TIME = 1.0
_CLOSING_TIME = 0.25
# How long the event loop can be kept waiting for the GIL by a thread that reads a record. Python's default is 5 ms.
_SWITCH_INTERVAL = 0.0005

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Listening:
    """Where a server can be reached, with the ports that it was given."""

    grpc: str
    """HOST:PORT"""
    http: str | None
    """A URL with no slash at its end."""


def serve(
    settings: Settings,
    *,
    pages: Path | None = None,
    draw: Draw | None = None,
    on_ready: Callable[[Listening], None] | None = None,
    reloads: bool = True,
) -> None:
    """Serve until SIGTERM or Ctrl-C, and drain. Raises NiwashiError if the server can't start.

    `pages` is a folder of files to serve at `/` on the HTTP port, and `draw` answers DrawPosition. With `reloads`,
    SIGHUP rereads the keys and the certificate; without, it ends the process, as when its terminal closes.
    """
    sys.setswitchinterval(_SWITCH_INTERVAL)
    _allow_many_connections()
    with json_logs(settings.log_level):
        asyncio.run(_serve_until_signalled(settings, pages, draw, on_ready, reloads))


async def _serve_until_signalled(
    settings: Settings,
    pages: Path | None,
    draw: Draw | None,
    on_ready: Callable[[Listening], None] | None,
    reloads: bool,
) -> None:
    loop = asyncio.get_running_loop()
    signalled = asyncio.Event()
    for number in _SIGNALS:
        loop.add_signal_handler(number, signalled.set)
    hangups: list[None] = []
    if reloads:
        loop.add_signal_handler(signal.SIGHUP, hangups.append, None)
    async with running(settings, pages=pages, draw=draw) as (host, listening):
        # What start-up allocated lives for ever; a full collection that walked it would stall every call.
        gc.freeze()
        info = server_info(host.resources)
        versions = {"version": info.version, "weights": {each.game: each.sha256 for each in info.weights}}
        logger.info("serving", extra={"fields": asdict(listening) | versions})
        if reloads:
            loop.add_signal_handler(signal.SIGHUP, host.credentials.reload)
        if hangups:
            # The files may have changed since the start read them.
            host.credentials.reload()
        if on_ready:
            on_ready(listening)
        await signalled.wait()
        for number in _SIGNALS:
            loop.add_signal_handler(number, host.searches.hurry)
    logger.info("stopped")


@asynccontextmanager
async def running(
    settings: Settings, *, pages: Path | None = None, draw: Draw | None = None, mounts: Sequence[Mount] = SERVICES
) -> AsyncIterator[tuple[Host, Listening]]:
    """A server in the running event loop. Leaving the block drains it."""
    address = startup.permitted_address(settings)
    # gRPC gives no cause when it can't bind a port, so the port is tried first.
    listen(address, "--port").close()
    async with AsyncExitStack() as stack:
        host = _new_host(settings, draw, stack)
        certificate = host.credentials.certificate
        services = [await stack.enter_async_context(mount(host)) for mount in mounts]
        gate = Gate(host)
        url = None
        if settings.http_port is not None:
            from niwashi.server.transport.http_server import serving_http
            from niwashi.server.transport.site import new_site

            listener = stack.enter_context(listen(Address(address.host, settings.http_port), "--http-port"))
            url = f"{'https' if certificate else 'http'}://{Address(address.host, listener.getsockname()[1])}"
            await stack.enter_async_context(serving_http(new_site(services, gate, host, pages), listener, certificate))
        grpc_server = GrpcServer(services, gate)
        bound = await grpc_server.start(address, certificate)
        stack.push_async_callback(_drain, host, gate, grpc_server, bound.port)
        yield host, Listening(str(bound), url)


def _new_host(settings: Settings, draw: Draw | None, stack: AsyncExitStack) -> Host:
    resources, metrics = replace(startup.load_resources(settings), draw=draw), CollectorRegistry()
    ProcessCollector(registry=metrics)
    credentials = Credentials(settings, metrics)
    searches = stack.enter_context(closing(SearchQueue(settings.search_threads, settings.search_queue, metrics)))
    reading = stack.enter_context(closing(ReadingThreads()))
    return Host(settings, resources, credentials, searches, reading, metrics, asyncio.Event())


async def _drain(host: Host, gate: Gate, grpc_server: GrpcServer, port: int) -> None:
    """Send new calls elsewhere, let the open ones finish, and have searches that outlast the drain answer early."""
    logger.info("draining")
    gate.is_leaving = True
    await grpc_server.fail_health_checks()
    await _wait(host.searches.hurried, host.settings.drain_notice)
    # A proxy retries a refused connection, but passes on the cancellation that a stopping gRPC gives an arriving call.
    stop_listening(port)
    for _ in range(_LULLS):
        arrivals = grpc_server.arrivals
        await _wait(host.searches.hurried, min(host.settings.drain_notice, _LULL_TIME))
        if grpc_server.arrivals == arrivals:
            break
    host.draining.set()
    stopping = asyncio.create_task(grpc_server.stop(host.settings.drain_time + _LAST_REPLIES_TIME + _CLOSING_TIME))
    await _wait(gate.idle, host.settings.drain_time)
    host.searches.hurry()
    await _wait(gate.idle, _LAST_REPLIES_TIME)
    # A watcher of the health service never leaves by itself, so the first, long grace is cut short.
    await asyncio.gather(grpc_server.stop(_CLOSING_TIME), stopping)


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)


def _allow_many_connections() -> None:
    """The usual soft limit of 1,024 open files is less than one for each watcher of a busy server."""
    import resource

    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
