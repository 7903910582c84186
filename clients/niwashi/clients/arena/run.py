"""The arena, wired to its workers and to users' bots."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path

from niwashi.bench import Entrant, Progress, Results, Sprt, Terms
from niwashi.bench.arena import play_run
from niwashi.bench.bots.python import BotFunction, name_of
from niwashi.bench.bots.sandbox import Sandbox
from niwashi.bench.config import DEFAULT_GRACE, DEFAULT_TIME, make_config
from niwashi.bench.reports import to_csv, to_html, to_json
from niwashi.bench.storage.folder import stored_terms
from niwashi.bench.workers.executors import open_workers
from niwashi.clients.arena.players import create_player
from niwashi.engine import NiwashiError, Position
from niwashi.engine.storage.files import replace_file

DEFAULT_GAMES = 100
DEFAULT_SPRT_CAP = 2000


def run_arena(
    players: Iterable[str | Entrant | BotFunction],
    game: str = "takenoko",
    *,
    games: int | None = None,
    seats: int = 2,
    seed: int | None = None,
    time: float = DEFAULT_TIME,
    grace: float = DEFAULT_GRACE,
    options: Mapping[str, object] | None = None,
    decks: str | None = None,
    gauntlet: bool = False,
    sprt: Sprt | None = None,
    trust_bots: bool = False,
    hide: Iterable[str | PathLike[str]] = (),
    out: str | PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[Progress], object] | None = None,
) -> Results:
    """What `niwashi arena` does, with its flags as arguments. Times are in seconds; `decks` is a deck file's text.

    `hide` names files that a sandboxed bot must not see, besides `out`.
    Workers are spawned, so a script that uses more than one calls this under `if __name__ == "__main__":`.
    """
    if isinstance(players, str):
        raise NiwashiError('the players are given as a list, such as ["best", "greedy"]')
    folder = None if out is None else Path(out)
    table_options = Position.start(game, seats, options, decks).options
    terms = Terms(game, seats, time=time, grace=grace, options=table_options, decks=decks)
    terms = seeded(terms, seed, folder)
    if games is None:
        games = DEFAULT_SPRT_CAP if sprt else DEFAULT_GAMES
    sandbox = None if trust_bots else Sandbox(tuple(Path(path).absolute() for path in (out, *hide) if path is not None))
    config = make_config(list(map(entrant_of, players)), terms, create_player, games, gauntlet, sprt, sandbox)
    with open_workers(workers, scheduler) as (executor, size):
        results = play_run(config, executor, size, folder, on_progress)
    if folder:
        replace_file(folder / "results.json", json.dumps(to_json(results), indent=2, allow_nan=False) + "\n")
        replace_file(folder / "results.csv", to_csv(results))
        replace_file(folder / "report.html", to_html(results))
    return results


def seeded(terms: Terms, seed: int | None, folder: Path | None) -> Terms:
    """With this seed, or else that of the run in the folder, or else their own."""
    if seed is None and folder and (stored := stored_terms(folder)):
        seed = stored.seed
    return terms if seed is None else replace(terms, seed=seed)


def entrant_of(player: str | Entrant | BotFunction) -> Entrant:
    if isinstance(player, Entrant):
        return player
    if isinstance(player, str):
        return Entrant(player, player)
    return Entrant(name_of(player).rpartition(":")[2], name_of(player))
