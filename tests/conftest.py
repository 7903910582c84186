import os
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import settings

# The tests start many interpreters. Where bytecode is switched off, as in most containers, each would compile all anew.
if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
    sys.pycache_prefix = os.environ["PYTHONPYCACHEPREFIX"] = str(Path(__file__).parents[1] / "build/bytecode")
    sys.dont_write_bytecode = False

# The same examples on every run, and no deadline that a busy machine could miss.
settings.register_profile("niwashi", derandomize=True, deadline=None, database=None)
settings.load_profile("niwashi")

# A background job ignores Ctrl-C, and so would the commands that the tests start and then interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")
    parser.addoption("--effort", type=int, default=1, help="try this many times more random and damaged input")


@pytest.fixture
def effort(request):
    return request.config.getoption("--effort")


@pytest.fixture(scope="session")
def server():
    """A real server with the default settings, shared by every test."""
    from tests.server.running import running_server

    with running_server() as running:
        yield running


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return _refusing_skips((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _refusing_skips((yield), collector.config)


def _refusing_skips(report, config):
    if report.skipped and config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"no test may be skipped: {report.longrepr}"
    return report


@pytest.fixture
def cluster():
    from distributed import LocalCluster

    with LocalCluster(host="127.0.0.1", dashboard_address=None, n_workers=2, threads_per_worker=2) as running:
        yield running


@pytest.fixture(scope="session")
def postgresql():
    from tests.server.matches.stores import running_postgresql

    with running_postgresql(fsync="off") as running:
        yield running
