"""Rating one bot against the shipped ladder."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from niwashi.bench import Entrant, Rating, RatingProgress, Terms
from niwashi.bench.bots.python import BotFunction
from niwashi.bench.config import DEFAULT_GRACE, DEFAULT_TIME, check_games
from niwashi.bench.rating.ladder import required_ladder
from niwashi.bench.rating.search import DEFAULT_MAX_GAMES, find_rating
from niwashi.bench.reports.rating import write_reports
from niwashi.bench.stats.ratings import one_blas_thread
from niwashi.bench.workers.executors import open_workers
from niwashi.clients.arena.players import create_player
from niwashi.clients.arena.run import entrant_of, seeded
from niwashi.engine import NiwashiError

DEFAULT_PRECISION = 50
MAX_PRECISION = 1000


def rate_bot(
    bot: str | Entrant | BotFunction,
    game: str = "takenoko",
    *,
    seats: int = 2,
    precision: float = DEFAULT_PRECISION,
    games: int = DEFAULT_MAX_GAMES,
    seed: int | None = None,
    time: float = DEFAULT_TIME,
    grace: float = DEFAULT_GRACE,
    out: str | PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[RatingProgress], object] | None = None,
) -> Rating:
    """What `niwashi rate` does, with its flags as arguments. `games` is the most that are played."""
    if not 1 <= precision <= MAX_PRECISION:
        raise NiwashiError(f"the precision is from 1 to {MAX_PRECISION:,} rating points")
    check_games(games)
    folder = None if out is None else Path(out)
    terms = seeded(Terms(game, seats, time=time, grace=grace), seed, folder)
    ladder = required_ladder(terms)
    with one_blas_thread(), open_workers(workers, scheduler) as running:
        rating = find_rating(
            entrant_of(bot),
            terms,
            ladder,
            create_player,
            running,
            precision=precision,
            max_games=games,
            out=folder,
            on_progress=on_progress,
        )
    if folder:
        write_reports(rating, folder)
    return rating
