import os
import resource
import signal
import subprocess

import psutil
import pytest

from tests.bench.runs import names_in, stored_games
from tests.clients.cli.running import NIWASHI, niwashi
from tests.server.running import PATIENCE, eventually

GARDENS = ("--game", "gardens", "--seed", "1")
GAMES = 300
LONG_RUN = ("arena", "textbook:iterations=20", "random", *GARDENS, "--games", str(GAMES))


@pytest.fixture(scope="module")
def undisturbed():
    return outcome_of(niwashi(*LONG_RUN, "--workers", 1, "--json").json)


def outcome_of(results):
    return [(player["games"], player["score"], player["score_low"], player["points"]) for player in results["players"]]


def start_long_run(folder, **options):
    command = [*NIWASHI, *LONG_RUN, "--workers", "2", "--out", folder]
    run = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, **options)
    eventually(lambda: (folder / "games.jsonl").exists() and (folder / "games.jsonl").stat().st_size)
    return run


def check_resumes(folder, undisturbed):
    kept = (folder / "games.jsonl").read_bytes().count(b"\n")
    results = niwashi(*LONG_RUN, "--workers", 1, "--out", folder, "--json").json
    assert results["timing"]["games"] == GAMES - kept
    assert outcome_of(results) == undisturbed
    games = stored_games(folder)
    assert len({(game["deal"], names_in(game)) for game in games}) == len(games) == GAMES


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
    roster.write_text("name,player,version\nAbsent\x1b[2J,cmd:./no-such-program,1\nKeen,greedy,1\n")
    result = niwashi("arena", "random", "--roster", roster, *GARDENS, "--games", 10, "--workers", 1)
    lines = result.stdout.splitlines()
    assert lines[0] == "The Gardens, 2 seats, round robin: 30 games"
    assert [line.split()[0] for line in lines[3:6]] == ["Keen", "random", "Absent\\x1b[2J"]
    assert "Absent\\x1b[2J forfeited 20 games (unreachable 20)" in result.stdout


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


def test_a_run_resumes_after_ctrl_c(tmp_path, undisturbed):
    with start_long_run(tmp_path, start_new_session=True) as run:
        os.killpg(run.pid, signal.SIGINT)
        errors = run.communicate(timeout=PATIENCE)[1]
    assert run.returncode == 130
    assert "the same command resumes" in errors
    assert "Traceback" not in errors
    check_resumes(tmp_path, undisturbed)


def test_a_run_resumes_after_it_is_killed(tmp_path, undisturbed):
    with start_long_run(tmp_path) as run:
        run.kill()
    check_resumes(tmp_path, undisturbed)


def test_a_run_resumes_after_its_disk_was_full(tmp_path, undisturbed):
    def shrink_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    with start_long_run(tmp_path, preexec_fn=shrink_the_disk) as run:
        errors = run.communicate(timeout=PATIENCE)[1]
    assert run.returncode == 2
    assert "games.jsonl: File too large" in errors
    assert not (tmp_path / "games.jsonl").read_text().endswith("\n")
    check_resumes(tmp_path, undisturbed)


def test_a_run_survives_the_loss_of_a_worker(tmp_path, undisturbed):
    with start_long_run(tmp_path) as run:
        worker = next(child for child in psutil.Process(run.pid).children() if "spawn_main" in str(child.cmdline()))
        worker.kill()
        run.communicate(timeout=PATIENCE)
    assert run.returncode == 0
    check_resumes(tmp_path, undisturbed)
