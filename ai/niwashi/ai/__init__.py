"""The search, its evaluators and the built-in players."""

from niwashi.ai.advice import Advice, Belief, Candidate, NoAdviceError
from niwashi.ai.advisor import best_move
from niwashi.ai.explaining.explanation import Branch, Plan, Reason
from niwashi.ai.levels import LEVELS
from niwashi.ai.net.weights import Weights, WeightsError
from niwashi.ai.reviewing.findings import Judgement, Luck, Review, ReviewStep, SeatReview
from niwashi.ai.reviewing.reviewer import review
from niwashi.ai.search.stop import StopFlag

__all__ = [
    "LEVELS",
    "Advice",
    "Belief",
    "Branch",
    "Candidate",
    "Judgement",
    "Luck",
    "NoAdviceError",
    "Plan",
    "Reason",
    "Review",
    "ReviewStep",
    "SeatReview",
    "StopFlag",
    "Weights",
    "WeightsError",
    "best_move",
    "review",
]
