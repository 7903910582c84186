"""What the arena itself costs in time and memory."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from time import perf_counter

from bench.scripts.arena.punctual import SECONDS
from bench.scripts.figures import Figure
from niwashi.clients import run_arena

Scaled = Callable[[int], int]

_PUNCTUAL = Path(__file__).with_name("punctual.py")
_BOTS = {"Python functions": f"{_PUNCTUAL}:play", "programs": f"cmd:'{sys.executable}' '{_PUNCTUAL}'"}


def scaling(scaled: Scaled) -> Iterator[Figure]:
    """The whole command, start-up included, on the same games of Takenoko at a fixed number of iterations."""
    games, player = scaled(400), "best:iterations=30"
    seconds = [_run_command(player, "takenoko", games, workers)[0] for workers in (1, 2)]
    yield Figure("one worker", games / seconds[0], "games/s")
    yield Figure("two workers, over one", seconds[0] / seconds[1], "x", at_least=1.7)


def overhead(scaled: Scaled) -> Iterator[Figure]:
    """The share of the workers' time in games of Takenoko that goes on anything but thinking, at 10 ms a decision."""
    results = run_arena(["best", "best"], time=SECONDS, games=scaled(16), seed=1, workers=2)
    thinking = sum(player.time for player in results.players)
    yield Figure("built-in players", 100 * (1 - thinking / results.timing.worker_seconds), "%", under=5)
    for kind, bot in _BOTS.items():
        # What the shortest run takes is the bots' start-up, which is paid once.
        (start_thinking, start_up), (thinking, seconds) = _time_bots(bot, 2, rounds=1), _time_bots(bot, scaled(8), 25)
        share = 1 - (thinking - start_thinking) / (seconds - start_up)
        yield Figure(f"{kind}, with their own reading and writing", 100 * share, "%", under=5)


def memory(scaled: Scaled) -> Iterator[Figure]:
    """The peak of the largest process, with `random` against `random` in The Gardens."""
    few, many = (_run_command("random", "gardens", scaled(games), workers=2)[1] for games in (10_000, 100_000))
    yield Figure(f"{scaled(10_000):,} games", few, "MB")
    yield Figure(f"{scaled(100_000):,} games", many, "MB")
    yield Figure("growth", 100 * (many / few - 1), "%", under=5)


def _time_bots(bot: str, games: int, rounds: int) -> tuple[float, float]:
    """The seconds of thinking, and the seconds in all, of a punctual bot's run against itself."""
    results = run_arena([bot, bot], time=SECONDS, games=games, seed=1, options={"max-rounds": rounds}, workers=1)
    return SECONDS * sum(player.decisions for player in results.players), results.timing.worker_seconds


def _run_command(player: str, game: str, games: int, workers: int) -> tuple[float, float]:
    """The seconds and the peak megabytes of a player's run against itself."""
    command = [sys.executable, "-m", "niwashi.clients.cli", "arena", player, player, "--game", game, "--seed", "1"]
    start = perf_counter()
    with subprocess.Popen([*command, f"--games={games}", f"--workers={workers}"], stdout=subprocess.DEVNULL) as run:
        _, status, usage = os.wait4(run.pid, 0)
    if status:
        raise SystemExit("the arena failed")
    return perf_counter() - start, usage.ru_maxrss / 1000
