from niwashi.ai.evaluation.evaluator import Evaluator
from niwashi.ai.evaluation.guide import Guide
from niwashi.engine.core.frozen import FrozenState

class Lookahead:
    def __init__(self, start: FrozenState, guide: Guide, evaluator: Evaluator) -> None:
        """For the turn in progress at `start`, which is its mover's view. So is every other state."""

    def worth(self, view: FrozenState) -> float:
        """To the mover, in shares of a win."""

    def best_line(self, view: FrozenState, choices: list[int], tries: int) -> list[int]:
        """The best of the `tries` likeliest of these moves, and what follows it up to a draw or the turn's end."""
