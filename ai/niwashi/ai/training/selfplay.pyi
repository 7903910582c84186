from niwashi.ai.evaluation.guide import Guide
from niwashi.ai.net.evaluator import NetEvaluator
from niwashi.ai.search.parameters import SearchParameters
from niwashi.engine.core.frozen import FrozenState

class SelfPlay:
    def __init__(
        self, evaluator: NetEvaluator, guide: Guide, parameters: SearchParameters, iterations: int, seed: int
    ) -> None:
        """With 0 iterations, finishing the turn is the whole search."""

    def play(self, opening: FrozenState) -> bytes:
        """One game's steps."""
