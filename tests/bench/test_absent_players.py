"""A bot that never made a move has no strength."""

import json
from dataclasses import replace

import pytest

from niwashi.bench import Entrant, Sprt
from niwashi.bench.reports import to_csv, to_html
from niwashi.engine import NiwashiError
from tests.bench.bots.playing import program
from tests.bench.runs import names_in, quick_run, randoms, stored_games, without_times
from tests.server.running import PATIENCE

MISSING = Entrant("missing", "cmd:./no-such-program")


@pytest.mark.parametrize(
    ("players", "settings"),
    [
        (["greedy", MISSING], {"games": 10**9}),
        (["greedy", MISSING], {"games": 2}),
        (["greedy", program("illegal")], {"games": 2}),
        (["greedy", MISSING], {"seats": 4}),
        ([MISSING], {"seats": 1}),
        (["greedy", "random", MISSING], {"seats": 3, "sprt": Sprt()}),
        ([MISSING, "greedy", "random"], {"gauntlet": True}),
        ([MISSING, "cmd:./nor-this", "random"], {}),
    ],
)
def test_a_run_that_cannot_do_without_it_has_no_result(players, settings, tmp_path):
    with pytest.raises(NiwashiError, match="never made a move"):
        quick_run(players, grace=PATIENCE, out=tmp_path, **settings)
    assert stored_games(tmp_path) == []
    assert not (tmp_path / "results.json").exists()
    assert list((tmp_path / "errors").iterdir())


@pytest.mark.parametrize(("others", "seats"), [("ab", 1), ("ab", 2), ("abcd", 2), ("ab", 3), ("abcde", 4)])
def test_the_others_are_rated_exactly_as_if_it_had_not_entered(others, seats, tmp_path):
    first, *rest = randoms(others)
    results = quick_run([first, MISSING, *rest, "cmd:./nor-this"], seats=seats, games=24, out=tmp_path)
    assert [player.name for player in results.players if not player.rated] == ["missing", "cmd:./nor-this"]
    assert (results.players[1].name, results.players[1].elo) == ("missing", None)
    rated = replace(results, players=[player for player in results.players if player.rated])
    assert without_times(rated) == without_times(quick_run([first, *rest], seats=seats, games=24))
    assert len(stored_games(tmp_path)) == results.games


def test_the_reports_name_it():
    results = quick_run([MISSING, *randoms("abc")])
    assert "missing never made a move" in to_html(results)
    assert to_csv(results).splitlines()[1].startswith("missing,missing,cmd:./no-such-program,,0,,,,")


def test_once_it_is_mended_its_stored_forfeits_are_played_again(tmp_path):
    quick_run(randoms("ab"), out=tmp_path)
    games = stored_games(tmp_path)
    for game in games:
        game["seats"][names_in(game).index("a")] |= {"decisions": 0, "forfeit": "unreachable"}
    (tmp_path / "games.jsonl").write_text("".join(json.dumps(game) + "\n" for game in games))
    mended, again = (quick_run(randoms("ab"), out=tmp_path) for _ in range(2))
    assert (mended.timing.games, again.timing.games) == (10, 0)
    assert not any(again.players[0].forfeits.values())
