"""Seeded random games at every table that the registered games allow."""

import random
from array import array
from functools import cache, partial
from typing import NamedTuple

from niwashi.engine import Dealer, Position, list_games
from niwashi.engine.position import timeline_of


class Table(NamedTuple):
    game: str
    players: int

    def __str__(self):
        return f"{self.game}-{self.players}p"


TABLES = [Table(game.name, players) for game in list_games() for players in game.player_counts]


@cache
def random_game(table, seed=0, **options):
    """Every position of a game of uniformly random moves, from before the first event to the end."""
    chooser, dealer = random.Random(seed), Dealer(seed)
    positions = [Position.start(table.game, table.players, options)]
    while not (last := positions[-1]).is_over:
        positions.append(
            last.play(last.dealt_outcome(dealer) if last.is_chance else chooser.choice(last.legal_moves()))
        )
    return tuple(positions)


def some_positions(table, count):
    """The first and last positions of a random game, and about so many from between, the early ones more often."""
    game = random_game(table)
    chooser = random.Random(count)
    indices = {0, len(game) - 1} | {int(len(game) * chooser.random() ** 2) for _ in range(count)}
    return [game[index] for index in sorted(indices)]


def seats_of(position):
    return range(1, position.players + 1)


def eager_game(game, players, options, chooser):
    """A finished game of random moves that never passes up points, and so ends as real ones do."""
    timeline = timeline_of(Position.start(game, players, options))
    state, events = timeline.state, array("Q")
    while not state.is_over:
        if state.is_chance:
            event = state.sample_world(chooser.getrandbits(64)).sample_chance(chooser.getrandbits(64))
        else:
            moves = state.legal_moves()
            event = next(filter(partial(_is_claim, timeline.game), moves), None) or chooser.choice(moves)
        events.append(event)
        state = state.after(event)
    return Position(timeline._replace(history=events.tobytes(), state=state))


@cache
def _is_claim(game, move):
    return game.notation(move).startswith("claim")
