"""The queue alone, with work that runs until it is stopped."""

import asyncio
import threading
import time
from contextlib import aclosing, asynccontextmanager, closing

import pytest
from prometheus_client import CollectorRegistry

from niwashi.api.errors import ServiceError
from niwashi.server.transport.searches import Demand, SearchQueue
from tests.server.running import in_event_loop


def until_stopped(cutoff):
    while not cutoff.stop.is_set():
        time.sleep(0.001)
    return "stopped"


async def started(coroutine):
    task = asyncio.create_task(coroutine)
    await asyncio.sleep(0)
    return task


@asynccontextmanager
async def occupied(threads=1, capacity=8):
    """A queue, and the search that holds one of its cores."""
    with closing(SearchQueue(threads, capacity, CollectorRegistry())) as queue:
        yield queue, await started(queue.run(until_stopped, None))


@in_event_loop
async def test_searches_run_in_order_and_a_wide_one_is_not_overtaken():
    order = []
    async with occupied(threads=2) as (queue, holder):
        wide = await started(queue.run(lambda _: order.append("wide"), None, Demand(threads=2)))
        narrow = await started(queue.run(lambda _: order.append("narrow"), None))
        await asyncio.sleep(0.02)
        assert order == []

        holder.cancel()
        await asyncio.gather(wide, narrow)

    assert order == ["wide", "narrow"]


@in_event_loop
async def test_a_search_waits_for_no_much_longer_one():
    with closing(SearchQueue(1, 1, CollectorRegistry())) as queue:
        longer = [await started(queue.run(until_stopped, None, Demand(seconds))) for seconds in (60, 60, 2, 2)]

        assert await queue.run(lambda _: "short", None) == await queue.run_patiently(lambda _: "short")
        assert not any(search.done() for search in longer)


@in_event_loop
async def test_a_search_whose_deadline_arrives_in_the_queue_runs_anyway():
    async with occupied() as (queue, holder):
        deadline = time.monotonic() + 0.1

        cutoff = await queue.run(lambda cutoff: cutoff, deadline)

        assert not holder.done()
        assert cutoff.deadline < deadline


@in_event_loop
async def test_a_search_is_refused_at_once_if_those_ahead_would_use_up_its_deadline():
    async with occupied() as (queue, _):
        for _ in range(2):
            await started(queue.run(until_stopped, None, Demand(100, is_timed=True)))

        with pytest.raises(ServiceError, match="would use up its deadline"):
            await queue.run(until_stopped, time.monotonic() + 50, Demand(5, is_timed=True))
        assert not (await started(queue.run(until_stopped, time.monotonic() + 500, Demand(5, is_timed=True)))).done()


@in_event_loop
async def test_after_a_search_ends_late_the_next_leaves_more_time_for_its_reply():
    async def reply_time(queue):
        deadline = time.monotonic() + 100
        return deadline - await queue.run(lambda cutoff: cutoff.deadline, deadline)

    with closing(SearchQueue(1, 0, CollectorRegistry())) as queue:
        usual = await reply_time(queue)
        await queue.run(lambda _: time.sleep(0.05), time.monotonic())

        assert await reply_time(queue) >= usual + 0.05


@in_event_loop
async def test_the_servers_own_searches_are_never_refused_and_take_turns_with_callers():
    order = []
    async with occupied(capacity=1) as (queue, holder):
        own = [await started(queue.run_patiently(lambda _: order.append("own"))) for _ in range(50)]
        caller = await started(queue.run(lambda _: order.append("caller"), None))

        holder.cancel()
        await asyncio.gather(*own, caller)

    assert (order.index("caller"), len(order)) == (1, 51)


@in_event_loop
async def test_work_that_fails_frees_its_core():
    with closing(SearchQueue(1, 0, CollectorRegistry())) as queue:
        with pytest.raises(ZeroDivisionError):
            await queue.run(lambda _: 1 // 0, None)

        assert await queue.run(lambda _: "next", None) == "next"


@in_event_loop
async def test_hurrying_makes_running_and_waiting_searches_answer():
    async with occupied() as (queue, holder):
        waiting = await started(queue.run(until_stopped, None))

        queue.hurry()

        assert await asyncio.gather(holder, waiting, queue.run(until_stopped, None)) == ["stopped"] * 3


@in_event_loop
async def test_a_slow_reader_skips_to_the_newest_report():
    reported, finish = threading.Event(), threading.Event()

    def work(cutoff, report):
        for number in range(1000):
            report(number)
        reported.set()
        finish.wait()
        return "result"

    with closing(SearchQueue(1, 0, CollectorRegistry())) as queue:
        async with aclosing(queue.stream(work, None)) as reports:
            seen = [await anext(reports)]
            await asyncio.to_thread(reported.wait)
            if seen != [999]:
                seen.append(await anext(reports))
            finish.set()

            assert [seen[-1], *[report async for report in reports]] == [999, "result"]
