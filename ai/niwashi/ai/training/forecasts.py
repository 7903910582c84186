"""Fitting a net's calibration: it plays itself with the real search, and its forecasts are held against the results."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from niwashi.ai.advisor import best_move, estimate
from niwashi.ai.evaluation.calibration import LIMITS, Calibration, doublings, write_calibrations
from niwashi.ai.net.weights import Weights, network_of, parameters_of
from niwashi.ai.registry import find_game_ai
from niwashi.engine import Dealer, Position
from niwashi.engine.position import timeline_of

# Each game draws one. Most are cheap, and a few show what a longer search changes.
_ITERATIONS = (16,) * 8 + (64,) * 3 + (256,)
_ESTIMATED_SHARE = 0.15
_DOUBT = Calibration(power=0.12, optimism=0.3, sharpening=0.04)
"""How far each number is expected to be from no correction, before any game is seen."""
_LEAST_SHARE = 1e-6
_EVIDENCE = 3  # the squared misses curve about a third as much as a log-likelihood, which `_DOUBT` is weighed against


class Forecasts(NamedTuple):
    """A row for each forecast, and a column for each seat."""

    stated: NDArray[np.float64]
    is_mover: NDArray[np.float64]
    doublings: NDArray[np.float64]
    won: NDArray[np.float64]
    """The shares of the win that came, scaled so that all the rows of a game add up to 1."""


def forecast_game(weights: Weights, decks: str | None, players: int, seed: str) -> dict[str, Forecasts]:
    """One game's uncorrected forecasts, by the kind of `Calibrations`."""
    game_ai = find_game_ai(weights.game)
    kinds = ["search", "estimate"] + ["ending"] * game_ai.parameters.to_chance
    unchanged = write_calibrations({(kind, players): Calibration() for kind in kinds})
    plain = Weights(weights.game, network_of(weights).shape, parameters_of(weights), calibration=unchanged)
    chooser = random.Random(seed)
    dealer, iterations = Dealer(chooser.getrandbits(60)), chooser.choice(_ITERATIONS)
    position = Position.start(weights.game, players, decks=decks).deal(dealer)
    rows: dict[str, list[tuple[Sequence[float], int, int]]] = {kind: [] for kind in kinds}
    while mover := position.to_move:
        advice = best_move(position, iterations=iterations, seed=chooser.getrandbits(64), evaluator=plain)
        if not game_ai.solver.applies(timeline_of(position.view(mover)).state):
            rows["search"].append((advice.win_probabilities, mover, advice.iterations))
            if not rows["estimate"] or chooser.random() < _ESTIMATED_SHARE:
                wins = estimate(position, worlds=1, evaluator=plain, plays_on=True).win_probabilities
                rows["estimate"].append((wins, 0, 1))
        elif "ending" in rows and advice.candidates[0].win_probability_error:  # a proved share has none
            rows["ending"].append((advice.win_probabilities, mover, advice.iterations))
        position = position.play(advice.move).deal(dealer)
    seats = np.arange(1, players + 1)
    won = np.isin(seats, position.winners) / len(position.winners)
    return {
        kind: Forecasts(
            np.array([wins for wins, _, _ in own]),
            np.array([seats == mover for _, mover, _ in own], float),
            np.array([[doublings(count)] for _, _, count in own]),
            np.tile(won / len(own), (len(own), 1)),
        )
        for kind, own in rows.items()
        if own
    }


def fit_calibration(games: Sequence[Forecasts]) -> Calibration:
    """By least squares, as a short search states a few shares as 0, and those would dominate a likelihood.

    A game counts as one result, however many forecasts it had.
    """
    from scipy.optimize import minimize  # workers never need it, and it is slow to import
    from scipy.special import softmax

    stated, is_mover, doubled, won = (np.concatenate(column) for column in zip(*games, strict=True))
    logarithms, weight = np.log(np.maximum(stated, _LEAST_SHARE)), won.sum(axis=1, keepdims=True)

    def loss(numbers: NDArray[np.float64]) -> float:
        power, optimism, sharpening = numbers
        logits = (power + sharpening * doubled) * logarithms - optimism * is_mover
        surprise = (((numbers - Calibration()) / _DOUBT) ** 2).sum() / 2
        return float(surprise + _EVIDENCE * (weight * (softmax(logits, axis=1) - won / weight) ** 2).sum())

    best = minimize(loss, np.array(Calibration(), float), bounds=[LIMITS[name] for name in Calibration._fields])
    return Calibration(*(round(number, 3) for number in best.x.tolist()))
