import math

import numpy as np
import pytest

from niwashi.bench.stats.intervals import expected_score
from niwashi.bench.stats.sprt import RunningTest, Sprt
from niwashi.engine import NiwashiError
from tests.bench.stats.simulation import deal_scores


def run_test(sprt, scores, table_size=2):
    test = RunningTest(sprt, table_size)
    for score in scores:
        test.add(float(score))
        if test.conclusion != "undecided":
            break
    return test.result()


@pytest.mark.parametrize(("luck", "seats"), [(0, 2), (0.4, 3)])
@pytest.mark.parametrize(("elo", "mistake"), [(0, "H1"), (100, "H0")])
def test_the_test_keeps_its_error_rates(elo, mistake, luck, seats):
    rng, sprt, runs = np.random.default_rng(4), Sprt(0, 100), 400
    mean = expected_score(elo, seats)
    conclusions = [run_test(sprt, deal_scores(rng, mean, 500, luck, seats), seats).conclusion for _ in range(runs)]
    assert "undecided" not in conclusions
    assert 0.01 < conclusions.count(mistake) / runs < 0.075


def test_deals_that_are_won_or_lost_whole_give_walds_ratio():
    test, high = RunningTest(Sprt(0, 20)), expected_score(20)
    for score in [1] * 30 + [0] * 20:
        test.add(score)
    assert test.llr == pytest.approx(30 * math.log(high / 0.5) + 20 * math.log((1 - high) / 0.5))


@pytest.mark.parametrize(("every_score", "conclusion"), [(1, "H1"), (0.5, "H0"), (0, "H0")])
def test_equal_scores_decide_the_test_but_not_at_once(every_score, conclusion):
    result = run_test(Sprt(0, 20), [every_score] * 1000)
    assert result.conclusion == conclusion
    assert 90 < result.path[-1][0] < 110


def test_a_long_path_is_thinned_but_keeps_its_ends():
    result = run_test(Sprt(-0.1, 0.1), [0, 1] * 1001)
    assert result.conclusion == "undecided"
    assert 256 <= len(result.path) <= 512
    assert (result.path[0], result.path[-1]) == ((0, 0), (4004, result.llr))


@pytest.mark.parametrize("arguments", [(20, 0), (5, 5), (0, math.nan), (0, 1e9), (0, 20, 0), (0, 20, 0.05, 0.5)])
def test_a_test_that_makes_no_sense_is_refused(arguments):
    with pytest.raises(NiwashiError, match="the test's"):
        Sprt(*arguments)
