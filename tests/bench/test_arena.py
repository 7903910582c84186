import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import pytest

from niwashi.bench import Entrant, Sprt, Terms
from niwashi.bench.arena import play_run
from niwashi.bench.config import make_config
from niwashi.clients.arena.players import create_player
from niwashi.engine import NiwashiError, adjudicate, list_games
from tests.bench.bots.playing import program
from tests.bench.runs import names_in, quick_run, randoms, stored_games, without_times
from tests.server.running import PATIENCE

EVERY_TABLE = [(game.name, seats) for game in list_games() for seats in game.player_counts]


@pytest.mark.parametrize(("game", "seats"), EVERY_TABLE)
def test_the_results_are_those_of_records_that_adjudicate(game, seats, tmp_path):
    results = quick_run(["random", "greedy"], game, seats=seats, games=6, out=tmp_path)
    wins, points = Counter(), Counter()
    for stored in stored_games(tmp_path):
        verdict = adjudicate(stored["record"])
        assert verdict.status == "finished"
        assert list(verdict.scores) == [seat["points"] for seat in stored["seats"]]
        assert list(verdict.winners) == [number for number, seat in enumerate(stored["seats"], 1) if seat["share"]]
        points.update(dict(zip(names_in(stored), verdict.scores, strict=True)))
        wins.update({names_in(stored)[seat - 1]: 1 / len(verdict.winners) for seat in verdict.winners})
    assert len(stored_games(tmp_path)) == results.games
    for player in results.players:
        assert player.points.value == pytest.approx(points[player.label] / player.games)
        assert seats == 1 or player.score.value == pytest.approx(wins[player.label] / player.games)


def test_a_seed_reproduces_a_run_at_any_number_of_workers():
    players, settings = ["best:iterations=8", "textbook:iterations=8", "random"], {"games": 12, "seed": 7}
    alone = without_times(quick_run(players, **settings))
    assert without_times(quick_run(players, workers=2, **settings)) == alone
    assert quick_run(players, games=12, seed=8).players[2].points != alone.players[2].points


def test_a_sequential_test_stops_at_the_same_game_at_any_number_of_workers():
    config = make_config(randoms("ab"), Terms("gardens", seed=1), create_player, 5000, sprt=Sprt(0, 100))
    with ThreadPoolExecutor(4) as executor:
        alone, together = (without_times(play_run(config, executor, workers)) for workers in (1, 4))
    assert alone == together
    assert alone.sprt.conclusion == "H0"
    assert alone.games == alone.sprt.path[-1][0] < 5000


def test_a_sequential_test_passes_a_stronger_player_unless_its_cap_comes_first():
    assert quick_run(["greedy", "random"], games=1000, sprt=Sprt(0, 50)).sprt.conclusion == "H1"
    capped = quick_run(["greedy", "random"], games=10, sprt=Sprt(0, 50))
    assert (capped.games, capped.sprt.conclusion) == (10, "undecided")


def test_a_player_against_itself_scores_a_half_within_its_interval():
    results = quick_run(["random", "random"], games=200)
    first, second = results.players
    assert (first.name, second.name, second.label) == ("random", "random", "random (2)")
    assert first.score.low < 0.5 < first.score.high
    assert first.score.value + second.score.value == pytest.approx(1)
    assert first.seat_scores[0] + second.seat_scores[0] == pytest.approx(2 * results.seat_scores[0].value)


def test_the_last_player_fills_the_empty_seats():
    results = quick_run(["greedy", "random"], seats=4, games=40)
    assert [player.label for player in results.players] == ["greedy", "random", "random (2)", "random (3)"]
    assert results.players[0].score.low > 0.5


def test_alone_the_higher_score_on_the_same_deal_wins():
    greedy, random = quick_run(["greedy", "random"], seats=1, games=20).players
    assert greedy.points.low > random.points.high
    assert greedy.score.low > 0.5
    assert quick_run(["greedy"], seats=1).players[0].elo is None


