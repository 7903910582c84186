"""Playing out plans, and positions to explain."""

from itertools import count, cycle
from random import Random

import pytest

from niwashi.ai import best_move
from niwashi.engine import Dealer, Position
from niwashi.engine.position import timeline_of


def positions(game, tables):
    """The choices of endless games. A tenth of the moves are random, to reach what good play avoids."""
    for number, (players, options) in zip(count(), cycle(tables)):
        dealer, chooser = Dealer(number), Random(number)
        position = Position.start(game, players, options).deal(dealer)
        while not position.is_over:
            moves = position.legal_moves()
            if len(moves) > 1 and chooser.random() < 0.5:
                yield position
            move = chooser.choice(moves) if chooser.random() < 0.1 else best_move(position, iterations=1, seed=1).move
            position = position.play(move).deal(dealer)


def endings(position, plan, probability=1.0, turn=None):
    """Play every branch by the rules, and give the position at the end of each, with its probability."""
    seat, turn = position.to_move, turn_of(position) if turn is None else turn
    for move in plan.moves:
        assert (position.to_move, turn_of(position)) == (seat, turn)
        position = position.play(move)
    if not plan.branches:
        assert position.is_over or turn_of(position) == turn + 1
        yield position, probability
        return
    assert sum(branch.probability for branch in plan.branches) == pytest.approx(1)
    left = position.chance_outcomes()
    for branch in plan.branches:
        suited = [each for each in left if not branch.needs or set(str(each).split()) & set(branch.needs)]
        assert branch.example in suited
        assert branch.probability == pytest.approx(sum(left.pop(each) for each in suited), abs=1e-8)
        yield from endings(position.play(branch.example), branch, probability * branch.probability, turn)


def turn_of(position):
    return timeline_of(position).state.turn_number
