import json
import os
import shutil
import socket
import sys
from pathlib import Path

import pytest

from niwashi.bench import Entrant, read_roster
from niwashi.bench.bots import sandbox
from tests.bench.bots.playing import EXAMPLES, FAULTY, against_random, forfeits_of
from tests.bench.runs import quick_run, without_times
from tests.clients.cli.running import niwashi
from tests.server.running import PATIENCE


@pytest.fixture
def findings(tmp_path, monkeypatch):
    """Plays both sides of a deal with the nosy bot in a roster, and gives all that it found."""
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "TMPDIR", "SECRET_OF_THE_TEST"):
        monkeypatch.setenv(name, str(tmp_path))

    def play(folder, out, **settings):
        Path(folder).mkdir(exist_ok=True)
        bot = shutil.copy(FAULTY.with_name("nosy.py"), folder)
        with socket.create_server(("127.0.0.1", 0)) as server:
            arguments = f"run={tmp_path / out} {server.getsockname()[1]} {os.getpid()}"
            (entrant,) = read_roster(f"name,player\nnosy,cmd:{sys.executable} -S {bot} {arguments}")
            assert forfeits_of(against_random(entrant, out=out, **settings)) == {}
        _, first, _, second = Path(out, "errors", "nosy.log").read_text().splitlines()
        return {*json.loads(first), *json.loads(second)}

    return play


def test_a_trusted_bot_can_find_the_seed_and_remember_a_deal(findings):
    assert findings("team", "run", trust_bots=True) == {"seed", "process", "environment", "network", "memory", "file"}


@pytest.mark.ci
@pytest.mark.parametrize(("folder", "out"), [("team", "run"), (".", "run"), ("team", "."), (".", ".")])
def test_a_rosters_bot_finds_nothing_wherever_the_run_is_kept(findings, folder, out):
    assert findings(folder, out) == set()


@pytest.mark.ci
def test_the_example_bots_play_the_same_in_the_sandbox(monkeypatch):
    monkeypatch.chdir(EXAMPLES.parents[1])
    players = read_roster((EXAMPLES / "roster.csv").read_bytes())[:2]
    inside, outside = (quick_run(players, games=2, grace=PATIENCE, trust_bots=trust) for trust in (False, True))
    assert [player.first_forfeit for player in inside.players] == [None, None]
    assert without_times(inside) == without_times(outside)


@pytest.mark.ci
def test_a_bot_sees_neither_another_teams_folder_nor_an_earlier_report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for team in ("one", "two"):
        Path(team).mkdir()
        Path(team, "secret").write_text(f"[{team}]")
    Path("one/report.html").write_text("[seed]")
    Path("one/bot.sh").write_text("echo $(cat one/secret two/secret one/report.html 2>/dev/null) >&2; exit 1")
    players = [Entrant("one", "cmd:sh one/bot.sh", sandboxed=True), "random", "greedy"]
    results = quick_run(players, games=2, hide=["one/report.html"])
    assert results.players[0].first_forfeit == "it exited with status 1: [one]"


@pytest.mark.parametrize("bwrap", [None, "#!/bin/sh\necho 'bwrap: No permissions' >&2; exit 1"])
def test_a_roster_stops_where_no_sandbox_starts(tmp_path, monkeypatch, bwrap):
    sandbox._check_bubblewrap.cache_clear()
    monkeypatch.setenv("PATH", str(tmp_path))
    if bwrap:
        (tmp_path / "bwrap").write_text(bwrap)
        (tmp_path / "bwrap").chmod(0o755)
    (roster := tmp_path / "class.csv").write_text(f"name,player\nMine,{EXAMPLES}/function.py:play\nKeen,greedy\n")
    result = niwashi("arena", "--roster", roster, "--workers", 1)
    assert (result.status, result.stdout) == (2, "")
    assert ("No permissions" if bwrap else "bubblewrap isn't installed") in result.stderr
    assert "--trust-bots" in result.stderr


def test_a_roster_refuses_a_server_unless_it_is_trusted(tmp_path):
    (roster := tmp_path / "class.csv").write_text("name,player\nFar,grpc://127.0.0.1:1\nKeen,greedy\n")
    result = niwashi("arena", "--roster", roster, "--workers", 1)
    assert result.status == 2
    assert "can't be sandboxed; allow it with --trust-bots" in result.stderr
