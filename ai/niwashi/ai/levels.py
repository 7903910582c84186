"""Playing strengths, from a beginner's to the full one.

No level plays at random. A low one makes some of its decisions as a learner would: one move ahead, with no thought for
the opponent, and at the lowest levels with a mind for just one thing at a time.
"""

import random
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from niwashi.ai.evaluation.choice import EvaluatorChoice, Heuristic, source_of
from niwashi.ai.registry import find_game_ai
from niwashi.ai.search.budget import whole_number
from niwashi.ai.search.parameters import SearchParameters


class _Rung(NamedTuple):
    iterations: int = 1
    as_novice: float = 0
    """The share of its decisions that it makes with the game's novice evaluator,"""
    by_rule_of_thumb: float = 0
    """and with its rule of thumb. The net makes the rest."""


_LADDER = (
    _Rung(as_novice=1),
    _Rung(as_novice=0.7, by_rule_of_thumb=0.3),
    _Rung(as_novice=0.22, by_rule_of_thumb=0.78),
    _Rung(by_rule_of_thumb=0.87),
    _Rung(by_rule_of_thumb=0.62),
    _Rung(by_rule_of_thumb=0.3),
    _Rung(),
    _Rung(iterations=14),
    _Rung(iterations=140),
    _Rung(iterations=2500),
)
LEVELS = range(1, len(_LADDER) + 1)


class Effort(NamedTuple):
    iterations: int
    evaluator: EvaluatorChoice | Heuristic
    parameters: SearchParameters


def effort_at(level: int, game: str, evaluator: EvaluatorChoice, salt: int) -> Effort:
    """How a level goes about one decision. `salt` settles whether it is one of the level's lapses."""
    rung = _LADDER[whole_number("a level", level, LEVELS[0], LEVELS[-1]) - 1]
    if rung.iterations > 1:
        return Effort(rung.iterations, evaluator, find_game_ai(game).parameters)
    if evaluator is not None:
        source_of(game, evaluator)  # a bad one is refused whether or not this decision uses it
    game_ai, lot = find_game_ai(game), random.Random(salt).random()
    if lot < rung.as_novice:
        return Effort(1, Heuristic(game_ai.novice), _one_move_ahead(game))
    if lot < rung.as_novice + rung.by_rule_of_thumb:
        return Effort(1, Heuristic(game_ai.learner or game_ai.handmade), _one_move_ahead(game))
    return Effort(1, evaluator, _one_move_ahead(game))


@cache
def _one_move_ahead(game: str) -> SearchParameters:
    return replace(find_game_ai(game).parameters, turns=0, leaf_turns=0, solves=False)
