import pytest


@pytest.fixture
def cluster():
    from distributed import LocalCluster

    with LocalCluster(host="127.0.0.1", dashboard_address=None, n_workers=2, threads_per_worker=2) as running:
        yield running
