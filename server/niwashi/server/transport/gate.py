"""What every call passes through, on either transport: keys, rates, decoding, errors, logs and metrics."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Iterator
from contextlib import aclosing, contextmanager

from google.protobuf.message import Message
from prometheus_client import Counter, Gauge, Histogram

from niwashi.api.errors import Code, ServiceError, from_engine, shutting_down, try_later, unreadable
from niwashi.engine import NiwashiError
from niwashi.server.transport.logs import failure_fields
from niwashi.server.transport.reading import Payload, unless_stalled
from niwashi.server.transport.searches import SECONDS_BUCKETS
from niwashi.server.transport.service import CallContext, Host, Method

Receive = Callable[[], Awaitable[Payload | None]]
"""Gives a call's next request, or None after its last."""

MAX_OPEN_CALLS = 10_000
_RETRY_AFTER = 1.0
_CLOCK_SLACK = 0.005

logger = logging.getLogger(__name__)


class Gate:
    """Its methods raise nothing but `ServiceError`, and cancellation."""

    def __init__(self, host: Host) -> None:
        self.keyring = host.credentials.keyring
        self.draining = host.draining
        self._reading = host.reading
        # No label takes a value that a caller chose, so their number is bounded.
        labels, metrics = ["method", "transport", "code", "key"], host.metrics
        self._calls = Counter("niwashi_calls", "Calls that have ended.", labels, registry=metrics)
        self._seconds = Histogram(
            "niwashi_call_seconds", "How long calls took.", ["method"], buckets=SECONDS_BUCKETS, registry=metrics
        )
        self._open_calls = 0
        open_calls = Gauge("niwashi_calls_open", "Calls in progress, streams included.", registry=metrics)
        open_calls.set_function(lambda: self._open_calls)
        self.idle = asyncio.Event()
        """Set while no call is open."""
        self.idle.set()
        self.is_leaving = False
        """The server fails its health checks, though it may still take calls."""

    def check_key(self, method: Method, call: CallContext) -> None:
        """For a transport that receives a request before it passes the gate."""
        try:
            self._identify(method, call)
        except ServiceError as error:
            self._record(method, call, error.code, error.reason, 0)
            raise

    async def answer(self, method: Method, receive: Receive, call: CallContext) -> Message:
        with self._serving(method, call):
            response: Message = await method.handler(await self._read(method, receive, call), call)
            return response

    async def stream(self, method: Method, receive: Receive, call: CallContext) -> AsyncGenerator[Message]:
        with self._serving(method, call):
            async with aclosing(method.handler(await self._read(method, receive, call), call)) as responses:
                async for response in responses:
                    # A stream must not outlive a key that was withdrawn.
                    call.key = self._identify(method, call)
                    yield response
                    # A write seldom waits. Only a turn of the loop serves other calls, and shows that this caller left.
                    await asyncio.sleep(0)

    @contextmanager
    def _serving(self, method: Method, call: CallContext) -> Iterator[None]:
        loop, started = asyncio.get_running_loop(), time.monotonic()
        code, reason = Code.OK, None
        self._open_calls += 1
        self.idle.clear()
        try:
            self._admit(method, call)
            yield
        except Exception as cause:
            error = _public_error(cause, method, call)
            code, reason = error.code, error.reason
            raise error from None
        except BaseException:
            is_late = time.monotonic() + _CLOCK_SLACK >= (call.deadline or math.inf)
            code = Code.DEADLINE_EXCEEDED if is_late else Code.CANCELLED
            raise
        finally:
            self._open_calls -= 1
            if not self._open_calls:
                self.idle.set()
            # Soon, and not now, so that the reply is on its way first.
            loop.call_soon(self._record, method, call, code, reason, time.monotonic() - started)

    def _identify(self, method: Method, call: CallContext) -> str | None:
        return self.keyring.identify(call.headers.get("authorization"), method.service, required=method.needs_key)

    def _admit(self, method: Method, call: CallContext) -> None:
        call.key = self._identify(method, call)
        if self.draining.is_set():
            raise shutting_down()
        if self._open_calls > MAX_OPEN_CALLS:
            message = f"the server has {MAX_OPEN_CALLS} calls open, the most that it takes"
            raise try_later("TOO_MANY_CALLS", message, _RETRY_AFTER)
        bucket = self.keyring.bucket(call.key, call.peer)
        if bucket and (wait := bucket.spend()):
            limit = f"{bucket.rate:g}"
            message = f"this {'key' if call.key else 'address'} may make {limit} calls a second"
            raise try_later("RATE_LIMITED", message, wait, limit=limit)

    async def _read(self, method: Method, receive: Receive, call: CallContext) -> Message | AsyncIterator[Message]:
        if method.streams_requests:
            return self._read_each(method, receive, call)
        if payload := await unless_stalled(receive()):
            return await self._reading.decode(payload, method.request)
        raise unreadable("this call takes one request, and none came")

    async def _read_each(self, method: Method, receive: Receive, call: CallContext) -> AsyncIterator[Message]:
        """Each message after the first counts as a call, but a stream is slowed to its key's rate, not failed."""
        bucket = None
        while payload := await receive():
            while bucket and (wait := bucket.spend()):
                await asyncio.sleep(wait)
            bucket = self.keyring.bucket(call.key, call.peer)
            yield await self._reading.decode(payload, method.request)

    def _record(self, method: Method, call: CallContext, code: Code, reason: str | None, seconds: float) -> None:
        """Only fixed words are logged: a request, or an error's message, could hold a player's secrets."""
        self._calls.labels(method.name, call.transport, code.name, call.key or "").inc()
        self._seconds.labels(method.name).observe(seconds)
        fields = {
            "method": method.name,
            "code": code.name,
            "reason": reason,
            "ms": round(seconds * 1000, 2),
            "transport": call.transport,
            "key": call.key or None,
            "peer": call.peer,
            "request_id": call.request_id,
        }
        logger.info("call", extra={"fields": fields})


def _public_error(cause: Exception, method: Method, call: CallContext) -> ServiceError:
    """An unexpected exception is logged, and the caller learns nothing of it."""
    if isinstance(cause, NiwashiError):
        return from_engine(cause)
    fields = {"method": method.name, "request_id": call.request_id, **failure_fields(cause)}
    logger.error("call failed", extra={"fields": fields})
    return ServiceError(Code.INTERNAL, "INTERNAL", "the server failed on this call; its log has the cause")
