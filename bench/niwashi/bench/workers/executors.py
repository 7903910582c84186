"""Where the arena's and training's jobs run: in spawned processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from niwashi.engine import NiwashiError

MAX_WORKERS = 1024
_SENDING_WAIT = 2
# A worker holds this except during a job. If it exited with a result half sent, the pool would wait for the rest.
_BETWEEN_JOBS = threading.Lock()


class Workers(NamedTuple):
    executor: Executor
    size: int
    """How many jobs run at once."""


@contextmanager
def open_workers(count: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """`count` local workers, by default one for each core, or the Dask cluster at the address `scheduler`.

    A single local worker is this process itself. Leaving the context abandons the jobs that haven't finished.
    """
    if count is not None and count not in range(1, MAX_WORKERS + 1):
        raise NiwashiError(f"the number of workers is from 1 to {MAX_WORKERS}, not {count}")
    if scheduler is None:
        count = count or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
        with _InProcess() if count == 1 else _Pool(count) as executor:
            yield Workers(executor, count)
        return
    if find_spec("distributed") is None:
        raise NiwashiError('a scheduler needs Dask: install the "cluster" extra, niwashi[cluster]')
    from niwashi.bench.workers.cluster import open_cluster

    with open_cluster(scheduler) as cluster:
        yield Workers(cluster, count or cluster.threads())


class _InProcess(Executor):
    def submit(self, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            future.set_result(job(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


class _Pool(Executor):
    """Spawned processes that never outlive their parent. After one dies, the next job gets a fresh set."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._start()

    def _start(self) -> None:
        # Forking isn't safe once gRPC has started.
        context = multiprocessing.get_context("spawn")
        self._lifeline, self._held_end = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(self._count, context, _follow_parent, (self._lifeline,))

    def submit(self, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        # Workers are spawned here. They inherit the mask, and so leave Ctrl-C to the parent from their first moment.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return self._pool.submit(_run_job, partial(job, *args, **kwargs))
        except BrokenExecutor:
            self.shutdown()
            self._start()
            return self._pool.submit(_run_job, partial(job, *args, **kwargs))
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        self._held_end.close()
        self._pool.shutdown(wait, cancel_futures=cancel_futures)
        self._lifeline.close()


def _follow_parent(lifeline: Connection) -> None:
    """Make a worker exit once its parent lets go of the lifeline, as it does even when it is killed."""

    def exit_with_parent() -> None:
        lifeline.poll(None)
        _BETWEEN_JOBS.acquire(timeout=_SENDING_WAIT)
        os._exit(0)

    _BETWEEN_JOBS.acquire()
    threading.Thread(target=exit_with_parent, daemon=True).start()


def _run_job(job: Callable[[], Any]) -> Any:
    _BETWEEN_JOBS.release()
    try:
        return job()
    finally:
        _BETWEEN_JOBS.acquire()
