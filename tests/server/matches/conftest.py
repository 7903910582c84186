"""Every test here that uses `store`, `server` or `client` runs on both stores."""

import pytest

from tests.server.matches.stores import FolderStore


@pytest.fixture(scope="session", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.ci)])
def store_kind(request):
    return request.param


@pytest.fixture
def store(store_kind, request, tmp_path):
    store = FolderStore(tmp_path) if store_kind == "sqlite" else request.getfixturevalue("postgresql").new_store()
    yield store
    store.close()


@pytest.fixture(scope="session")
def postgresql_server(postgresql):
    with postgresql.new_store().server() as running:
        yield running


@pytest.fixture
def server(store_kind, request):
    return request.getfixturevalue("server" if store_kind == "sqlite" else "postgresql_server")
