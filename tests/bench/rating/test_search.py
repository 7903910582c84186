"""The search for a rating, on simulated games between players of known strength."""

from itertools import pairwise

import numpy as np
import pytest

from niwashi.bench.rating.ladder import Ladder
from niwashi.bench.rating.search import Search, place_of
from niwashi.bench.stats.intervals import Sample, expected_score
from niwashi.bench.stats.ratings import one_blas_thread
from tests.bench.stats.simulation import covers, deal_scores, sample_of

TRUTH = {"random": 600, "level-1": 800, "greedy": 1000, "level-2": 1150, "level-3": 1300, "level-4": 1500}


def scores(rng, lead, deals):
    return sample_of(deal_scores(rng, expected_score(lead), deals))


def measured_ladder(rng, deals):
    duels = {(one, other): scores(rng, TRUTH[one] - TRUTH[other], deals) for one, other in pairwise(TRUTH)}
    return Ladder(list(TRUTH), 2, duels)


def rated(rng, ladder, strength, precision=50, max_games=20_000):
    search, played = Search(ladder, 2, precision, max_games), {}
    with one_blas_thread():
        while upcoming := search.next_round(played):
            opponent, deals = upcoming
            played[opponent] = played.get(opponent, Sample()) + scores(rng, strength - TRUTH[opponent], deals)
    return search, played


@pytest.mark.parametrize("strength", [700, 1075, 1400])
def test_fifty_points_take_at_most_400_games_mostly_against_the_nearest(strength):
    rng = np.random.default_rng(strength)
    search, played = rated(rng, measured_ladder(rng, 2000), strength)
    value, low, high = search.location.rating
    assert max(high - value, value - low) <= 50
    assert search.games <= 400
    assert abs(TRUTH[max(played, key=lambda opponent: played[opponent].size)] - strength) <= 100


def test_the_interval_includes_the_doubt_about_the_opponents():
    rng, covered, covered_by_own_doubt = np.random.default_rng(1), 0, 0
    for _ in range(100):
        location = measured_ladder(rng, 30).locate({"level-3": scores(rng, 50, 150)})
        covered += covers(location.rating, 1350)
        covered_by_own_doubt += abs(location.rating.value - 1350) <= location.own_margin
    assert 89 <= covered < 100
    assert covered_by_own_doubt < 75


@pytest.mark.parametrize(("strength", "side"), [(3000, 1), (-1000, 2)])
def test_a_bot_beyond_an_end_soon_gets_a_bound_and_no_guess(strength, side):
    rng = np.random.default_rng(1)
    search, _ = rated(rng, measured_ladder(rng, 2000), strength)
    figures = search.bounds(search.location.rating)
    assert [figure is not None for figure in figures] == [place == side for place in range(3)]
    assert not 600 < figures[side] < 1500
    assert search.games <= 100


def test_a_precision_that_the_ladder_rules_out_is_not_chased(monkeypatch):
    """The bot is too far from greedy to play it, which would get round the doubt about the others."""
    for level in range(5, 9):
        monkeypatch.setitem(TRUTH, f"level-{level}", 900 + 150 * level)
    rng = np.random.default_rng(1)
    search, _ = rated(rng, measured_ladder(rng, 20), 1800)
    assert search.location.ladder_margin > 50
    assert search.games <= 400


def test_the_cap_on_games_is_kept():
    rng = np.random.default_rng(1)
    assert rated(rng, measured_ladder(rng, 200), 1100, precision=1, max_games=51)[0].games == 50


@pytest.mark.parametrize(
    ("rating", "is_bound", "words"),
    [
        (1200, False, "between levels 2 and 3"),
        (1000, False, "between levels 1 and 2"),
        (700, False, "between random and level 1"),
        (1510, False, "about as strong as level 4"),
        (1900, True, "above level 4, the top of the ladder"),
        (100, True, "below random, the foot of the ladder"),
    ],
)
def test_a_place_is_told_in_words(rating, is_bound, words):
    assert place_of(rating, TRUTH, is_bound) == words


def test_a_limit_below_one_deal_ends_after_that_deal():
    rng = np.random.default_rng(0)
    search, _ = rated(rng, measured_ladder(rng, 200), 1000, max_games=1)
    assert search.games == 2
