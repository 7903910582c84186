import pytest

from tests.server.matches.playing import connected


@pytest.fixture
def client(server):
    with connected(server) as connection:
        yield connection
