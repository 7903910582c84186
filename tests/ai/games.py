"""Games that the AI plays against itself, as a source of realistic positions."""

from dataclasses import replace
from functools import cache

from niwashi.ai import best_move
from niwashi.engine import Dealer, Position
from tests.engine.random_games import Table

TAKENOKO = Table("takenoko", 2)


@cache
def decisions(table, seed=0):
    """Every position of one game at which a seat is to move."""
    dealer, positions = Dealer(seed), []
    position = Position.start(table.game, table.players).deal(dealer)
    while not position.is_over:
        positions.append(position)
        position = position.play(best_move(position, iterations=1, seed=seed).move).deal(dealer)
    return tuple(positions)


def open_decision(table=TAKENOKO, after=20):
    """A position with plenty to choose from."""
    return next(
        position
        for position in decisions(table)[after:]
        if len(best_move(position, iterations=40, seed=0).candidates) >= 4
    )


def untimed(advice):
    return replace(advice, time=0)
