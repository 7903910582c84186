"""A generalised sequential probability ratio test on the scores of deals."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from niwashi.bench.stats.intervals import expected_score
from niwashi.engine import NiwashiError

Conclusion = Literal["H0", "H1", "undecided"]

_MAX_ELO = 2000
_PATH_POINTS = 512
_SCORE_DIGITS = 9


@dataclass(frozen=True)
class Sprt:
    """Tests H1, that the first player is `elo1` stronger, against H0, that it is only `elo0` stronger."""

    elo0: float = 0.0
    elo1: float = 20.0
    alpha: float = 0.05
    """The chance of accepting H1 when H0 is true."""
    beta: float = 0.05
    """The chance of accepting H0 when H1 is true."""

    def __post_init__(self) -> None:
        if not -_MAX_ELO <= self.elo0 < self.elo1 <= _MAX_ELO:
            raise NiwashiError(f"the test's bounds are two Elo differences within ±{_MAX_ELO}, the lower one first")
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise NiwashiError("the test's error rates are above 0 and below 0.5")

    @property
    def bounds(self) -> tuple[float, float]:
        """The log-likelihood ratios at which H0 and H1 are accepted."""
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)


@dataclass(frozen=True)
class SprtResult:
    test: Sprt
    conclusion: Conclusion
    llr: float
    """The log-likelihood ratio of H1 to H0."""
    path: tuple[tuple[int, float], ...]
    """The games played and the ratio then, at up to 512 evenly spaced points."""


class RunningTest:
    def __init__(self, test: Sprt, table_size: int = 2) -> None:
        self._test = test
        self._table_size = table_size
        self._means = expected_score(test.elo0, table_size), expected_score(test.elo1, table_size)
        self._counts: Counter[float] = Counter()
        self._path = [(0, 0.0)]
        self._stride = 1
        self.llr = 0.0

    def add(self, score: float) -> None:
        """Count the first player's mean share of the wins on one deal."""
        self._counts[round(score, _SCORE_DIGITS)] += 1
        self.llr = _misfit(self._counts, self._means[0]) - _misfit(self._counts, self._means[1])
        if self._counts.total() % self._stride == 0:
            self._path.append(self._point())
        if len(self._path) >= _PATH_POINTS:
            self._path, self._stride = self._path[::2], 2 * self._stride

    @property
    def conclusion(self) -> Conclusion:
        lower, upper = self._test.bounds
        return "H0" if self.llr <= lower else "H1" if self.llr >= upper else "undecided"

    def result(self) -> SprtResult:
        return SprtResult(self._test, self.conclusion, self.llr, tuple(dict([*self._path, self._point()]).items()))

    def _point(self) -> tuple[int, float]:
        return self._counts.total() * self._table_size, self.llr


def _misfit(counts: Counter[float], mean: float) -> float:
    """The log-likelihood lost by the likeliest distribution on [0, 1] with this mean, against the observed one.

    That distribution weighs a score in proportion to count / (1 + tilt * (score - mean)). At either end of the tilt's
    range it puts some weight on a 0 or a 1 that was never seen, which is what keeps a run of equal scores honest.
    """
    from scipy.optimize import brentq

    gaps = [(score - mean, count) for score, count in counts.items()]

    def slope(tilt: float) -> float:
        return sum([count * gap / (1 + tilt * gap) for gap, count in gaps])

    inside = 1 - 1e-12
    lowest, highest = -inside / (1 - mean), inside / mean
    tilt = lowest if slope(lowest) <= 0 else highest if slope(highest) >= 0 else brentq(slope, lowest, highest)
    return sum([count * math.log1p(tilt * gap) for gap, count in gaps])
