"""A Dask cluster as an executor that fails, where Dask's own would wait without end."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from distributed import Client, KilledWorker
from distributed.client import ClosedClientError

from niwashi.engine import NiwashiError
from niwashi.engine.reading.words import quoted

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 120
_WATCH_SECONDS = 0.5


@contextmanager
def open_cluster(address: str) -> Iterator["Cluster"]:
    """Leaving the context closes the client, and the scheduler then drops its jobs."""
    name = f"the Dask cluster at {quoted(address)}"
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise NiwashiError(f"no Dask scheduler answers at {quoted(address)}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
        except TimeoutError:
            raise NiwashiError(f"{name} has no workers") from None
        _check_versions(client, name)
        try:
            with Cluster(client, name) as cluster:
                yield cluster
        except (ClosedClientError, KilledWorker) as error:
            raise NiwashiError(f"{name} failed: {error}") from error


def _check_versions(client: Client, name: str) -> None:
    """Dask compares only its own packages. Its scheduler unpickles each job, so that needs Niwashi too."""
    found = client.run(version, "niwashi", on_error="return")
    try:
        found["the scheduler"] = client.run_on_scheduler(version, "niwashi")
    except PackageNotFoundError as error:
        found["the scheduler"] = error
    wanted = version("niwashi")
    for machine, answer in found.items():
        # Any other error is of a worker that is being lost, which a run survives.
        if answer != wanted and isinstance(answer, str | PackageNotFoundError):
            installed = answer if isinstance(answer, str) else "none"
            raise NiwashiError(f"{name} needs niwashi {wanted} on every machine, but {machine} has {installed}")


class Cluster(Executor):
    """Its jobs fail once the scheduler has gone, or has had no workers for a while."""

    def __init__(self, client: Client, name: str) -> None:
        self._client = client
        self._name = name
        self._executor: Executor = client.get_executor(pure=False)
        self._unfinished: set[Future[Any]] = set()
        self._seconds_without_workers = 0.0
        self._is_shut_down = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def threads(self) -> int:
        """How many jobs the workers can run at once."""
        return sum(self._client.nthreads().values())

    def submit(self, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        if failure := self._failure():
            raise failure
        future = self._executor.submit(job, *args, **kwargs)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        self._is_shut_down.set()

    def _failure(self) -> NiwashiError | None:
        if self._client.status != "running":
            return NiwashiError(f"the connection to {self._name} was lost")
        if self._seconds_without_workers > _SECONDS_WITHOUT_WORKERS:
            return NiwashiError(f"{self._name} has had no workers for {_SECONDS_WITHOUT_WORKERS} s")
        return None

    def _watch(self) -> None:
        while not self._is_shut_down.wait(_WATCH_SECONDS):
            # A client that has lost its scheduler raises errors of many kinds, and its status says the same.
            with suppress(Exception):
                self._seconds_without_workers = 0 if self.threads() else self._seconds_without_workers + _WATCH_SECONDS
            if failure := self._failure():
                for future in self._unfinished.copy():
                    with suppress(InvalidStateError):
                        future.set_exception(failure)
