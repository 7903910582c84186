"""The training loop: workers play batches with recent weights, and this process learns from each in turn."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import fmean
from time import monotonic

from niwashi.ai.training.folder import Milestone, Run, save_run
from niwashi.ai.training.jobs import Batch, examine, play_batch
from niwashi.engine import NiwashiError

_BATCH_GAMES = 128
_EXAM_GAMES = 600
_MILESTONES = 20
_LONGEST_STRETCH = 400 * _BATCH_GAMES  # between checkpoints: about a minute
_PEAK_RATE = 8e-4
_LAST_RATE = 1.5e-5
_WARMING_GAMES = 3000
_MAX_LOSSES_OF_A_BATCH = 3


def train(
    run: Run, folder: Path, games: int, decks: str | None, executor: Executor, workers: int
) -> Iterator[tuple[int, Milestone | None]]:
    """Go on until the run has played `games`. After each batch, yield that count so far, and any milestone saved."""
    seed, started = int(run.identity["seed"]), monotonic() - (run.curve[-1].seconds if run.curve else 0)
    played = ordered = run.games
    losses: list[tuple[float, float]] = []
    pending: deque[tuple[Callable[[], Batch], Future[Batch]]] = deque()
    while played < games:
        # With a spare job in the queue, no worker waits for the learner.
        while ordered < games and len(pending) < workers + (workers > 1):
            size = min(_BATCH_GAMES, games - ordered)
            job = partial(play_batch, run.model.weights(), decks, size, f"{seed}/{ordered}")
            pending.append((job, executor.submit(job)))
            ordered += size
        batch = _collect(*pending.popleft(), executor)
        played += batch.games
        losses.append(run.model.learn(batch, learning_rate(played, games), (seed, played)))
        # The curve rises fastest at the start, so its points are closest there.
        if played < games and played - run.games < min(games / _MILESTONES, _LONGEST_STRETCH, run.games / 2 + 1000):
            yield played, None
            continue
        score, points = examine(run.model.weights(), decks, _EXAM_GAMES)
        points_loss, policy_loss = (fmean(loss) for loss in zip(*losses, strict=True))
        run.curve.append(Milestone(played, monotonic() - started, score, points, points_loss, policy_loss))
        save_run(folder, run)
        losses.clear()
        yield played, run.curve[-1]


def learning_rate(played: int, games: int) -> float:
    """A short rise, then half a cosine down to the end of the run."""
    rate = _LAST_RATE + (_PEAK_RATE - _LAST_RATE) * (1 + math.cos(math.pi * played / games)) / 2
    return rate * min(played / min(_WARMING_GAMES, games / 4), 1)


def _collect(job: Callable[[], Batch], future: Future[Batch], executor: Executor) -> Batch:
    """A batch that is lost with its worker is played again with the same weights, so the run learns the same."""
    for losses in range(_MAX_LOSSES_OF_A_BATCH):
        with suppress(BrokenExecutor, CancelledError):
            return (executor.submit(job) if losses else future).result()
    raise NiwashiError(f"the workers were lost {_MAX_LOSSES_OF_A_BATCH} times during one batch of games")
