from itertools import combinations

import numpy as np
import pytest
from threadpoolctl import ThreadpoolController

from niwashi.bench.stats.intervals import Sample
from niwashi.bench.stats.ratings import fit_ratings
from tests.bench.stats.simulation import covers, deal_scores, sample_of

TRUE_ELOS = np.array([120, 60, 0, -40, -140])


def pairing(scores):
    return [sample_of(scores), sample_of(1 - np.asarray(scores))]


def simulated_table(rng, table, deals, luck):
    chances = 10 ** (TRUE_ELOS[list(table)] / 400)
    chances /= chances.sum()
    if len(table) == 2:
        return pairing(deal_scores(rng, chances[0], deals, luck))
    return [sample_of(scores) for scores in rng.multinomial(len(table), chances, deals).T / len(table)]


def test_rating_intervals_cover_the_truth_about_95_times_in_100():
    rng, players, hits = np.random.default_rng(5), len(TRUE_ELOS), []
    for seats, deals, luck in [(2, 10, 0), (2, 50, 0.35), (3, 10, 0)] * 20:
        tables = {table: simulated_table(rng, table, deals, luck) for table in combinations(range(players), seats)}
        hits += map(covers, fit_ratings(players, tables), TRUE_ELOS)
    assert 0.92 < np.mean(hits) < 0.985


def test_players_that_never_met_are_rated_through_a_common_opponent():
    three_to_one = pairing([1, 0.5] * 5000)
    ratings = fit_ratings(3, {(0, 1): three_to_one, (1, 2): three_to_one})
    assert [rating.value for rating in ratings] == pytest.approx([190.8, 0, -190.8], abs=0.2)


def test_a_player_that_loses_everything_is_clearly_last_and_blurs_nobody():
    sweep = pairing([1] * 50)
    first, second, last = fit_ratings(3, {(0, 1): pairing([1, 0.5] * 25), (0, 2): sweep, (1, 2): sweep})
    assert -4000 < last.low < last.value < last.high < second.low < second.high < first.low


@pytest.mark.parametrize("deals", [1, 100_000])
@pytest.mark.parametrize("every_score", [0.5, 1])
def test_sweeps_and_splits_all_round_give_finite_intervals_with_a_width(every_score, deals):
    tables = {table: pairing(np.full(deals, every_score)) for table in combinations(range(4), 2)}
    for rating in fit_ratings(4, tables):
        assert -10_000 < rating.low < rating.value < rating.high < 10_000


def test_the_fit_keeps_blas_to_one_thread(monkeypatch):
    threads, solve = set(), np.linalg.solve
    blas = ThreadpoolController().select(user_api="blas")

    def counting_threads(*arguments):
        threads.update(library["num_threads"] for library in blas.info())
        return solve(*arguments)

    monkeypatch.setattr(np.linalg, "solve", counting_threads)
    with blas.limit(limits=2):
        fit_ratings(2, {(0, 1): [Sample(4, 3, 3), Sample(4, 1, 1)]})
    assert threads == {1}
