"""Requests as they arrive. The gate decodes them once the key is checked, off the event loop if they are large."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from google.protobuf.message import DecodeError, Message

from niwashi.api.errors import Code, ServiceError, try_later, unreadable
from niwashi.api.json_messages import from_json
from niwashi.engine import RecordError
from niwashi.engine.reading.json_text import parse_json
from niwashi.server.common.resources import MIB

T = TypeVar("T")

MAX_REQUEST_BYTES = 4 * MIB
STALL_SECONDS = 30
SMALL_BYTES = 4 * 1024
"""Most games in progress are smaller. Even as many bytes of junk, which is slower to read, are soon refused."""
LARGE_BYTES = 64 * 1024
"""Every real game is smaller."""
MAX_WAITING_BYTES = 32 * MIB
_RETRY_AFTER = 0.5
# Binary messages are decoded in C, and JSON in Python.
_BINARY_SPEED_UP = 16


@dataclass(frozen=True, slots=True)
class Payload:
    data: bytes
    is_json: bool = False

    def decode(self, kind: type[Message]) -> Message:
        try:
            if self.is_json:
                return from_json(kind, parse_json(self.data) if self.data.strip() else {})
            return kind.FromString(self.data)
        except RecordError as error:
            raise unreadable(f"line {error.line}: {error.message}") from None
        except DecodeError:
            raise unreadable(f"these bytes are not a {kind.DESCRIPTOR.name}, or its text is not UTF-8") from None


async def unless_stalled(arrival: Awaitable[T]) -> T:
    try:
        async with asyncio.timeout(STALL_SECONDS):
            return await arrival
    except TimeoutError:
        message = f"the request stalled for {STALL_SECONDS} s"
        raise ServiceError(Code.DEADLINE_EXCEEDED, "UPLOAD_STALLED", message) from None


class ReadingThreads:
    """Reading holds the GIL, so more threads would only crowd out the event loop.

    There are two so that a whole game never waits behind a huge file.
    """

    def __init__(self) -> None:
        self._games = ThreadPoolExecutor(1, "reader")
        self._huge_files = ThreadPoolExecutor(1, "reader")
        self._waiting_bytes = 0

    async def run(self, size: int, work: Callable[[], T]) -> T:
        """Do the work on a request of `size` bytes: at once if that is small, and else on a thread."""
        if size < SMALL_BYTES:
            return work()
        if self._waiting_bytes >= MAX_WAITING_BYTES:
            message = "the server is busy reading other large requests; try again shortly"
            raise try_later("QUEUE_FULL", message, _RETRY_AFTER)
        self._waiting_bytes += size
        try:
            return await asyncio.wrap_future((self._games if size < LARGE_BYTES else self._huge_files).submit(work))
        finally:
            self._waiting_bytes -= size

    async def decode(self, payload: Payload, kind: type[Message]) -> Message:
        size = len(payload.data) if payload.is_json else len(payload.data) // _BINARY_SPEED_UP
        return await self.run(size, lambda: payload.decode(kind))

    def close(self) -> None:
        for thread in (self._games, self._huge_files):
            thread.shutdown(cancel_futures=True)
