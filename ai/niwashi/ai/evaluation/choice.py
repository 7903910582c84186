"""From a caller's choice of evaluator to the compiled one."""

from collections.abc import Callable, Mapping, Sequence, Set
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from niwashi.ai.evaluation.calibration import Calibrations
from niwashi.ai.evaluation.evaluator import Evaluator
from niwashi.ai.evaluation.function import FunctionEvaluator
from niwashi.ai.net.evaluator import NetEvaluator
from niwashi.ai.net.weights import Weights, WeightsError, calibrations_of, network_of
from niwashi.ai.registry import find_game_ai
from niwashi.ai.search.stop import StopFlag
from niwashi.engine import NiwashiError, Position
from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.play.timeline import Timeline

ValueFunction = Callable[[Position], Sequence[float]]
"""Given a sampled world that isn't over, each seat's expected share of the win. Chance may be due in it."""
EvaluatorChoice = Weights | ValueFunction | Literal["handmade"] | None


class Heuristic(NamedTuple):
    """An evaluator that needs no weights."""

    create: Callable[[], Evaluator]


EvaluatorSource = Weights | Heuristic


@cache
def shipped_weights(game: str) -> Weights:
    return Weights.load(Path(__file__).parents[1] / game / "weights.safetensors")


def calibrations_for(weights: Weights) -> Calibrations:
    """A run fits them when it ends. Until then, those of the game's shipped net are the best guess."""
    return calibrations_of(weights) or calibrations_of(shipped_weights(weights.game))


def source_of(game: str, choice: EvaluatorChoice | Heuristic) -> EvaluatorSource:
    """What a choice plays with, or what assists its function."""
    if isinstance(choice, Heuristic):
        return choice
    if isinstance(choice, Weights):
        if choice.game != game:
            raise WeightsError(f"these weights are for {choice.game}, and the position is one of {game}")
        return choice
    if choice is None or callable(choice):
        return shipped_weights(game)
    if choice == "handmade":
        return Heuristic(find_game_ai(game).handmade)
    raise NiwashiError('an evaluator is Weights, a function of a position, "handmade" or None')


def make_evaluator(source: EvaluatorSource) -> Evaluator:
    if isinstance(source, Heuristic):
        return source.create()
    return net_evaluator(source)


def net_evaluator(weights: Weights) -> NetEvaluator:
    return NetEvaluator(network_of(weights), find_game_ai(weights.game).encoder())


def wrap_function(function: ValueFunction, view: Timeline, assistant: Evaluator, abort: StopFlag) -> FunctionEvaluator:
    def shares_in(world: FrozenState) -> list[float]:
        answer = function(Position(Timeline(view.game, world, b"", world, from_opening=False)))
        try:
            # A dict by seat would be read as its keys, and a set in any order.
            shares = [] if isinstance(answer, Mapping | Set) else [float(share) for share in answer]
        except (TypeError, ValueError, OverflowError):
            shares = []
        if len(shares) != world.players or not all(0 <= share <= 1 for share in shares):
            raise NiwashiError(
                f"an evaluator must return {world.players} numbers from 0 to 1, in seat order, not {answer!r:.80}"
            )
        return shares

    return FunctionEvaluator(shares_in, assistant, view.state.rules, abort)
