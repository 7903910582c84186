"""What is good: the search, its evaluators and the built-in players."""

from niwashi.ai.advice import Advice, Belief, Candidate, NoAdviceError
from niwashi.ai.advisor import best_move, compare_moves, estimate
from niwashi.ai.levels import LEVELS
from niwashi.ai.net.weights import Weights, WeightsError
from niwashi.ai.search.stop import StopFlag

__all__ = [
    "LEVELS",
    "Advice",
    "Belief",
    "Candidate",
    "NoAdviceError",
    "StopFlag",
    "Weights",
    "WeightsError",
    "best_move",
    "compare_moves",
    "estimate",
]
