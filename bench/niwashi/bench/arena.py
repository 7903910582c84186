"""A whole run: schedule, play, count, and stop."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from niwashi.bench.config import Entrant, RunConfig, make_config
from niwashi.bench.play.dispatch import Dispatcher
from niwashi.bench.play.idle_players import IDLE_PLAYERS
from niwashi.bench.play.schedule import planned_games, schedule
from niwashi.bench.results import Progress, Results, Standing, Timing
from niwashi.bench.stats.tally import Tally
from niwashi.bench.storage.folder import RunFolder
from niwashi.engine import NiwashiError
from niwashi.engine.reading.words import printable

_PROGRESS_SECONDS = 0.1


def play_run(
    config: RunConfig,
    executor: Executor,
    workers: int,
    out: Path | None = None,
    on_progress: Callable[[Progress], object] | None = None,
) -> Results:
    """Play the games that the folder `out` doesn't hold yet, and return what all of them show.

    If a player never makes a move, the run starts again without it. Raises NiwashiError if it can't do without.
    """
    start = next_report = perf_counter()
    tally, total = Tally(config), planned_games(config)
    with ExitStack() as cleanup:
        cleanup.callback(IDLE_PLAYERS.close)
        store = cleanup.enter_context(RunFolder(out, config).open()) if out else None
        dispatcher = Dispatcher(config, executor, workers, store)
        meetings = schedule(config, store.tables if store else {})
        for meeting, games in cleanup.enter_context(closing(dispatcher.results(meetings))):
            tally.add(meeting, games)
            if tally.should_stop:
                break
            if on_progress and perf_counter() >= next_report:
                on_progress(tally.progress(total))
                next_report = perf_counter() + _PROGRESS_SECONDS
        if (absent := tally.absent()) and store:
            store.roll_back()
    if not absent:
        timing = Timing(dispatcher.games_played, perf_counter() - start, dispatcher.seconds_played, workers)
        return tally.results(timing)
    results = play_run(_without(config, absent), executor, workers, out, on_progress)
    others = iter(results.players)
    players = [
        replace(absent[entrant], label=label) if entrant in absent else next(others)
        for entrant, label in zip(config.entrants, config.labels, strict=True)
    ]
    return replace(results, players=(*players, *others))


def _without(config: RunConfig, absent: Mapping[Entrant, Standing]) -> RunConfig:
    rest = [entrant for entrant in config.entrants if entrant not in absent]
    if config.sprt or (config.gauntlet and config.entrants[0] in absent) or len(rest) < min(config.terms.seats, 2):
        raise no_result(absent)
    return make_config(rest, config.terms, config.create_player, config.games, config.gauntlet, None, config.sandbox)


def no_result(absent: Mapping[Entrant, Standing]) -> NiwashiError:
    reasons = [f"{each.name} never made a move: {each.first_forfeit}" for each in absent.values()]
    return NiwashiError("\n  ".join(["there is no result", *map(printable, reasons)]))
