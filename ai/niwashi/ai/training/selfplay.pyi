from niwashi.ai.evaluation.guide import Guide
from niwashi.ai.net.evaluator import NetEvaluator
from niwashi.engine.core.frozen import FrozenState

class SelfPlay:
    def __init__(self, evaluator: NetEvaluator, guide: Guide, seed: int) -> None: ...
    def play(self, opening: FrozenState) -> list[float]:
        """Play one game, add its lessons, and return the final scores."""

    @property
    def lessons(self) -> bytearray: ...
    @property
    def features(self) -> bytearray: ...
    @property
    def clue_slopes(self) -> bytearray:
        """Floats: the slope of the log-likelihood of the hidden cards, for each clue's weight."""
