import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import time

import pytest

from niwashi.bench.workers.executors import open_workers
from niwashi.engine import NiwashiError
from tests.bench.bots.playing import EXAMPLES
from tests.bench.runs import quick_run, stored_games, without_times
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
    servers = set(multiprocessing.active_children())
    killed = []

    def kill_a_worker(progress):
        if not killed:
            killed.append((set(multiprocessing.active_children()) - servers).pop())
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
    monkeypatch.setattr("niwashi.bench.workers.cluster._CONNECT_SECONDS", 1)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(NiwashiError, match="no Dask scheduler answers"):
            quick_run(scheduler=f"127.0.0.1:{unused.getsockname()[1]}")


@pytest.mark.ci
def test_a_cluster_that_shuts_down_in_mid_run_is_a_clear_error(cluster, monkeypatch):
    monkeypatch.setattr("niwashi.bench.workers.cluster._CONNECT_SECONDS", 3)
    with pytest.raises(NiwashiError, match=r"Dask cluster|workers were lost"):
        quick_run(games=10**6, scheduler=cluster.scheduler_address, on_progress=lambda _: cluster.close())


@pytest.mark.ci
def test_a_cluster_that_is_left_without_workers_is_a_clear_error(cluster, monkeypatch):
    monkeypatch.setattr("niwashi.bench.workers.cluster._SECONDS_WITHOUT_WORKERS", 1)
    with pytest.raises(NiwashiError, match="has had no workers for 1 s"):
        quick_run(games=10**6, scheduler=cluster.scheduler_address, on_progress=lambda _: cluster.scale(0))


@pytest.mark.ci
def test_a_worker_with_another_niwashi_or_none_is_refused(cluster, tmp_path):
    def look_for_packages_in(folder):
        sys.path[:] = [folder, *(each for each in sys.path if "packages" not in each and "python3" in each)]

    (older := tmp_path / "niwashi-0.0.1.dist-info").mkdir()
    (older / "METADATA").write_text("Name: niwashi\nVersion: 0.0.1\n")
    with cluster.get_client() as client:
        for folder, installed in (tmp_path, "0.0.1"), (older, "none"):
            client.run(look_for_packages_in, str(folder))
            with pytest.raises(NiwashiError, match=f"on every machine, but tcp:.* has {installed}"):
                quick_run(scheduler=cluster.scheduler_address)
            client.run(lambda: sys.path.pop(0))


def test_a_script_that_starts_workers_without_a_main_guard_is_told_so(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text("from niwashi.clients import run_arena\nrun_arena(['random'] * 2, games=2, workers=2)\n")
    result = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=PATIENCE)
    assert '__name__ == "__main__"' in result.stderr.splitlines()[-1]
