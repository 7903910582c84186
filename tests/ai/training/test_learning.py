import numpy as np
import pytest

from niwashi.ai import best_move
from niwashi.ai.evaluation.choice import shipped_weights
from niwashi.ai.net.weights import game_shape
from niwashi.ai.training.games import read_games
from niwashi.ai.training.jobs import examine, play_batch
from niwashi.ai.training.learner import LESSON_BYTES
from niwashi.ai.training.model import Model, split_tensors
from niwashi.engine import list_games
from niwashi.engine.core.contract import CHANCE_FLAG
from niwashi.engine.registry import find_game
from tests.ai.games import open_decision, untimed

each_game = pytest.mark.parametrize("game", [game.name for game in list_games()])


def new_model(game, *layers):
    return Model(game, game_shape(game, *layers), seed=0)


@each_game
@pytest.mark.heavy
def test_a_net_learns_to_score_from_nothing(game):
    model = new_model(game)
    _, untrained = examine(model.weights(), None, 40)
    for step in range(20):
        model.learn(play_batch(model.weights(), None, 16, 0, str(step)), 2e-3, (0, step))
    _, trained = examine(model.weights(), None, 40)
    assert trained > untrained + 5


@pytest.mark.heavy
def test_passes_over_one_batch_lower_every_loss():
    model = new_model("gardens")
    batch = play_batch(model.weights(), None, 16, 0, "seed")
    losses = np.array([model.learn(batch, 3e-4, (0, step)) for step in range(40)])
    assert (losses[-1] < 0.8 * losses[0]).all()


@pytest.mark.parametrize("iterations", [0, 8])
def test_a_seed_gives_one_batch(iterations):
    first, again, other = (play_batch(shipped_weights("takenoko"), None, 1, iterations, seed) for seed in "aab")
    assert first == again != other


@pytest.mark.parametrize("layers", [(), (256, 64, 64)])
def test_the_slopes_of_every_tensor_are_those_of_the_loss(layers):
    model, batch = new_model("takenoko", *layers), play_batch(shipped_weights("takenoko"), None, 3, 0, "slopes")
    order = np.arange(0, len(batch.lessons) // LESSON_BYTES, 11, dtype=np.uint32)

    def loss():
        return model.learner.learn(batch.lessons, batch.features, order, 0)[0]

    loss()
    all_slopes, tensors = split_tensors(model.slopes.copy(), model.shape), split_tensors(model.state[0], model.shape)
    del tensors["clues"]  # the guide learns these
    for name, tensor in tensors.items():
        # Not along the slopes themselves, where a wrong sign or a missing part could hide.
        direction = np.random.default_rng(0).normal(size=tensor.shape) + all_slopes[name] / all_slopes[name].std()
        step, start = (direction * 1e-3 / np.linalg.norm(direction)).astype(np.float32), tensor.copy()
        tensor[:] = start + step
        higher = loss()
        tensor[:] = start - step
        lower = loss()
        tensor[:] = start
        assert (higher - lower) / 2 == pytest.approx((all_slopes[name] * step).sum(), rel=0.02), name


def test_a_wider_net_starts_by_playing_as_the_one_that_it_grew_from():
    model, position = new_model("takenoko", 384, 96, 64), open_decision()
    model.take_weights(shipped_weights("takenoko"))
    wider = best_move(position, iterations=50, seed=1, evaluator=model.weights())
    assert untimed(wider) == untimed(best_move(position, iterations=50, seed=1))


@each_game
def test_every_feature_has_a_row(game):
    shape, batch = game_shape(game), play_batch(shipped_weights(game), None, 30, 0, "rows")
    assert np.frombuffer(batch.features, np.uint16).max() < shape.features


def test_a_rolls_luck_is_left_out_of_the_target_before_it():
    """So the targets jump at chance events, by nothing on average. With plain TD(λ) they would foresee the outcome."""
    batch = play_batch(shipped_weights("takenoko"), None, 12, 0, "luck")
    at_chance, at_moves = [], []
    for played in read_games(find_game("takenoko"), batch.file):
        jumps, is_chance = np.diff(played.steps["wins"][:, 0]), played.steps["event"][:-1] & CHANCE_FLAG > 0
        at_chance += list(jumps[is_chance])
        at_moves += list(jumps[~is_chance])
    assert np.std(at_chance) > np.std(at_moves)
    assert abs(np.mean(at_chance)) < 0.1 * np.std(at_chance)
