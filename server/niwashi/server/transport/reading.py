"""Keeps long reading off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from niwashi.server.common.resources import MIB
from niwashi.server.errors import try_later

T = TypeVar("T")

SMALL_BYTES = 4 * 1024
"""Most games in progress are smaller. Even as many bytes of junk, which is slower to read, are soon refused."""
LARGE_BYTES = 64 * 1024
"""Every real game is smaller."""
MAX_WAITING_BYTES = 32 * MIB
_RETRY_AFTER = 0.5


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

    def close(self) -> None:
        for thread in (self._games, self._huge_files):
            thread.shutdown(cancel_futures=True)
