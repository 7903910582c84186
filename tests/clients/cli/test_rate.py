import json
import re
import shlex
from dataclasses import replace

import pytest

from niwashi.clients import rate_bot
from niwashi.engine import adjudicate
from tests.bench.runs import stored_games
from tests.clients.cli.running import niwashi

QUICK = ("--game", "gardens", "--seed", 1, "--precision", 150, "--workers", 1)


def figures(rating):
    return replace(rating, bot=None, timing=None, lost_games=None)


@pytest.mark.parametrize("seats", [1, 2, 3])
def test_greedy_is_found_at_a_thousand(seats):
    found = niwashi("rate", "greedy", *QUICK, "--seats", seats, "--json").json
    # Twice the interval, since one in twenty new ladders would make an exact one miss.
    assert abs(found["rating"] - 1000) < found["rating_high"] - found["rating_low"] < 400
    assert found["games"] == sum(opponent["games"] for opponent in found["opponents"])


def test_the_report_has_the_ladder_and_the_lost_games(tmp_path):
    lines = niwashi("rate", "greedy-80", *QUICK, "--out", tmp_path).stdout.splitlines()
    assert re.fullmatch(r"[\d,]+ \([\d,]+ to [\d,]+\): between .+ and .+", lines[0])
    page = (tmp_path / "report.html").read_text()
    assert lines[0] in page
    assert "level-10" in page
    assert json.loads((tmp_path / "rating.json").read_text())["games"] == len(stored_games(tmp_path))
    reviews = [shlex.split(command) for command in re.findall(r"niwashi review [^<]+", page)]
    assert sorted(path for _, _, path, _, _ in reviews) == sorted(map(str, (tmp_path / "lost").iterdir())) != []
    for _, _, path, _, seat in reviews:
        record = (tmp_path / path).read_text()
        assert f"name-{seat}: greedy-80\n" in record
        assert int(seat) not in adjudicate(record).winners


@pytest.mark.parametrize("seats", [1, 2])
def test_an_interrupted_rating_resumes_to_the_same_result(tmp_path, seats, monkeypatch):
    monkeypatch.setattr("niwashi.clients.arena.rate.write_reports", lambda rating, folder: None)
    settings = {"game": "gardens", "seats": seats, "precision": 120, "workers": 1}

    def interrupt(progress):
        if progress.games >= 30:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rate_bot("greedy-80", **settings, seed=2, out=tmp_path, on_progress=interrupt)
    resumed, whole = rate_bot("greedy-80", **settings, out=tmp_path), rate_bot("greedy-80", **settings, seed=2)
    assert figures(resumed) == figures(whole)
    assert resumed.timing.games <= whole.timing.games - 30


@pytest.mark.ci
def test_a_cluster_gives_the_same_rating(cluster):
    settings = {"game": "gardens", "seed": 1, "precision": 200}
    remote = rate_bot("greedy-80", **settings, scheduler=cluster.scheduler_address)
    assert figures(remote) == figures(rate_bot("greedy-80", **settings, workers=1))


def test_a_run_that_is_cut_short_says_so():
    assert "wider than ±150: the cap on games came first" in niwashi("rate", "greedy", *QUICK, "--games", 4).stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["cmd:./nope"], "never made a move"),
        (["gredy"], 'did you mean "greedy"'),
        (["greedy", "--seats", 5], "players"),
        (["greedy", "--precision", 0], "--precision"),
    ],
)
def test_a_wrong_call_gets_no_rating(words, message):
    result = niwashi("rate", *QUICK, *words)
    assert (result.status, result.stdout) == (2, "")
    assert message in result.stderr


def test_without_a_bot_it_prints_the_ladder():
    rows = [line.split() for line in niwashi("rate", "--game", "gardens", "--seats", 3).stdout.splitlines()]
    assert ["greedy", "1,000", "fixed"] in rows
    assert {"random", "level-1", "level-10"} < {row[0] for row in rows}
