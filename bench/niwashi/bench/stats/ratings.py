"""Ratings fitted over a tournament.

The model is Bradley and Terry's, in Luce's form for larger tables: each player's chance of the win is in proportion
to 10 ** (Elo / 400). Intervals come from the profile likelihood, so they are lopsided where the evidence is.
"""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import brentq
from threadpoolctl import ThreadpoolController

from niwashi.bench.stats.intervals import ELO_PER_LOGIT, Interval, Sample, Z

Vector = NDArray[np.float64]

WIDE_PRIOR = (ELO_PER_LOGIT / 1000) ** 2
"""The precision of a normal prior that only keeps the rating of a player that wins or loses everything finite."""
_LONGEST_STEP = 2.0
_TOLERANCE = 1e-6
_MAX_STEPS = 100


class Prior(NamedTuple):
    """A normal distribution of the ratings, in logits."""

    mean: Vector
    precision: Vector
    unknowns: int
    """How many of the ratings the games must settle."""


def fit_ratings(players: int, tables: Mapping[tuple[int, ...], Sequence[Sample]]) -> list[Interval]:
    """Each player's Elo, from its mean share of the wins on each deal at each of its tables.

    Zero is the average player. One that won or lost everything is left out of that average, since its rating has no
    firm value and would blur all the others.
    """
    with one_blas_thread():
        model = RatingModel(list(tables.items()), Prior(np.zeros(players), WIDE_PRIOR * np.eye(players), players - 1))
        average = model.average_weights()
        return [model.interval(np.eye(players)[player] - average) for player in range(players)]


def one_blas_thread() -> AbstractContextManager[object]:
    """On a busy machine, BLAS threads wait for each other far longer than these small systems take to solve."""
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limit


_thread_pools = cache(ThreadpoolController)


class RatingModel:
    def __init__(
        self, tables: Sequence[tuple[Sequence[int], Sequence[Sample]]], prior: Prior, copies: Sequence[int] = (1,)
    ) -> None:
        """Each table lists its players and their scores. A column stands for that number of `copies` of a player."""
        self._prior = prior
        self._players = players = len(prior.mean)
        self._offsets = np.log(copies)
        # Column by column, since NumPy is slow to sum over rows this short.
        self._seated = np.array([table for table, _ in tables], order="F")
        self._pairs = self._seated[:, :, None] * players + self._seated[:, None, :]
        self._deals = np.array([[scores[0].size] for _, scores in tables], dtype=float)
        self._wins = np.array([[sample.total for sample in scores] for _, scores in tables], order="F")
        squares = np.array([[sample.total_of_squares for sample in scores] for _, scores in tables])

        no_pull = np.zeros(players)
        self._dispersion = 1.0
        self._dispersion = self._measure_dispersion(self._maximise(prior.mean, no_pull), squares)
        self.best = self._maximise(prior.mean, no_pull)
        self.precision = self._curvature(self.best)
        self.covariance = np.linalg.inv(self.precision)

    def average_weights(self) -> Vector:
        wins = self._by_player(self._wins)
        firm = (wins > 0) & (wins < self._by_player(np.broadcast_to(self._deals, self._wins.shape)))
        weights = firm if firm.sum() >= 2 else np.ones(self._players)
        return np.asarray(weights / weights.sum(), dtype=float)

    def interval(self, contrast: Vector) -> Interval:
        """For a weighted sum of the ratings."""
        error = float(np.sqrt(contrast @ self.covariance @ contrast))
        low, high = (self._bound(contrast * side / error) for side in (-1, 1))
        return Interval(*(ELO_PER_LOGIT * float(contrast @ ratings) for ratings in (self.best, low, high)))

    def _bound(self, direction: Vector) -> Vector:
        """Pull the ratings one way until they are as unlikely as the confidence allows."""
        ratings, floor = self.best, self._log_likelihood(self.best) - Z**2 / 2

        def slack(pull: float) -> float:
            nonlocal ratings
            ratings = self._maximise(ratings, pull * direction)
            return self._log_likelihood(ratings) - floor

        weak, strong = 0.0, 1.25 * Z
        while slack(strong) > 0:
            weak, strong = strong, 2 * strong
        return self._maximise(ratings, brentq(slack, weak, strong, xtol=1e-3) * direction)

    def _measure_dispersion(self, ratings: Vector, squares: Vector) -> float:
        """The noise of a deal's scores over that of one game's. A few single games are mixed in, as for a score."""
        chances = np.exp(self._log_chances(ratings))
        observed = (squares - 2 * chances * self._wins + self._deals * chances**2).sum()
        expected = (self._deals * chances * (1 - chances)).sum()
        observations = self._deals.sum() * (self._seated.shape[1] - 1)
        unbiased = observed * observations / max(observations - self._prior.unknowns, 1)
        return min(float((unbiased + Z**2 / 2) / (expected + Z**2 / 2)), 1.0)

    def _maximise(self, ratings: Vector, pull: Vector) -> Vector:
        """Newton's method on the log-likelihood plus `pull @ ratings`, which is concave."""
        for _ in range(_MAX_STEPS):
            step = np.linalg.solve(self._curvature(ratings), self._gradient(ratings) + pull)
            step /= max(np.abs(step).max() / _LONGEST_STEP, 1)
            height = self._log_likelihood(ratings)
            while np.abs(step).max() > _TOLERANCE and self._log_likelihood(ratings + step) + pull @ step < height:
                step /= 2
            ratings = ratings + step
            if np.abs(step).max() <= np.sqrt(_TOLERANCE):
                break
        return ratings

    def _log_chances(self, ratings: Vector) -> Vector:
        """By table and column. SciPy's `log_softmax` spends most of its time on checks, at these sizes."""
        strengths = ratings[self._seated] + self._offsets
        return np.asarray(strengths - np.log(np.exp(strengths).sum(axis=1, keepdims=True)), dtype=float)

    def _log_likelihood(self, ratings: Vector) -> float:
        fit = (self._wins * self._log_chances(ratings)).sum()
        shift = ratings - self._prior.mean
        return float(fit / self._dispersion - shift @ self._prior.precision @ shift / 2)

    def _gradient(self, ratings: Vector) -> Vector:
        surprise = self._wins - self._deals * np.exp(self._log_chances(ratings))
        return self._by_player(surprise) / self._dispersion - self._prior.precision @ (ratings - self._prior.mean)

    def _curvature(self, ratings: Vector) -> Vector:
        chances = np.exp(self._log_chances(ratings))
        expected = self._deals * chances
        shared = np.bincount(
            self._pairs.ravel(), (expected[:, :, None] * chances[:, None, :]).ravel(), self._players**2
        )
        information = np.diag(self._by_player(expected)) - shared.reshape(self._players, self._players)
        return information / self._dispersion + self._prior.precision

    def _by_player(self, values: Vector) -> Vector:
        return np.asarray(np.bincount(self._seated.ravel(), values.ravel(), self._players), dtype=float)
