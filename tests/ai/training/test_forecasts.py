import numpy as np
import pytest

from niwashi.ai.evaluation.calibration import Calibration, doublings
from niwashi.ai.evaluation.choice import shipped_weights
from niwashi.ai.training.forecasts import Forecasts, fit_calibration, forecast_game


@pytest.mark.parametrize("players", [2, 4])
def test_the_fit_finds_the_correction_that_made_the_results(players):
    truth, generator, games = Calibration(0.8, 0.25, 0.06), np.random.default_rng(0), []
    for stated in generator.dirichlet([0.7] * players, 15000):
        mover, iterations = generator.integers(players), generator.choice([16, 1024])
        winner = generator.choice(players, p=truth.shares(stated, mover, iterations))
        seats = np.eye(players)
        games.append(Forecasts(stated[None], seats[[mover]], np.array([[doublings(iterations)]]), seats[[winner]]))
    fit = fit_calibration(games)
    assert (fit.power, fit.optimism) == pytest.approx((truth.power, truth.optimism), abs=0.08)
    assert fit.sharpening == pytest.approx(truth.sharpening, abs=0.02)


def test_a_game_counts_as_one_result_of_each_kind():
    game = forecast_game(shipped_weights("gardens"), None, 3, "seed")
    assert {kind: forecasts.won.sum() for kind, forecasts in game.items()} == pytest.approx(
        {"search": 1, "estimate": 1, "ending": 1}
    )
    assert (game["search"].is_mover.sum(axis=1) == 1).all()
    assert not game["estimate"].is_mover.any()
