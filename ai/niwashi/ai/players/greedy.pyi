from niwashi.ai.evaluation.evaluator import Evaluator
from niwashi.engine.core.frozen import FrozenState

def greedy_move(view: FrozenState, evaluator: Evaluator, seed: int) -> int: ...
