"""Positions in the turn that ends a game, and their odds by trying every line."""

import random
from functools import cache
from itertools import pairwise

from niwashi.engine import Position
from niwashi.engine.position import timeline_of
from niwashi.engine.takenoko.chance import chance_outcomes
from tests.ai.games import decisions
from tests.engine.random_games import Table, random_game

CHIPS = ("watershed", "enclosure", "fertilizer")


def real_last_turn(players, seed=0):
    """Each decision of the turn that ends a game of self-play, with its history and every secret."""
    game = decisions(Table("takenoko", players), seed)
    last = timeline_of(game[-1]).state.turn_number
    return [position for position in game if timeline_of(position).state.turn_number == last]


@cache
def last_turn(seed, games=2):
    """Each decision of a last turn that is played at random, as the mover sees it, for two to four seats.

    Most begin as a turn of the last seat in a longer game, with the round limit brought forward. Those from a random
    game have full hands and wild gardens, and some movers are given more to lay than they earned.
    """
    chooser, table = random.Random(seed), Table("takenoko", 2 + seed % 3)
    if seed % 10 == 0:
        start = real_last_turn(table.players, seed // 30 % games)[0]
        position = start.view(start.to_move)
    else:
        source = random_game if chooser.random() < 0.25 else decisions
        game = source(table, chooser.randrange(games))[:500]
        starts = [
            position
            for before, position in pairwise(game)
            if position.to_move == table.players and _begins_turn(before, position)
        ]
        position = _as_last_turn(chooser.choice(starts), chooser)
    positions = []
    while not position.is_over:
        if position.is_chance:
            outcomes = position.chance_outcomes()
            position = position.play(chooser.choices(list(outcomes), outcomes.values())[0])
        else:
            positions.append(position)
            position = position.play(chooser.choice(position.legal_moves()))
    return positions


def _begins_turn(before, position):
    if before.is_chance:
        return str(position.history[-1][1]).startswith("weather")
    return before.to_move != position.to_move


def _as_last_turn(position, chooser):
    snapshot = position.snapshot(position.to_move)["takenoko"]
    snapshot["options"]["max_rounds"] = snapshot["turn"]["round"]
    mover, supply = snapshot["players"][-1], snapshot.pop("supply")
    if chooser.random() < 0.3 and snapshot["turn"]["round"] > 8:
        mover["channels"] += min(chooser.randint(0, 2), supply["channels"])
        chip = chooser.choice(CHIPS)
        mover["chips"][chip] += supply["chips"][chip] > 1
    return Position.from_snapshot({"takenoko": snapshot})


class TooLargeError(Exception):
    pass


class Enumeration:
    """Expectimax over the engine's own moves and odds. It leaves nothing out, and only remembers what it has seen."""

    def __init__(self, seat, most_states):
        self.seat, self.most_states, self.known = seat - 1, most_states, {}

    def odds(self, position):
        """The seat's share of the win, and its points."""
        return self._odds(timeline_of(position).state)

    def _odds(self, state):
        if state.is_over:
            return (self.seat in state.leaders) / len(state.leaders), state.scores[self.seat]
        key = state.public_key, state.private_keys
        if key not in self.known:
            if len(self.known) > self.most_states:
                raise TooLargeError
            if state.is_chance:
                outcomes = chance_outcomes(state)
                self.known[key] = mean([self._odds(state.after(each)) for each in outcomes], outcomes.values())
            else:
                self.known[key] = best([self._odds(state.after(move)) for move in state.legal_moves()])
        return self.known[key]


def mean(odds, weights):
    return tuple(
        sum(each * weight for each, weight in zip(column, weights, strict=True)) for column in zip(*odds, strict=True)
    )


def best(odds):
    return max(odds, key=lambda each: (round(each[0], 9), each[1]))
