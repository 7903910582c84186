import multiprocessing
import os
import signal
import socket
import time

import pytest

from niwashi.clients import executors
from niwashi.clients.executors import open_workers
from niwashi.engine import NiwashiError
from tests.bench.runs import quick_run, stored_games, without_times
from tests.clients.bots.playing import EXAMPLES
from tests.server.running import PATIENCE, eventually


def test_one_worker_is_this_process():
    with open_workers(1) as (executor, size):
        assert (executor.submit(os.getpid).result(), size) == (os.getpid(), 1)


def test_leaving_a_pool_abandons_a_job_that_would_never_end():
    with open_workers(2) as (executor, _):
        endless = executor.submit(time.sleep, 10**6)
        assert executor.submit(os.getpid).result() != os.getpid()
    eventually(endless.done)


def test_a_run_on_a_pool_that_loses_a_worker_gives_the_same_results():
    killed = []

    def kill_a_worker(progress):
        if not killed:
            killed.append(multiprocessing.active_children()[0])
            killed[0].kill()

    assert without_times(quick_run(games=60, workers=2, on_progress=kill_a_worker)) == without_times(
        quick_run(games=60)
    )
    assert killed[0].exitcode == -signal.SIGKILL


@pytest.mark.ci
def test_a_run_on_a_cluster_that_loses_a_worker_gives_the_same_results(cluster, tmp_path):
    players, settings = ["textbook:iterations=200", f"{EXAMPLES}/function.py:play"], {"games": 120, "grace": PATIENCE}
    victims, killed_at = [next(iter(cluster.workers.values())).pid], []

    def kill_a_worker(progress):
        if victims and progress.games >= 10:
            os.kill(victims.pop(), signal.SIGKILL)
            killed_at.append(len(stored_games(tmp_path)))

    address = cluster.scheduler_address
    spread = quick_run(players, workers=None, scheduler=address, out=tmp_path, on_progress=kill_a_worker, **settings)
    assert killed_at[0] < len(stored_games(tmp_path)) == 120
    assert spread.timing.workers == 4
    assert without_times(spread) == without_times(quick_run(players, **settings))


@pytest.mark.ci
def test_a_scheduler_that_is_down_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(executors, "_CLUSTER_WAIT", 1)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(NiwashiError, match="no Dask scheduler answers"):
            quick_run(scheduler=f"127.0.0.1:{unused.getsockname()[1]}")


@pytest.mark.ci
def test_a_cluster_that_shuts_down_in_mid_run_is_a_clear_error(cluster, monkeypatch):
    monkeypatch.setattr(executors, "_CLUSTER_WAIT", 3)
    with pytest.raises(NiwashiError, match=r"Dask cluster|workers were lost"):
        quick_run(games=10**6, scheduler=cluster.scheduler_address, on_progress=lambda _: cluster.close())
