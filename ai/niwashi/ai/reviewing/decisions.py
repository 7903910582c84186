"""Judging one decision, from its seat's view alone."""

from dataclasses import replace
from random import Random
from typing import TypedDict

from niwashi.ai.advice import Comparison
from niwashi.ai.advisor import best_move, compare_moves, explain_moves
from niwashi.ai.evaluation.choice import EvaluatorChoice
from niwashi.ai.explaining.figures import NOISE_IN_ERRORS
from niwashi.ai.registry import find_game_ai
from niwashi.ai.reviewing.findings import Judgement, Mark
from niwashi.ai.search.budget import MAX_ITERATIONS
from niwashi.ai.search.stop import StopFlag
from niwashi.engine import Move, Position

# The least loss, beyond the noise, of each mark: in win probability, and in points for a game of one player.
_THRESHOLDS: tuple[tuple[Mark, float, float], ...] = (("very bad", 0.16, 4), ("bad", 0.08, 2), ("doubtful", 0.04, 1))
_SEARCH_SHARE = 0.4
_CONFIRMING_EFFORT = 3
_LEAST_ITERATIONS = 16
_PLANNING_SHARE, _MOST_PLANNING_ITERATIONS = 4, 300


class SearchOptions(TypedDict):
    evaluator: EvaluatorChoice
    memory: int
    stop: StopFlag | None


def judge_move(
    view: Position, played: Move, seconds: float, iterations: int | None, seeds: Random, options: SearchOptions
) -> Judgement:
    """The search only names the rival move: having picked the luckiest of many, it overrates it."""

    def compare(effort: int) -> Comparison:
        return compare_moves(view, advice.move, played, iterations=effort, seed=seeds.getrandbits(63), **options)

    def judged(comparison: Comparison) -> Judgement:
        judgement = _judgement(comparison, view.players)
        if judgement.best_move == played:
            return judgement
        moves = comparison.first, replace(comparison.second, is_equal=_is_noise(comparison, view.players))
        effort = min((iterations or advice.iterations) // _PLANNING_SHARE, _MOST_PLANNING_ITERATIONS) + len(moves)
        better, worse = explain_moves(
            view, moves, is_exact=comparison.is_exact, iterations=effort, seed=seeds.getrandbits(63), **options
        )
        # The played move need not be the next best, and its own reasons compare the two.
        reasons = tuple(reason for reason in better.reasons if reason.move is None)
        return replace(judgement, turn=better.turn, reasons=reasons, played_reasons=worse.reasons)

    time = None if iterations else seconds * _SEARCH_SHARE
    # A proof of the win alone would name any winning move, and cut short the search that sets the comparison's effort.
    parameters = replace(find_game_ai(view.game).parameters, wins_first=False)
    seed = seeds.getrandbits(63)
    advice = best_move(view, time=time, iterations=iterations, seed=seed, _parameters=parameters, **options)
    if advice.move == played:
        return Judgement(played)
    if advice.is_exact and (solved := [each for each in advice.candidates if each.move == played]):
        return judged(Comparison(advice.candidates[0], solved[0], 0.0, 0.0, is_exact=True))
    effort = max((iterations or advice.iterations) // 2, _LEAST_ITERATIONS)
    comparison = compare(effort)
    if _mark(comparison, view.players, noise_in_errors=0):
        comparison = compare(min(effort * _CONFIRMING_EFFORT, MAX_ITERATIONS))
    return judged(comparison)


def _judgement(comparison: Comparison, players: int) -> Judgement:
    loss, points_loss = _losses(comparison)
    if loss < 0 or (loss == 0 and points_loss <= 0):
        return Judgement(comparison.second.move, loss_error=comparison.win_probability_error)
    mark = _mark(comparison, players, NOISE_IN_ERRORS)
    return Judgement(comparison.first.move, loss, comparison.win_probability_error, points_loss, mark)


def _mark(comparison: Comparison, players: int, noise_in_errors: float) -> Mark | None:
    loss, points_loss = _losses(comparison)
    if players == 1:
        sure_points = points_loss - noise_in_errors * comparison.points_error
        return next((mark for mark, _, points in _THRESHOLDS if sure_points >= points), None)
    sure_loss = loss - noise_in_errors * comparison.win_probability_error
    return next((mark for mark, least, _ in _THRESHOLDS if sure_loss >= least), None)


def _is_noise(comparison: Comparison, players: int) -> bool:
    loss, points_loss = _losses(comparison)
    if players == 1:
        return points_loss <= NOISE_IN_ERRORS * comparison.points_error
    return loss <= NOISE_IN_ERRORS * comparison.win_probability_error


def _losses(comparison: Comparison) -> tuple[float, float]:
    rival, played = comparison.first, comparison.second
    return rival.win_probability - played.win_probability, rival.expected_points - played.expected_points
