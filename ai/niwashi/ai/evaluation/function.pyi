from collections.abc import Callable, Sequence

from niwashi.ai.evaluation.evaluator import Evaluator
from niwashi.ai.search.stop import StopFlag
from niwashi.engine.core.contract import Rules
from niwashi.engine.core.frozen import FrozenState

class FunctionEvaluator(Evaluator):
    """`function` gives one share of the win for each seat, and `assistant` the priors and the expected points."""

    def __init__(
        self, function: Callable[[FrozenState], Sequence[float]], assistant: Evaluator, rules: Rules, abort: StopFlag
    ) -> None: ...
    @property
    def error(self) -> BaseException | None:
        """What the function raised. The flag is then set, and the function isn't called again."""
