import pytest

from tests.server.matches.playing import connected
from tests.server.running import running_server


@pytest.fixture(scope="session")
def small_server():
    """One core for searches and room for one more, with a site and a host name of its own."""
    flags = ["--search-threads", 1, "--search-queue", 1, "--allow-origin", "https://app.example"]
    with running_server(*flags, NIWASHI_MAX_TIME="10m", NIWASHI_ALLOW_HOST="games.example, other.example") as server:
        yield server


@pytest.fixture
def client(server):
    with connected(server) as connection:
        yield connection
