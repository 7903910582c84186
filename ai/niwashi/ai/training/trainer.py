"""The training loop: workers play batches with recent weights, and this process learns from each in turn."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import fmean
from time import monotonic
from typing import NamedTuple, TypeVar

from niwashi.ai.evaluation.calibration import write_calibrations
from niwashi.ai.net.weights import Weights
from niwashi.ai.training.folder import Milestone, Run, save_games, save_run
from niwashi.ai.training.forecasts import Forecasts, fit_calibration, forecast_game
from niwashi.ai.training.jobs import Batch, examine, play_batch, replay_batch
from niwashi.ai.training.model import Losses
from niwashi.engine import NiwashiError
from niwashi.engine.registry import find_game

_Result = TypeVar("_Result")

PEAK_RATE = 8e-4
_BATCH_GAMES = 128
_EXAM_GAMES = 600
_MILESTONES = 20
_LONGEST_STRETCH = 200 * _BATCH_GAMES  # between checkpoints
_LAST_RATE = 1.5e-5
_WARMING_GAMES = 3000
_MAX_LOSSES_OF_A_BATCH = 3
_CALIBRATION_BATCH = 25


class Plan(NamedTuple):
    games: int
    """In all."""
    decks: str | None = None
    iterations: int = 0
    rate: float = PEAK_RATE
    replay: Sequence[Path] = ()
    """Files of games to learn from, round and round, in place of new games."""


def train(
    run: Run, folder: Path, plan: Plan, executor: Executor, workers: int
) -> Iterator[tuple[int, Milestone | None]]:
    """Go on until the plan's games are played. After each batch, yield their count so far, and any milestone saved."""
    seed, started = int(run.identity["seed"]), monotonic() - (run.curve[-1].seconds if run.curve else 0)
    played = ordered = run.games
    losses: list[Losses] = []
    pending: deque[tuple[int, Callable[[], Batch], Future[Batch]]] = deque()
    while played < plan.games:
        # With a spare job in the queue, no worker waits for the learner.
        while ordered < plan.games and len(pending) < workers + (workers > 1):
            size = min(_BATCH_GAMES, plan.games - ordered)
            job = _job(run, plan, ordered, size, f"{seed}/{ordered}")
            pending.append((size, job, executor.submit(job)))
            ordered += size
        size, job, future = pending.popleft()
        batch = _collect(job, future, executor)
        if batch.file:
            save_games(folder, played, batch.file)
        played, run.calibration = played + size, ""
        losses.append(run.model.learn(batch, learning_rate(played, plan), (seed, played)))
        # The curve rises fastest at the start, so its points are closest there.
        stretch = min(plan.games / _MILESTONES, _LONGEST_STRETCH, run.games / 2 + 1000)
        if played < plan.games and played - run.games < stretch:
            yield played, None
            continue
        score, points = examine(run.model.weights(), plan.decks, _EXAM_GAMES)
        mean = Losses(*(fmean(loss) for loss in zip(*losses, strict=True)))
        run.curve.append(Milestone(played, monotonic() - started, score, points, mean.points, mean.policy, mean.value))
        save_run(folder, run)
        losses.clear()
        yield played, run.curve[-1]


def calibrate(run: Run, folder: Path, decks: str | None, games: int, executor: Executor, workers: int) -> Iterator[int]:
    """Play this many games for each number of seats, and save the fit with the weights. Yields each batch's size."""
    weights, calibrations = run.model.weights(), {}
    for players in calibrated_player_counts(run.model.game):
        seeds = [f"{run.identity['seed']}/forecasts/{players}/{index}" for index in range(games)]
        jobs = [
            partial(_forecast_games, weights, decks, players, seeds[first : first + _CALIBRATION_BATCH])
            for first in range(0, games, _CALIBRATION_BATCH)
        ]
        played: list[dict[str, Forecasts]] = []
        # An executor that runs jobs in this process would otherwise finish them all before the first yield.
        for first in range(0, len(jobs), workers):
            for job, future in [(job, executor.submit(job)) for job in jobs[first : first + workers]]:
                played += (batch := _collect(job, future, executor))
                yield len(batch)
        for kind in dict.fromkeys(kind for game in played for kind in game):
            calibrations[kind, players] = fit_calibration([game[kind] for game in played if kind in game])
    run.calibration = write_calibrations(calibrations)
    save_run(folder, run)


def calibrated_player_counts(game: str) -> list[int]:
    return [players for players in find_game(game).player_counts if players > 1]


def _forecast_games(weights: Weights, decks: str | None, players: int, seeds: list[str]) -> list[dict[str, Forecasts]]:
    return [forecast_game(weights, decks, players, seed) for seed in seeds]


def learning_rate(played: int, plan: Plan) -> float:
    """A short rise, then half a cosine down to the end of the run."""
    rate = _LAST_RATE + (plan.rate - _LAST_RATE) * (1 + math.cos(math.pi * played / plan.games)) / 2
    return rate * min(played / min(_WARMING_GAMES, plan.games / 4), 1)


def _job(run: Run, plan: Plan, first: int, games: int, seed: str) -> Callable[[], Batch]:
    if not plan.replay:
        return partial(play_batch, run.model.weights(), plan.decks, games, plan.iterations, seed)
    path = plan.replay[first // _BATCH_GAMES % len(plan.replay)]
    return partial(replay_batch, run.model.weights(), path.name, path.read_bytes(), games, seed)


def _collect(job: Callable[[], _Result], future: Future[_Result], executor: Executor) -> _Result:
    """A batch that is lost with its worker is played again with the same weights, so the run learns the same."""
    for losses in range(_MAX_LOSSES_OF_A_BATCH):
        with suppress(BrokenExecutor, CancelledError):
            return (executor.submit(job) if losses else future).result()
    raise NiwashiError(f"the workers were lost {_MAX_LOSSES_OF_A_BATCH} times during one batch of games")
