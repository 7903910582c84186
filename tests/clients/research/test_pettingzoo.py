import random

import numpy as np
import pytest

from niwashi.engine import IllegalMoveError, adjudicate

pytestmark = pytest.mark.ci

TABLES = [("takenoko", 2), ("takenoko", 4), ("gardens", 1), ("gardens", 2), ("gardens", 3)]


def new_env(game, players=2, **settings):
    from niwashi.clients.research.pettingzoo import env

    return env(game, players, options={"max-rounds": 12} if game == "takenoko" else None, **settings)


def play_at_random(env, seed):
    """Yields before each move."""
    choices = random.Random(seed)
    env.reset(seed=seed)
    while not env.position.is_over:
        yield env.position
        env.step(choices.choice(sorted(env.legal_moves())))


@pytest.mark.filterwarnings("ignore:Observation space for each agent probably", "ignore:Action mask numpy array is all")
@pytest.mark.parametrize(("game", "players"), TABLES)
def test_passes_pettingzoos_own_tests(game, players):
    from pettingzoo.test import api_test, render_test, seed_test

    api_test(new_env(game, players), num_cycles=200)
    seed_test(lambda: new_env(game, players), num_cycles=20)
    render_test(lambda render_mode: new_env(game, players, render_mode=render_mode))


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_the_mask_allows_exactly_the_legal_moves_of_the_agent_to_move(game, players):
    env = new_env(game, players)
    for position in play_at_random(env, seed=1):
        assert sorted(map(str, env.legal_moves().values())) == sorted(map(str, position.legal_moves()))
        for seat, agent in enumerate(env.agents, 1):
            allowed = np.flatnonzero(env.observe(agent)["action_mask"]).tolist()
            assert allowed == (sorted(env.legal_moves()) if seat == position.to_move else [])


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_the_rewards_are_the_result_of_a_legal_game(game, players):
    env = new_env(game, players)
    list(play_at_random(env, seed=2))
    verdict = adjudicate(env.position.to_record())
    shares = [(seat in verdict.winners) / len(verdict.winners) for seat in range(1, players + 1)]
    assert verdict.status == "finished"
    assert list(env.rewards.values()) == ([verdict.scores[0] / 100] if players == 1 else shares)


def test_an_observation_is_the_same_whatever_the_other_seats_hold():
    from niwashi.clients.research.registry import ENCODINGS

    encoding, rivals_differed = ENCODINGS["takenoko"](3), False
    for seed, position in enumerate(play_at_random(new_env("takenoko", 3), seed=3)):
        other_world = position.view(1).sample_world(seed)
        assert np.array_equal(encoding.observe(other_world, 1), encoding.observe(position, 1))
        rivals_differed |= not np.array_equal(encoding.observe(other_world, 2), encoding.observe(position, 2))
    assert rivals_differed


def test_the_state_holds_what_every_seat_sees():
    env = new_env("takenoko", 3)
    for _ in play_at_random(env, seed=3):
        assert env.state_space.contains(env.state())
        for agent, part in zip(env.agents, np.split(env.state(), 3), strict=True):
            assert np.array_equal(part, env.observe(agent)["observation"])


def test_takenokos_actions_and_board_share_one_grid():
    env = new_env("takenoko")
    env.reset(seed=1)
    env.step(next(action for action, move in env.legal_moves().items() if str(move) == "plots"))
    action, move = next((action, move) for action, move in env.legal_moves().items() if str(move).endswith(" 1,-1"))
    env.step(action)
    board = env.split(env.observe("player_0")["observation"])["board"]
    colour_plane = 1 + ["green", "yellow", "pink"].index(move.details["tile"]["colour"])
    assert divmod(action % 29**2, 29) == (14 - 1, 14 + 1)
    assert np.argwhere(board[colour_plane]).tolist() == [[14 - 1, 14 + 1]]


def test_a_gardens_action_takes_the_card_that_its_slot_shows():
    env = new_env("gardens")
    for _ in play_at_random(env, seed=4):
        display = env.split(env.last()[0]["observation"])["display"]
        for action, move in env.legal_moves().items():
            card, features = move.details["card"], display[action // 8, action // 2 % 4]
            assert "abc"[action // 8] == move.details["row"]
            assert features[1:5].tolist() == [card["trees"].count(kind) for kind in (1, 2, 3, 4)]
            assert (features[8:12].sum(), features[12]) == (len(card["path"]), card["statues"])


def test_a_masked_action_is_refused_and_changes_nothing():
    env = new_env("takenoko")
    env.reset(seed=1)
    before = env.position
    with pytest.raises(IllegalMoveError, match="action 0 isn't legal for player_0"):
        env.step(0)
    assert env.position is before
