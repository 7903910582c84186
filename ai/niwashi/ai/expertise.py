"""All that the AI needs from a game, beyond its rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from niwashi.ai.calibration import Calibration
from niwashi.ai.encoder import Encoder
from niwashi.ai.evaluator import Evaluator
from niwashi.ai.guide import Guide
from niwashi.ai.search.style import Style


@dataclass(frozen=True)
class Expertise:
    """The parts keep caches, so each is given as a factory."""

    handmade: Callable[[], Evaluator]
    encoder: Callable[[], Encoder]
    learner: Callable[[], Evaluator] | None = None
    """The rule of thumb of the low levels, if it isn't `handmade`."""
    novice: Callable[[], Evaluator] = Evaluator
    """How a beginner judges, for the lowest levels. By default, by the points scored so far."""
    guide: Callable[[], Guide] = Guide
    style: Style = field(default_factory=Style)
    calibration: Calibration = field(default_factory=Calibration)
    """Of the win probabilities that a search with a net states. `bench.strength.foresight` shows what is left."""
    training_players: Sequence[int] = ()
    """The player counts of self-play, each entry as likely as the next. By default the game's own, once each."""
    training_options: Sequence[Mapping[str, str]] = ({},)
    """The table options of self-play, likewise."""
    practice_decks: Callable[[Random], str] | None = None
    """Makes up a deck file, for a share of the games of a run that was given none."""
