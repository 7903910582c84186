"""The work that a training run hands to its workers."""

import random
from typing import NamedTuple

from niwashi.ai.evaluation.choice import net_evaluator
from niwashi.ai.net.weights import Weights
from niwashi.ai.registry import find_game_ai
from niwashi.ai.training.exam import sit_exam
from niwashi.ai.training.selfplay import SelfPlay
from niwashi.engine.play.opening import opening_state
from niwashi.engine.registry import find_game

EXAM_PLAYERS = 2
_PRACTICE_SHARE = 0.15


class Batch(NamedTuple):
    games: int
    lessons: bytearray
    features: bytearray
    clue_slopes: bytearray


def play_batch(weights: Weights, decks: str | bytes | None, games: int, seed: str) -> Batch:
    game, game_ai, chooser = find_game(weights.game), find_game_ai(weights.game), random.Random(seed)
    self_play = SelfPlay(net_evaluator(weights), game_ai.guide(), chooser.getrandbits(64))
    practice = game_ai.practice_decks(chooser) if decks is None and game_ai.practice_decks else decks
    for _ in range(games):
        players = chooser.choice(game_ai.training_players or game.player_counts)
        options = chooser.choice(game_ai.training_options)
        is_practice = practice != decks and chooser.random() < _PRACTICE_SHARE
        self_play.play(opening_state(game, players, options, practice if is_practice else decks))
    return Batch(games, self_play.lessons, self_play.features, self_play.clue_slopes)


def examine(weights: Weights, decks: str | bytes | None, games: int) -> tuple[float, float]:
    """The policy's share of the wins and mean points against the hand-made evaluator's, always on the same deals."""
    opening = opening_state(find_game(weights.game), EXAM_PLAYERS, {}, decks)
    game_ai = find_game_ai(weights.game)
    return sit_exam(opening, net_evaluator(weights), game_ai.handmade(), game_ai.guide(), games, seed=0)
