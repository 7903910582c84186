"""The work that a training run hands to its workers."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from niwashi.ai.evaluation.choice import net_evaluator
from niwashi.ai.net.weights import Weights, network_of
from niwashi.ai.registry import find_game_ai
from niwashi.ai.training.exam import sit_exam
from niwashi.ai.training.games import PlayedGame, read_games, rounded_steps, write_games
from niwashi.ai.training.lessons import LessonWriter
from niwashi.ai.training.selfplay import SelfPlay
from niwashi.engine import NiwashiError
from niwashi.engine.play.opening import opening_state
from niwashi.engine.registry import find_game

EXAM_PLAYERS = 2
_PRACTICE_SHARE = 0.15
_TRIAL_BREADTH = 2  # so that even a short search gets to each of the few moves that self-play tries


class Batch(NamedTuple):
    lessons: bytearray
    features: bytearray
    clue_slopes: bytearray
    file: bytes
    """The games as a run keeps them, unless they were read from one."""


def play_batch(weights: Weights, decks: str | None, games: int, iterations: int, seed: str) -> Batch:
    game, game_ai, chooser = find_game(weights.game), find_game_ai(weights.game), random.Random(seed)
    parameters = replace(game_ai.parameters, breadth=_TRIAL_BREADTH)
    self_play = SelfPlay(net_evaluator(weights), game_ai.guide(), parameters, iterations, chooser.getrandbits(64))
    practice = game_ai.practice_decks(chooser) if decks is None and game_ai.practice_decks else decks
    played = []
    for _ in range(games):
        players = chooser.choice(game_ai.training_players or game.player_counts)
        options = chooser.choice(game_ai.training_options)
        dealt_from = practice if practice != decks and chooser.random() < _PRACTICE_SHARE else decks
        steps = self_play.play(opening_state(game, players, options, dealt_from))
        played.append(PlayedGame(players, options, dealt_from, rounded_steps(steps)))
    return _batch(weights, played, seed, write_games(game, played))


def replay_batch(weights: Weights, name: str, file: bytes, games: int, seed: str) -> Batch:
    try:
        return _batch(weights, read_games(find_game(weights.game), file)[:games], seed, b"")
    except ValueError as error:
        raise NiwashiError(f"the games in {name} can't be used: {error}") from None


def _batch(weights: Weights, games: Sequence[PlayedGame], seed: str, file: bytes) -> Batch:
    game_ai, bits = find_game_ai(weights.game), random.Random(f"lessons/{seed}").getrandbits(64)
    writer = LessonWriter(game_ai.encoder(), game_ai.guide(), network_of(weights), bits)
    for players, options, decks, steps in games:
        writer.add_game(opening_state(find_game(weights.game), players, options, decks), steps.tobytes())
    return Batch(writer.lessons, writer.features, writer.clue_slopes, file)


def examine(weights: Weights, decks: str | bytes | None, games: int) -> tuple[float, float]:
    """The policy's share of the wins and mean points against the hand-made evaluator's, always on the same deals."""
    opening = opening_state(find_game(weights.game), EXAM_PLAYERS, {}, decks)
    game_ai = find_game_ai(weights.game)
    return sit_exam(opening, net_evaluator(weights), game_ai.handmade(), game_ai.guide(), games, seed=0)
