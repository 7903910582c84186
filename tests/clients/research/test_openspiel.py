import pickle
import random
from collections import Counter

import pytest

from niwashi.engine import IllegalMoveError, adjudicate

pytestmark = pytest.mark.ci

GAMES = [
    "niwashi_takenoko(max_rounds=10)",
    "niwashi_takenoko(players=4,max_rounds=5,mirror=yes)",
    "niwashi_gardens",
    "niwashi_gardens(players=1)",
    "niwashi_gardens(players=3)",
]


@pytest.fixture
def pyspiel():
    import pyspiel

    import niwashi.clients.research.openspiel  # noqa: F401

    return pyspiel


def play_at_random(state, seed):
    """Yields before each action."""
    choices = random.Random(seed)
    while not state.is_terminal():
        yield state
        state.apply_action(choices.choice(state.legal_actions()))


@pytest.mark.parametrize("name", GAMES)
def test_passes_openspiels_own_test(pyspiel, name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("name", GAMES)
def test_its_actions_make_a_legal_game_and_replay_it(pyspiel, name):
    game = pyspiel.load_game(name)
    state, replay = game.new_initial_state(), pickle.loads(pickle.dumps(game)).new_initial_state()
    list(play_at_random(state, seed=1))
    for action in state.history():
        replay.apply_action(action)
    assert adjudicate(state.position.to_record()).status == "finished"
    assert replay.position == state.position


def test_a_sampled_world_keeps_what_the_player_knows_and_changes_the_rest(pyspiel):
    sampler, rivals_differed = random.Random(1).random, False
    for state in play_at_random(pyspiel.load_game("niwashi_takenoko(max_rounds=20)").new_initial_state(), seed=2):
        if (player := state.current_player()) >= 0:
            world = state.resample_from_infostate(player, sampler)
            assert world.information_state_string(player) == state.information_state_string(player)
            assert world.information_state_tensor(player) == state.information_state_tensor(player)
            assert world.legal_actions() == state.legal_actions()
            rivals_differed |= world.information_state_string(1 - player) != state.information_state_string(1 - player)
    assert rivals_differed


def test_the_environment_for_learning_gives_each_player_its_information_state(pyspiel):
    from open_spiel.python import rl_environment

    environment = rl_environment.Environment("niwashi_gardens(players=3)")
    tensors = environment.reset().observations["info_state"]
    assert environment.observation_spec()["info_state"] == (len(tensors[0]),)
    for player, tensor in enumerate(tensors):
        assert tensor == [*environment.get_state.observation_tensor(player), *(player == each for each in range(3))]


def test_cards_drawn_one_by_one_make_each_display_as_likely_as_the_rules_do(pyspiel):
    opening = pyspiel.load_game("niwashi_gardens(players=3)").new_initial_state()
    displays = Counter()

    def draw_on(state, probability):
        if state.position.history:
            displays[state.position.history[0][1]] += probability
            return
        for draw, chance in state.chance_outcomes():
            draw_on(state.child(draw), probability * chance)

    draw_on(opening, 1)
    assert displays == pytest.approx(opening.position.chance_outcomes())


@pytest.mark.parametrize("name", ["niwashi_takenoko", "niwashi_gardens"])
def test_a_chance_action_that_is_not_on_offer_is_refused_and_changes_nothing(pyspiel, name):
    game = pyspiel.load_game(name)
    state = game.new_initial_state()
    offered, before = dict(state.chance_outcomes()), str(state)
    for action in {*range(game.max_chance_outcomes() + 1), 1_000_000, -2, -game.max_chance_outcomes()} - {*offered}:
        with pytest.raises(IllegalMoveError, match=f"action {action} isn't legal"):
            state.apply_action(action)
    assert (str(state), state.history()) == (before, [])
    assert state.action_to_string(pyspiel.PlayerId.CHANCE, 1_000_000) == "action 1000000"
