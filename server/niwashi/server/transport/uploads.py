"""The bodies of HTTP requests. One that comes in pieces waits in a temporary file, so a slow caller holds no memory."""

import asyncio
import os
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from prometheus_client import CollectorRegistry, Gauge

from niwashi.server.common.resources import MIB
from niwashi.server.errors import Code, ServiceError, try_later
from niwashi.server.transport.codecs import MAX_REQUEST_BYTES, STALL_SECONDS, stalled

Receive = Callable[[], Awaitable[dict[str, Any]]]

MAX_UPLOAD_BYTES = 256 * MIB
_FRAME_HEADER = 5
_RETRY_AFTER = 1.0


class Uploads:
    """Counts the bytes that have arrived and wait to be read."""

    def __init__(self, metrics: CollectorRegistry) -> None:
        self.bytes = 0
        waiting = Gauge("niwashi_upload_bytes", "Bytes of HTTP requests that wait to be read.", registry=metrics)
        waiting.set_function(lambda: self.bytes)

    @asynccontextmanager
    async def receiving(self, receive: Receive, *, is_stream: bool, has_length: bool) -> AsyncIterator[Receive]:
        """An ASGI `receive` that hands over whole messages. It raises `ServiceError`."""
        upload = _Upload(self, receive, is_stream, has_length)
        try:
            yield upload.receive
        finally:
            upload.close()


class _Upload:
    """The body is taken in as fast as it comes, since an HTTP/1.1 caller may read no reply until it has sent it all.

    A stream of a stated length is answered only once it is all here: nginx stops sending at the first reply.
    """

    def __init__(self, uploads: Uploads, receive: Receive, is_stream: bool, has_length: bool) -> None:
        self._uploads = uploads
        self._receive = receive
        self._is_stream = is_stream
        self._has_length = has_length
        self._spooling: asyncio.Task[None] | None = None
        self._changed = asyncio.Event()
        self._size = self._read = 0
        self._is_whole = self._is_handed_over = False
        self._failure: ServiceError | None = None

    async def receive(self) -> dict[str, Any]:
        if self._is_handed_over:
            return await self._receive()
        if self._spooling is None:
            event = await self._next_piece()
            if not event.get("more_body"):
                self._is_handed_over = True
                return event
            self._start_spooling(event["body"])
        while (length := self._ready_length()) is None:
            self._changed.clear()
            await self._changed.wait()
        body = os.pread(self._file.fileno(), length, self._read)
        self._read += length
        if self._read == self._size:
            self._is_handed_over = self._is_whole
            self._empty()
        return {"type": "http.request", "body": body, "more_body": not self._is_handed_over}

    def close(self) -> None:
        if self._spooling:
            self._spooling.cancel()
            self._empty()
            self._file.close()

    async def _next_piece(self) -> dict[str, Any]:
        try:
            async with asyncio.timeout(STALL_SECONDS):
                return await self._receive()
        except TimeoutError:
            raise stalled() from None

    def _start_spooling(self, first: bytes) -> None:
        try:
            self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        except OSError:
            raise _no_room() from None
        self._spooling = asyncio.create_task(self._spool(first))

    async def _spool(self, first: bytes) -> None:
        """After a failure the rest is dropped, so that the caller gets to read why."""
        self._keep(first)
        try:
            while not self._is_whole:
                event = await self._next_piece()
                if event["type"] == "http.disconnect":
                    raise ServiceError(Code.CANCELLED, "CANCELLED", "the caller left")
                self._is_whole = not event["more_body"]
                self._keep(event["body"])
        except ServiceError as error:
            self._failure = self._failure or error
            self._empty()
            self._changed.set()

    def _keep(self, piece: bytes) -> None:
        self._changed.set()
        if self._failure:
            return
        if self._size + len(piece) > MAX_UPLOAD_BYTES:
            message = f"over {MAX_UPLOAD_BYTES // MIB} MiB of this stream are unanswered; send it in parts, or by gRPC"
            self._failure = ServiceError(Code.RESOURCE_EXHAUSTED, "OVER_LIMIT", message)
        elif self._uploads.bytes + len(piece) > MAX_UPLOAD_BYTES or not self._write(piece):
            self._failure = _no_room()
        else:
            self._size += len(piece)
            self._uploads.bytes += len(piece)

    def _write(self, piece: bytes) -> bool:
        try:
            return os.pwrite(self._file.fileno(), piece, self._size) == len(piece)
        except OSError:
            return False

    def _ready_length(self) -> int | None:
        """The bytes to hand over next, or None if there are none yet. Of a message that is too long, enough to tell."""
        if self._failure:
            raise self._failure
        waiting = self._size - self._read
        if not self._is_stream:
            length = _FRAME_HEADER + MAX_REQUEST_BYTES + 1
        elif self._has_length and not self._is_whole:
            return None
        else:
            stated = int.from_bytes(os.pread(self._file.fileno(), _FRAME_HEADER, self._read)[1:])
            length = _FRAME_HEADER + (stated if stated <= MAX_REQUEST_BYTES else 0)
        return min(length, waiting) if self._is_whole or length <= waiting else None

    def _empty(self) -> None:
        self._uploads.bytes -= self._size
        self._size = self._read = 0
        self._file.truncate(0)


def _no_room() -> ServiceError:
    return try_later("QUEUE_FULL", "the server has no room for more uploads; try again shortly", _RETRY_AFTER)
