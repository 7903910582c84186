"""95% intervals for a score, its Elo and mean points."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
ELO_PER_LOGIT = 400 / math.log(10)


class Interval(NamedTuple):
    """An estimate with its 95% bounds."""

    value: float
    low: float
    high: float


@dataclass(slots=True)
class Sample:
    """Independent observations, in constant memory."""

    size: int = 0
    total: float = 0.0
    total_of_squares: float = 0.0

    def add(self, observation: float) -> None:
        self.size += 1
        self.total += observation
        self.total_of_squares += observation**2

    def __add__(self, other: "Sample") -> "Sample":
        return Sample(self.size + other.size, self.total + other.total, self.total_of_squares + other.total_of_squares)

    def complement(self) -> "Sample":
        """Of 1 less each observation."""
        return Sample(self.size, self.size - self.total, self.squared_distance(1))

    @property
    def mean(self) -> float:
        return self.total / self.size

    def squared_distance(self, centre: float) -> float:
        return max(self.total_of_squares - 2 * centre * self.total + self.size * centre**2, 0.0)


def score_interval(scores: Sample) -> Interval:
    """Wilson's interval, for as many wins and losses as would be as noisy as these scores from 0 to 1.

    Pairing makes deals less noisy than single games, and the interval narrows by as much as the deals show. Their
    noise is measured with about two lost and two won deals added, so that a run of equal scores doesn't pass for
    certainty.
    """
    padded_size = scores.size + Z**2
    padded_mean = (scores.total + Z**2 / 2) / padded_size
    padded_variance = (scores.total_of_squares + Z**2 / 2) / padded_size - padded_mean**2
    trials = scores.size * padded_mean * (1 - padded_mean) / padded_variance

    mean, spread = scores.mean, Z**2 / trials
    centre = (mean + spread / 2) / (1 + spread)
    half_width = math.sqrt(spread * mean * (1 - mean) + spread**2 / 4) / (1 + spread)
    return Interval(mean, max(min(centre - half_width, mean), 0.0), min(max(centre + half_width, mean), 1.0))


def expected_score(elo: float, table_size: int = 2) -> float:
    """The share of the wins of a player that is `elo` above each of the others at its table."""
    return 1 / (1 + (table_size - 1) * math.exp(-elo / ELO_PER_LOGIT))


def elo_interval(score: Interval, games: int, table_size: int = 2) -> Interval:
    """The inverse of `expected_score`.

    A sweep has no finite Elo, so its estimate gives up a fifth of a game, and its far bound a hundredth.
    """

    def elo(share: float, games_given_up: float) -> float:
        margin = games_given_up / games
        share = min(max(share, margin), 1 - margin)
        return ELO_PER_LOGIT * math.log((table_size - 1) * share / (1 - share))

    return Interval(elo(score.value, 0.2), elo(score.low, 0.01), elo(score.high, 0.01))


def points_interval(points: Sample) -> Interval:
    """Student's interval. One point of deviation is added, so that equal observations still leave it a width."""
    from scipy.special import stdtrit

    freedom = max(points.size - 1, 1)
    variance = (points.squared_distance(points.mean) + 1) / freedom
    half_width = float(stdtrit(freedom, (1 + CONFIDENCE) / 2)) * math.sqrt(variance / points.size)
    return Interval(points.mean, max(points.mean - half_width, 0.0), points.mean + half_width)
