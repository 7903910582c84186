import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.bench.bots.playing import program
from tests.bench.runs import names_in, stored_games
from tests.clients.cli.running import NIWASHI, niwashi
from tests.server.running import PATIENCE, eventually

GARDENS = ("--game", "gardens", "--seed", "1")
RUN = ("arena", "textbook:iterations=10", "random", *GARDENS)
# The child limits itself: `preexec_fn` would fork a process in which gRPC runs. -B keeps .pyc files from being cut.
ON_A_SMALL_DISK = [
    *(sys.executable, "-B", "-c"),
    "import resource, runpy; resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000));"
    "runpy.run_module('niwashi.clients.cli', run_name='__main__')",
]


@contextmanager
def endless_run(folder, workers, runner=NIWASHI):
    """A run that has stored its first games."""
    command = [*runner, *RUN, "--games=1000000", f"--workers={workers}", "--out", folder]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as run:
        try:
            eventually(lambda: run.poll() is not None or has_games(folder))
            assert has_games(folder), (run.returncode, run.stderr.read())
            yield run
        finally:
            run.kill()


def has_games(folder):
    return (folder / "games.jsonl").exists() and (folder / "games.jsonl").stat().st_size > 0


def check_resumes(folder):
    kept = (folder / "games.jsonl").read_text().split("\n")[:-1]
    games = 2 * max((json.loads(line)["deal"] for line in kept), default=0) + 10
    resumed, fresh = (
        niwashi(*RUN, "--games", games, "--workers=1", "--json", *out).json for out in (["--out", folder], [])
    )
    assert resumed["timing"]["games"] == games - len(kept)
    for field in ("games", "score", "score_low", "points"):
        assert resumed["players"][0][field] == fresh["players"][0][field]
    stored = stored_games(folder)
    assert len({(game["deal"], names_in(game)) for game in stored}) == len(stored) == games
    assert "Strength against time" in (folder / "report.html").read_text()


def test_json_is_one_object_with_the_players_in_the_order_given_and_nothing_is_stored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = niwashi("arena", "random", "greedy", "--game", "takenoko", "--games", 10, "--seed", 1, "--json")
    assert (result.status, result.json["games"]) == (0, 10)
    random, greedy = result.json["players"]
    assert (random["name"], greedy["name"]) == ("random", "greedy")
    assert 0 == random["score_low"] == random["score"] < random["score_high"] < 0.5
    assert 0.5 < greedy["score_low"] < greedy["score"] == greedy["score_high"] == 1
    assert not list(tmp_path.iterdir())


def test_the_table_gives_a_rosters_standings_and_forfeits(tmp_path):
    roster = tmp_path / "class.csv"
    roster.write_text(f"name,player,version\nFrail\x1b[2J,{program('quits-in-round-two')},1\nKeen,greedy,1\n")
    flags = ("--games", 10, "--workers", 1, "--grace", "1m", "--trust-bots")
    result = niwashi("arena", "random", "--roster", roster, *GARDENS, *flags)
    lines = result.stdout.splitlines()
    assert lines[0] == "The Gardens, 2 seats, round robin: 30 games"
    assert [line.split()[0] for line in lines[3:6]] == ["Keen", "random", "Frail\\x1b[2J"]
    assert "Frail\\x1b[2J forfeited 20 games (crash 20)" in result.stdout


@pytest.mark.parametrize("first", ["cmd:./nope1", "greedy"])
def test_a_test_against_a_bot_that_never_moves_has_no_verdict(first):
    result = niwashi("arena", first, "cmd:./nope2", "--sprt", 0, 20, "--workers", 1)
    assert (result.status, result.stdout) == (2, "")
    assert 'cmd:./nope2 never made a move: "./nope2" can\'t be run' in result.stderr


def test_a_roster_names_a_bot_that_never_moves_and_ends_with_status_1(tmp_path):
    (roster := tmp_path / "class.csv").write_text("name,player\nAbsent,cmd:./nope\nKeen,greedy\nCareless,random\n")
    command = ("arena", "--roster", roster, "--trust-bots", *GARDENS, "--workers", 1)
    text, data = niwashi(*command), niwashi(*command, "--json")
    assert (text.status, data.status) == (1, 1)
    assert "Absent never made a move" in text.stdout
    assert "Absent never made a move" in data.stderr
    absent = data.json["players"][0]
    assert [absent[field] for field in ("name", "rated", "games", "score", "elo")] == ["Absent", False, 0, None, None]


def test_a_sequential_test_states_its_conclusion_and_can_write_a_report(tmp_path):
    report = tmp_path / "report.html"
    result = niwashi("arena", "greedy", "random", *GARDENS, "--sprt", -50, 50, "--workers", 1, "--report", report)
    assert "SPRT [-50, 50]: H1 accepted" in result.stdout
    assert "The sequential test" in report.read_text()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["greedy"], "from 2 to 128 players"),
        (["greedy", "randon"], 'did you mean "random"?'),
        (["greedy", "random", "--seats", 1], "2 to 4"),
        (["greedy", "random", "--option", "mirorr=yes"], 'did you mean "mirror"?'),
        (["greedy", "random", "--report", "missing/report.html"], "a folder that exists"),
        (["greedy", "--roster", "missing.csv"], "missing.csv: can't be read"),
    ],
)
def test_a_wrong_call_says_what_is_wrong(words, message):
    result = niwashi("arena", *words)
    assert (result.status, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_run_resumes_after_ctrl_c(tmp_path):
    with endless_run(tmp_path, 2) as run:
        os.killpg(run.pid, signal.SIGINT)
        errors = run.communicate(timeout=PATIENCE)[1]
    assert run.returncode == 130
    assert "the same command resumes" in errors
    assert "Traceback" not in errors
    check_resumes(tmp_path)


def test_a_run_resumes_after_it_is_killed(tmp_path):
    with endless_run(tmp_path, 1) as run:
        run.kill()
    check_resumes(tmp_path)


def test_a_run_resumes_after_its_disk_was_full(tmp_path):
    with endless_run(tmp_path, 1, ON_A_SMALL_DISK) as run:
        errors = run.communicate(timeout=PATIENCE)[1]
    assert run.returncode == 2
    assert "games.jsonl: File too large" in errors
    assert (tmp_path / "games.jsonl").stat().st_size == 50_000
    check_resumes(tmp_path)
