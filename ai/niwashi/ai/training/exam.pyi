from niwashi.ai.evaluation.evaluator import Evaluator
from niwashi.ai.evaluation.guide import Guide
from niwashi.engine.core.frozen import FrozenState

def sit_exam(
    opening: FrozenState, pupil: Evaluator, examiner: Evaluator, guide: Guide, games: int, seed: int
) -> tuple[float, float]:
    """The pupil's share of the wins and its mean points, playing each deal from every seat."""
