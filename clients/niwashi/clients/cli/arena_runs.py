"""What `arena` and `rate` show while they run, and after."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tqdm import tqdm

from niwashi.bench import Terms, Timing
from niwashi.clients.cli.output import warn
from niwashi.engine.reading.words import counted


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int, str], None]]:
    """Gives a function of the games played, their total and the estimate. A log gets the bar only now and then."""
    pause = 0.2 if sys.stderr.isatty() else 15
    layout = "{percentage:3.0f}%|{bar}| {n_fmt}/{total_fmt} [{elapsed}<{remaining}{postfix}]"
    with tqdm(bar_format=layout, delay=pause, mininterval=pause, miniters=1, leave=False, dynamic_ncols=True) as bar:

        def show(games: int, total: int, estimate: str) -> None:
            bar.total = total
            bar.set_postfix_str(estimate, refresh=False)
            bar.update(games - bar.n)

        yield show


@contextmanager
def telling_how_to_resume(out: Path | None) -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, OSError):
        if out and (out / "games.jsonl").exists():
            warn(f"The finished games are in {out}; the same command resumes.")
        raise


def played_line(terms: Terms, timing: Timing) -> str:
    games, workers = counted(timing.games, "game"), counted(timing.workers, "worker")
    return f"Seed {terms.seed}. Played {games} in {timing.seconds:.1f}s on {workers}."
