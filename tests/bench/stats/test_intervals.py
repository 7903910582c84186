import math

import numpy as np
import pytest

from niwashi.bench.stats.intervals import elo_interval, expected_score, points_interval, score_interval
from tests.bench.stats.simulation import covers, deal_scores, sample_of

RUNS = 1500


@pytest.mark.parametrize(
    ("mean", "deals", "luck", "seats"),
    [
        (0.5, 50, 0, 2),
        (0.5, 200, 0.6, 2),
        (0.6, 100, 0.5, 2),
        (0.7, 500, 0, 2),
        (0.9, 200, 0.1, 2),
        (0.4, 100, 0.3, 3),
        (0.5, 100, 0, 4),
    ],
)
def test_score_and_elo_intervals_cover_the_truth_about_95_times_in_100(mean, deals, luck, seats):
    rng = np.random.default_rng(1)
    scores = [score_interval(sample_of(deal_scores(rng, mean, deals, luck, seats))) for _ in range(RUNS)]
    assert 0.935 < np.mean([covers(score, mean) for score in scores]) < 0.98
    elo = 400 * math.log10((seats - 1) * mean / (1 - mean))
    assert 0.935 < np.mean([covers(elo_interval(score, deals * seats, seats), elo) for score in scores]) < 0.98


@pytest.mark.parametrize(("mean", "deals", "luck"), [(0.5, 3, 0), (0.8, 10, 0), (0.99, 50, 0), (0.52, 50, 0.95)])
def test_a_short_or_lopsided_run_errs_on_the_wide_side(mean, deals, luck):
    rng = np.random.default_rng(2)
    scores = [score_interval(sample_of(deal_scores(rng, mean, deals, luck))) for _ in range(RUNS)]
    assert np.mean([covers(score, mean) for score in scores]) > 0.94


def test_deals_that_are_won_or_lost_whole_give_wilsons_interval():
    from scipy.stats import binomtest

    wilson = binomtest(37, 50).proportion_ci(method="wilson")
    assert score_interval(sample_of([1] * 37 + [0] * 13)) == pytest.approx((0.74, wilson.low, wilson.high))


def test_pairs_that_split_narrow_the_interval():
    mostly_split = score_interval(sample_of([0.5] * 90 + [0, 1] * 5))
    as_single_games = score_interval(sample_of([0, 1] * 100))
    assert mostly_split.high - mostly_split.low < 0.6 * (as_single_games.high - as_single_games.low)


@pytest.mark.parametrize("deals", [1, 50, 500_000])
@pytest.mark.parametrize("every_score", [0, 0.5, 1])
def test_a_sweep_or_a_run_of_splits_has_finite_intervals_with_a_width(every_score, deals):
    score = score_interval(sample_of(np.full(deals, every_score)))
    assert 0 <= score.low <= score.value == every_score <= score.high <= 1
    assert score.high - score.low > 0.7 / deals
    elo = elo_interval(score, 2 * deals)
    assert -4000 < elo.low < elo.value < elo.high < 4000


def test_elo_is_on_the_usual_scale():
    assert expected_score(400) == pytest.approx(10 / 11)
    assert expected_score(0, table_size=4) == 0.25


def test_the_interval_of_mean_points_covers_the_truth_about_95_times_in_100():
    rng = np.random.default_rng(3)
    intervals = [points_interval(sample_of(rng.normal(60, 10, 8))) for _ in range(RUNS)]
    assert 0.935 < np.mean([covers(interval, 60) for interval in intervals]) < 0.965


@pytest.mark.parametrize("deals", [1, 100])
def test_equal_points_still_have_an_interval(deals):
    points = points_interval(sample_of([40] * deals))
    assert points.low < 40 < points.high < math.inf
