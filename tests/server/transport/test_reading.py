import asyncio
import threading
from contextlib import closing

import pytest

from niwashi.api.errors import ServiceError
from niwashi.server.transport.reading import LARGE_BYTES, MAX_WAITING_BYTES, SMALL_BYTES, ReadingThreads
from tests.server.running import PATIENCE, in_event_loop


@in_event_loop
async def test_a_huge_file_holds_up_neither_small_requests_nor_whole_games_and_the_wait_is_bounded():
    finish = threading.Event()
    with closing(ReadingThreads()) as reader:

        async def hold(size):
            task = asyncio.create_task(reader.run(size, lambda: finish.wait(PATIENCE)))
            await asyncio.sleep(0)
            return task

        first = await hold(LARGE_BYTES)
        assert await reader.run(SMALL_BYTES, threading.current_thread) is not threading.current_thread()

        second = await hold(MAX_WAITING_BYTES)
        assert await reader.run(SMALL_BYTES - 1, threading.current_thread) is threading.current_thread()
        with pytest.raises(ServiceError, match="busy"):
            await reader.run(LARGE_BYTES, list)

        finish.set()
        assert await asyncio.gather(first, second, return_exceptions=True) == [True, True]
        assert await reader.run(LARGE_BYTES, list) == []
