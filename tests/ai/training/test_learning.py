import numpy as np
import pytest

from niwashi.ai.training.jobs import examine, play_batch
from niwashi.ai.training.model import Model
from niwashi.engine import list_games


def new_model(game):
    return Model(game, Model.first_state(game, seed=0))


@pytest.mark.parametrize("game", [game.name for game in list_games()])
def test_a_net_learns_to_score_from_nothing(game):
    model = new_model(game)
    _, untrained = examine(model.weights(), None, 40)
    for step in range(20):
        model.learn(play_batch(model.weights(), None, 16, str(step)), 2e-3, (0, step))
    _, trained = examine(model.weights(), None, 40)
    assert trained > untrained + 5


def test_passes_over_one_batch_lower_both_losses():
    model = new_model("gardens")
    batch = play_batch(model.weights(), None, 16, "seed")
    losses = np.array([model.learn(batch, 3e-4, (0, step)) for step in range(40)])
    assert (losses[-1] < 0.8 * losses[0]).all()


def test_a_seed_gives_one_batch():
    weights = new_model("takenoko").weights()
    assert play_batch(weights, None, 2, "a") == play_batch(weights, None, 2, "a") != play_batch(weights, None, 2, "b")
