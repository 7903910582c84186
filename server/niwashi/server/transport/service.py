"""What a service is to the server that hosts it, on gRPC and Connect alike."""

import asyncio
import random
import re
import time
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from typing import Any

from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message_factory import GetMessageClass
from prometheus_client import CollectorRegistry

from niwashi.api.status import REQUEST_ID_HEADER
from niwashi.server.common.resources import Resources
from niwashi.server.settings import Settings
from niwashi.server.transport.credentials import Credentials
from niwashi.server.transport.reading import ReadingThreads
from niwashi.server.transport.searches import SearchQueue

_REQUEST_ID = re.compile(r"[!-~]{1,128}")


@dataclass(slots=True)
class CallContext:
    """What a handler knows of a call besides its request."""

    transport: str
    peer: str
    """The caller's address, without its port."""
    headers: Mapping[str, str]
    """The headers, or gRPC's metadata, by lower-case name."""
    deadline: float | None
    """On the clock of `time.monotonic`."""
    request_id: str
    key: str | None = None
    """The name of the caller's API key: "" on a server with no keys, None for a keyless method called without one."""


Handler = Callable[[Any, CallContext], Any]


def request_id_of(headers: Mapping[str, str]) -> str:
    """The caller's, if it is fit to be logged and sent back, and else a new one."""
    given = headers.get(REQUEST_ID_HEADER, "")
    return given if _REQUEST_ID.fullmatch(given) else random.randbytes(16).hex()


def deadline_after(seconds: float | None) -> float | None:
    return None if seconds is None else time.monotonic() + seconds


@dataclass(frozen=True)
class Host:
    """What the server lends to its services."""

    settings: Settings
    resources: Resources
    credentials: Credentials
    searches: SearchQueue
    reading: ReadingThreads
    metrics: CollectorRegistry
    draining: asyncio.Event
    """Set when the server starts to shut down. A stream with no end of its own should raise `shutting_down()`."""


class Method:
    def __init__(self, descriptor: MethodDescriptor, handler: Handler, *, needs_key: bool) -> None:
        self.name, self.service = descriptor.name, descriptor.containing_service.full_name
        self.path = f"/{self.service}/{self.name}"
        self.request, self.response = GetMessageClass(descriptor.input_type), GetMessageClass(descriptor.output_type)
        self.streams_requests, self.streams_responses = descriptor.client_streaming, descriptor.server_streaming
        self.handler = handler
        self.needs_key = needs_key


@dataclass
class Health:
    """Whether one service can do its work. The others go on without it."""

    is_serving: bool = True
    listeners: list[Callable[[], Awaitable[None]]] = field(default_factory=list)

    async def set(self, is_serving: bool) -> None:
        self.is_serving = is_serving
        for listener in self.listeners:
            await listener()


@dataclass(frozen=True)
class Service:
    """A service of the API, with a handler for each of its methods, by name.

    A handler is `async def handler(request, call)`. It returns the response, or yields each one if the method streams
    them; a stream of requests arrives as an async iterator. It fails by raising a `ServiceError`, and is cancelled when
    its caller leaves or its deadline passes.
    """

    descriptor: ServiceDescriptor
    handlers: Mapping[str, Handler]
    keyless: Collection[str] = ()
    """The methods that need no API key, because they check a secret of their own."""
    health: Health = field(default_factory=Health)

    def methods(self) -> Iterator[Method]:
        for name, handler in self.handlers.items():
            yield Method(self.descriptor.methods_by_name[name], handler, needs_key=name not in self.keyless)


Mount = Callable[[Host], AbstractAsyncContextManager[Service]]
"""Entered before the ports open, and left after the last call has ended."""
