"""Deals whose true mean score is known."""

import numpy as np

from niwashi.bench.stats.intervals import Sample


def deal_scores(rng, mean, deals, luck=0.0, seats=2):
    """A player's share of the wins on each deal. `luck` is the share of deals that one seat wins, whoever is in it."""
    by_skill = rng.binomial(seats, (mean - luck / seats) / (1 - luck), deals) / seats
    return np.where(rng.random(deals) < luck, 1 / seats, by_skill)


def sample_of(observations):
    observations = np.asarray(observations, dtype=float)
    return Sample(len(observations), float(observations.sum()), float(observations @ observations))


def covers(interval, truth):
    return interval.low <= truth <= interval.high
