"""All that the AI needs from a game, beyond its rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from niwashi.ai.evaluation.calibration import Calibration
from niwashi.ai.evaluation.encoder import Encoder
from niwashi.ai.evaluation.evaluator import Evaluator
from niwashi.ai.evaluation.guide import Guide
from niwashi.ai.explaining.explainer import Explainer
from niwashi.ai.search.parameters import SearchParameters
from niwashi.ai.solver.contract import Solver
from niwashi.ai.solver.minimax import Minimax


@dataclass(frozen=True)
class GameAi:
    """The parts keep caches, so each is given as a factory."""

    handmade: Callable[[], Evaluator]
    encoder: Callable[[], Encoder]
    learner: Callable[[], Evaluator] | None = None
    """The rule of thumb of the low levels, if it isn't `handmade`."""
    novice: Callable[[], Evaluator] = Evaluator
    """How a beginner judges, for the lowest levels. By default, by the points scored so far."""
    guide: Callable[[], Guide] = Guide
    explainer: type[Explainer] = Explainer
    solver: type[Solver] = Minimax
    parameters: SearchParameters = field(default_factory=SearchParameters)
    calibration: Calibration = field(default_factory=Calibration)
    """Of the win probabilities that a search with a net states. `bench.scripts.strength.foresight` shows the rest."""
    training_players: Sequence[int] = ()
    """The player counts of self-play, each entry as likely as the next. By default the game's own, once each."""
    training_options: Sequence[Mapping[str, str]] = ({},)
    """The table options of self-play, likewise."""
    practice_decks: Callable[[Random], str] | None = None
    """Makes up a deck file, for a share of the games of a run that was given none."""
