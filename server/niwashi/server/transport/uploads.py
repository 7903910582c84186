"""The bodies of HTTP requests. One that comes in pieces waits in a temporary file, so a slow caller holds no memory."""

import asyncio
import os
import tempfile
from contextlib import suppress
from typing import IO

from prometheus_client import CollectorRegistry, Gauge
from starlette.types import Message, Receive

from niwashi.api.errors import Code, ServiceError, try_later
from niwashi.server.common.resources import MIB
from niwashi.server.transport.reading import MAX_REQUEST_BYTES, unless_stalled

MAX_UPLOAD_BYTES = 256 * MIB
_FRAME_HEADER = 5
_RETRY_AFTER = 1.0


class UploadSpace:
    def __init__(self, metrics: CollectorRegistry) -> None:
        self.used = 0
        waiting = Gauge("niwashi_upload_bytes", "Bytes of HTTP requests that wait to be read.", registry=metrics)
        waiting.set_function(lambda: self.used)


class Upload:
    """The body is taken in as fast as it comes, since an HTTP/1.1 caller may read no reply until it has sent it all.

    A stream of a stated length is answered only once it is all here: nginx stops sending at the first reply.
    """

    def __init__(self, space: UploadSpace, receive: Receive, *, is_stream: bool, has_length: bool) -> None:
        self._space, self._receive = space, receive
        self._is_stream, self._has_length = is_stream, has_length
        self._spooling: asyncio.Task[None] | None = None
        self._file: IO[bytes] | None = None
        self._changed = asyncio.Event()
        self._size = self._read = 0
        self._is_whole = self._is_handed_over = False
        self._failure: ServiceError | None = None

    async def receive(self) -> Message:
        """ASGI's `receive`, for whole messages only. It raises `ServiceError`."""
        if self._is_handed_over:
            return await self._receive()
        if self._spooling is None:
            first = await unless_stalled(self._receive())
            if not first.get("more_body"):
                self._is_handed_over = True
                return first
            self._keep(first["body"])
            self._spooling = asyncio.create_task(self._spool())
        while (length := self._ready_length()) is None:
            self._changed.clear()
            await self._changed.wait()
        body = self._peek(length)
        self._read += length
        if self._read == self._size:
            self._is_handed_over = self._is_whole
            self._empty()
        return {"type": "http.request", "body": body, "more_body": not self._is_handed_over}

    def close(self) -> None:
        if self._spooling:
            self._spooling.cancel()
        self._empty()

    async def _spool(self) -> None:
        try:
            while not self._is_whole:
                piece = await unless_stalled(self._receive())
                if piece["type"] == "http.disconnect":
                    raise ServiceError(Code.CANCELLED, "CANCELLED", "the caller left")
                self._is_whole = not piece["more_body"]
                self._keep(piece["body"])
        except ServiceError as error:
            self._fail(error)

    def _keep(self, piece: bytes) -> None:
        """After a failure the rest is dropped, so that the caller gets to read why."""
        self._changed.set()
        if self._size + len(piece) > MAX_UPLOAD_BYTES:
            message = f"over {MAX_UPLOAD_BYTES // MIB} MiB of this stream are unanswered; send it in parts, or by gRPC"
            self._fail(ServiceError(Code.RESOURCE_EXHAUSTED, "OVER_LIMIT", message))
        elif self._failure or self._space.used + len(piece) > MAX_UPLOAD_BYTES or not self._write(piece):
            self._fail(try_later("QUEUE_FULL", "the server has no room for more uploads just now", _RETRY_AFTER))
        else:
            self._size += len(piece)
            self._space.used += len(piece)

    def _write(self, piece: bytes) -> bool:
        with suppress(OSError):
            self._file = self._file or tempfile.TemporaryFile()  # noqa: SIM115
            return os.pwrite(self._file.fileno(), piece, self._size) == len(piece)
        return False

    def _peek(self, length: int) -> bytes:
        return os.pread(self._file.fileno(), length, self._read) if self._file else b""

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
            stated = int.from_bytes(self._peek(_FRAME_HEADER)[1:])
            length = _FRAME_HEADER + (stated if stated <= MAX_REQUEST_BYTES else 0)
        return min(length, waiting) if self._is_whole or length <= waiting else None

    def _fail(self, error: ServiceError) -> None:
        self._failure = self._failure or error
        self._changed.set()
        self._empty()

    def _empty(self) -> None:
        self._space.used -= self._size
        self._size = self._read = 0
        if self._file:
            self._file.close()
        self._file = None
