"""From a search's standings to candidates whose figures agree with their order."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from niwashi.ai.advice import Advice, Candidate
from niwashi.engine import Move

NOISE_IN_ERRORS = 2
"""A gap within so many standard errors may be chance."""
_NEAR = 0.02


def candidates_of(
    game: str,
    standings: Sequence[tuple[int, int, float, float]],
    errors: Mapping[int, tuple[float, float]],
    corrected: Callable[[float], float],
    is_solo: bool,
) -> tuple[Candidate, ...]:
    """`standings` and `errors` are a searcher's. `corrected` calibrates a win probability."""
    moves, visits, wins, points = zip(*standings, strict=True)
    figures = _descending(points if is_solo else wins, visits)
    stretch = error_stretch(corrected, wins[0])
    candidates, is_equal = [], True
    for move, count, figure, win, score in zip(moves, visits, figures, wins, points, strict=True):
        error, gap_error = errors[move]
        # A move that was hardly tried has a wide error, and still isn't equal if it ranks below a worse one.
        is_equal = is_equal and figures[0] - figure <= NOISE_IN_ERRORS * gap_error
        win, score = (win, figure) if is_solo else (figure, score)
        candidates.append(Candidate(Move(game, move), count, corrected(win), score, stretch * error, is_equal))
    return tuple(candidates)


def error_stretch(corrected: Callable[[float], float], win: float) -> float:
    """A calibration stretches an error as it does the figures nearby."""
    low, high = max(win - _NEAR, 0), min(win + _NEAR, 1)
    return (corrected(high) - corrected(low)) / (high - low)


def with_exact_ties(advice: Advice) -> Advice:
    """Exact figures have no noise, so only the same figure is equal."""
    is_solo = len(advice.win_probabilities) == 1
    figures = [each.expected_points if is_solo else each.win_probability for each in advice.candidates]
    pairs = zip(advice.candidates, figures, strict=True)
    return replace(advice, candidates=tuple(replace(each, is_equal=figures[0] - own < 1e-6) for each, own in pairs))


def _descending(means: Sequence[float], visits: Sequence[int]) -> list[float]:
    """The nearest figures, weighted by visits, that never rise: an isotonic fit. The first stays as it is.

    The order also weighs the priors, so it knows more than the mean of a move that had a few lucky results.
    """
    pools: list[tuple[float, int, int]] = []
    for mean, weight in zip(means[1:], visits[1:], strict=True):
        size = 1
        while pools and pools[-1][0] < mean:
            above, its_weight, its_size = pools.pop()
            mean = (mean * weight + above * its_weight) / (weight + its_weight)
            weight, size = weight + its_weight, size + its_size
        pools.append((mean, weight, size))
    return [means[0], *[min(mean, means[0]) for mean, _, size in pools for _ in range(size)]]