@pytest.mark.parametrize(("seats", "games"), [(2, 30), (3, 120)])
def test_a_tournament_rates_the_stronger_player_first(seats, games):
    results = quick_run([*randoms("abc"), "greedy"], seats=seats, games=games)
    assert all(results.players[3].elo.low > other.elo.high for other in results.players[:3])
    assert len(results.pairings) == (6 if seats == 2 else 0)


def test_games_won_by_forfeit_do_not_lower_a_players_points():
    greedy, _, quitter = quick_run(["greedy", "random", program("quits-in-round-two")], grace=PATIENCE).players
    assert (greedy.games, quitter.forfeits["crash"]) == (20, 20)
    assert greedy.points.low > 70


def test_progress_is_reported_with_the_running_estimate():
    reports = []
    quick_run(["greedy", "random"], games=20, on_progress=reports.append)
    assert (reports[0].games, reports[0].planned, reports[0].label) == (2, 20, "greedy")
    assert reports[0].score.low < reports[0].score.high


def test_a_run_may_take_the_most_of_everything():
    players = [Entrant("n" * 1000, "greedy", "v" * 1000), "random"]
    results = quick_run(players, games=10**9, sprt=Sprt(0, 2000), seed=2**64 - 1, time=3600, grace=3600)
    assert results.sprt.conclusion == "H1"
    assert results.players[0].version.startswith("v" * 1000 + ", niwashi")


def test_a_player_whose_weights_are_not_those_that_the_run_began_with_is_refused(tmp_path):
    weights = tmp_path / "weights.safetensors"
    weights.write_bytes(shipped := files("niwashi.ai.gardens").joinpath(weights.name).read_bytes())
    players = [Entrant("mine", f"best:iterations=1,weights={weights}"), *randoms("b")]
    config = make_config(players, Terms("gardens"), create_player, 2)
    weights.write_bytes(shipped.replace(b"niwashi train", b"niwashi TRAIN"))
    with ThreadPoolExecutor(1) as executor, pytest.raises(NiwashiError, match="began the run as"):
        play_run(config, executor, 1)


@pytest.mark.parametrize(
    ("players", "settings", "message"),
    [
        (["random"], {}, "from 2 to 128 players, not 1"),
        (["random"] * 129, {}, "from 2 to 128 players, not 129"),
        ("random", {}, "given as a list"),
        (["random", lambda view, moves, time: moves[0]], {}, "top level of a file"),
        (["random", "x" * 1001], {}, "up to 1000 characters"),
        (["random", "./bot"], {}, "cmd:COMMAND"),
        (["random", "grpc://nowhere"], {}, "grpc://HOST:PORT"),
        (["random", "cmd:bot 'open"], {}, "no closing quotation"),
        (["random", "random", Entrant("random (2)", "greedy")], {}, "rename one"),
        (["random"] * 3, {"sprt": Sprt()}, "needs one table"),
        (["random"] * 2, {"games": 0}, "number of games"),
        (["random"] * 2, {"games": 10**9 + 1}, "number of games"),
        (["random"] * 2, {"seed": 2**64}, "a seed is"),
        (["random"] * 2, {"time": 3601}, "at most an hour"),
        (["random"] * 2, {"grace": 3601}, "at most an hour"),
        (["random"] * 2, {"workers": 1025}, "number of workers"),
        (["random"] * 2, {"seed": -1}, "a seed is"),
        (["random"] * 2, {"time": float("nan")}, "above zero"),
        (["random"] * 2, {"workers": 0}, "number of workers"),
    ],
)
def test_a_run_that_makes_no_sense_is_refused_before_it_stores_anything(players, settings, message, tmp_path):
    with pytest.raises(NiwashiError, match=re.escape(message)):
        quick_run(players, out=tmp_path / "run", **settings)
    assert not (tmp_path / "run").exists()
