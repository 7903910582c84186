"""Change anything that the mover hasn't seen, and the advice stays the same, visit for visit."""

import random

import pytest

from niwashi.ai import best_move
from niwashi.ai.evaluation.choice import make_evaluator, source_of
from niwashi.ai.players.greedy import greedy_move
from niwashi.engine import IllegalMoveError, Position
from niwashi.engine.position import timeline_of
from tests.ai.games import decisions, untimed
from tests.engine.random_games import TABLES

WITH_SECRETS = [table for table in TABLES if decisions(table)[-1].view(1) != decisions(table)[-1]]


def replayed(start, events):
    for event in events:
        start = start.play(event)
    return start


def with_another_secret(position, chooser):
    """The same game as its mover saw it, with another outcome for one event that it didn't see."""
    seat, start = position.to_move, Position.start(position.game, position.players)
    events = [event for _, event in position.history]
    hidden = [index for index, (_, seen) in enumerate(position.view(seat).history) if seen != events[index]]
    for index in chooser.choices(hidden, k=200):
        before = replayed(start, events[:index])
        try:
            other = replayed(before, [chooser.choice(list(before.chance_outcomes())), *events[index + 1 :]])
        except IllegalMoveError:
            continue
        if other != position:
            return other
    raise AssertionError("no secret could be changed")


def advice_for(position, **settings):
    return untimed(best_move(position, seed=3, beliefs=True, **settings))


@pytest.mark.parametrize("settings", [{"iterations": 120}, {"iterations": 40, "evaluator": "handmade"}, {"level": 5}])
@pytest.mark.parametrize("table", WITH_SECRETS, ids=str)
def test_other_secrets_give_the_same_advice_priors_and_beliefs(table, settings):
    chooser = random.Random(1)
    for position in decisions(table)[2:110:27]:
        other = with_another_secret(position, chooser)
        assert advice_for(other, **settings) == advice_for(position, **settings)


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_record_and_the_movers_view_of_it_give_the_same_advice(table):
    for position in decisions(table)[::23]:
        view = Position.from_record(position.view(position.to_move).to_record())
        assert advice_for(view, iterations=60) == advice_for(position, iterations=60)


@pytest.mark.parametrize("table", WITH_SECRETS, ids=str)
def test_a_world_with_no_history_gives_away_nothing_either(table):
    position = decisions(table)[30]
    first, second = (position.view(position.to_move).sample_world(seed) for seed in (1, 2))
    assert first != second
    assert advice_for(first, iterations=80) == advice_for(second, iterations=80)


@pytest.mark.parametrize("evaluator", [None, "handmade"])
@pytest.mark.parametrize("table", WITH_SECRETS, ids=str)
def test_the_policy_makes_the_same_move_in_every_sampled_world(table, evaluator):
    """It plays every seat in playouts and in self-play, where the others' secrets lie open in the state."""
    policy = make_evaluator(source_of(table.game, evaluator))
    for position in decisions(table)[::2]:
        worlds = [position.view(position.to_move).sample_world(seed) for seed in range(6)]
        assert len({greedy_move(timeline_of(world).state, policy, seed=0) for world in worlds}) == 1
