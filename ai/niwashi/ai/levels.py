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

LEVELS = range(1, 11)


class Effort(NamedTuple):
    iterations: int
    evaluator: EvaluatorChoice | Heuristic
    parameters: SearchParameters


def effort_at(level: int, game: str, evaluator: EvaluatorChoice, salt: int) -> Effort:
    """How a level goes about one decision. `salt` settles whether it is one of the level's lapses."""
    recipe = find_game_ai(game).levels[whole_number("a level", level, LEVELS[0], LEVELS[-1]) - 1]
    if recipe.iterations > 1:
        return Effort(recipe.iterations, evaluator, find_game_ai(game).parameters)
    if evaluator is not None:
        source_of(game, evaluator)  # a bad one is refused whether or not this decision uses it
    game_ai, lot = find_game_ai(game), random.Random(salt).random()
    if lot < recipe.as_novice:
        return Effort(1, Heuristic(game_ai.novice), _one_move_ahead(game))
    if lot < recipe.as_novice + recipe.by_rule_of_thumb:
        return Effort(1, Heuristic(game_ai.learner or game_ai.handmade), _one_move_ahead(game))
    return Effort(1, evaluator, _one_move_ahead(game))


@cache
def _one_move_ahead(game: str) -> SearchParameters:
    return replace(find_game_ai(game).parameters, turns=0, solves=False)
