import socket

import pytest

from tests.cases import CASES, find_case
from tests.clients.cli.running import niwashi
from tests.clients.examples import GARDENS, SNAPSHOT, TAKENOKO
from tests.server.running import running_server

FILES = [TAKENOKO, GARDENS, SNAPSHOT]
FILES += [find_case(name).path for name in ("games/gardens-4p-16", "illegal/chip-on-bamboo", "malformed/half-a-cell")]


@pytest.mark.parametrize("form", [[], ["--json"]], ids=["text", "json"])
@pytest.mark.parametrize(
    "command",
    [["moves"], ["show"], ["move", "--iterations", 100, "--seed", 3, "--beliefs"]],
    ids=lambda words: words[0],
)
def test_a_server_changes_nothing_in_the_output(server, command, form):
    for file in FILES:
        assert niwashi(*command, file, *form, "--server", server.address) == niwashi(*command, file, *form)


def test_a_server_changes_no_verdict(server, tmp_path):
    (huge := tmp_path / "huge.game").write_text(TAKENOKO.read_text() + "#" * 2**23)
    words = ["adjudicate", "--json", huge, SNAPSHOT, *(case.path for case in CASES)]
    result = niwashi(*words, "--server", server.address)
    assert result == niwashi(*words)
    assert result.json_lines[0]["status"] == "malformed"


def test_an_unreachable_server_exits_with_2(monkeypatch):
    monkeypatch.setattr("niwashi.clients.cli.connection._RETRY_FOR", 0)
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{never_listening.getsockname()[1]}"
        result = niwashi("adjudicate", TAKENOKO, "--server", address)
    assert (result.status, result.stdout) == (2, "")
    assert f"can't reach a server at {address}" in result.stderr


def test_the_key_comes_from_a_flag_or_the_environment(monkeypatch):
    key = "a-key-that-is-long-enough"
    monkeypatch.delenv("NIWASHI_API_KEY", raising=False)
    with running_server("--api-key", key) as server:
        words = ["moves", TAKENOKO, "--server", server.address]
        refused = niwashi(*words)
        assert (refused.status, "--api-key" in refused.stderr) == (2, True)
        assert niwashi(*words, "--api-key", key).status == 0
        monkeypatch.setenv("NIWASHI_API_KEY", key)
        assert niwashi(*words).status == 0


def test_the_demo_shows_a_board_and_a_servers_advice():
    result = niwashi("demo")
    assert (result.status, result.stderr) == (0, "")
    for part in "Started a server at 127.0.0.1:", "Takenoko: Seat ", "Best move for seat ":
        assert part in result.stdout
