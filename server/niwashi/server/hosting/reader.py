"""Keeps long reading off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from niwashi.server.errors import Code, ServiceError

T = TypeVar("T")

LARGE_BYTES = 16 * 1024
"""A whole game is smaller, and is read in less time than it takes to hand it to a thread and back under load."""
MAX_WAITING = 32
_RETRY_AFTER = 0.5


class Reader:
    """One thread: reading holds the GIL, so more would only crowd out the event loop."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "reader")
        self._waiting = 0

    async def run(self, size: int, work: Callable[[], T]) -> T:
        """Do the work on a request of `size` bytes: at once if that is small, and else on the thread."""
        if size < LARGE_BYTES:
            return work()
        if self._waiting >= MAX_WAITING:
            message = "the server is busy reading other large requests; try again shortly"
            raise ServiceError(Code.RESOURCE_EXHAUSTED, "QUEUE_FULL", message, retry_after=_RETRY_AFTER)
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(work))
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
