"""All that the AI needs from a game, beyond its rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from niwashi.ai.evaluation.encoder import Encoder
from niwashi.ai.evaluation.evaluator import Evaluator
from niwashi.ai.evaluation.guide import Guide
from niwashi.ai.explaining.explainer import Explainer
from niwashi.ai.search.parameters import SearchParameters
from niwashi.ai.solver.contract import Solver
from niwashi.ai.solver.minimax import Minimax


class Level(NamedTuple):
    iterations: int = 1
    as_novice: float = 0
    """The share of its decisions that it makes with the game's novice evaluator,"""
    by_rule_of_thumb: float = 0
    """and with its rule of thumb. The net makes the rest."""


@dataclass(frozen=True)
class GameAi:
    """The parts keep caches, so each is given as a factory."""

    handmade: Callable[[], Evaluator]
    encoder: Callable[[], Encoder]
    levels: Sequence[Level]
    """Ten, from the weakest."""
    learner: Callable[[], Evaluator] | None = None
    """The rule of thumb of the low levels, if it isn't `handmade`."""
    novice: Callable[[], Evaluator] = Evaluator
    """How a beginner judges, for the lowest levels. By default, by the points scored so far."""
    guide: Callable[[], Guide] = Guide
    explainer: type[Explainer] = Explainer
    solver: type[Solver] = Minimax
    parameters: SearchParameters = field(default_factory=SearchParameters)
    training_iterations: int = 64
    """Of each search in self-play, unless the run says otherwise."""
    training_players: Sequence[int] = ()
    """The player counts of self-play, each entry as likely as the next. By default the game's own, once each."""
    training_options: Sequence[Mapping[str, str]] = ({},)
    """The table options of self-play, likewise."""
    practice_decks: Callable[[Random], str] | None = None
    """Makes up a deck file, for a share of the games of a run that was given none."""
