"""A whole run: schedule, play, count, and stop."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from niwashi.bench.config import Entrant, Plan, make_plan
from niwashi.bench.play.dispatch import Dispatcher
from niwashi.bench.play.idle_players import IDLE_PLAYERS
from niwashi.bench.play.schedule import planned_games, schedule
from niwashi.bench.results import Progress, Results, Standing, Timing
from niwashi.bench.stats.tally import Tally
from niwashi.bench.storage.folder import Store
from niwashi.engine import NiwashiError
from niwashi.engine.reading.words import printable

_PROGRESS_SECONDS = 0.1


def play_plan(
    plan: Plan,
    executor: Executor,
    workers: int,
    out: Path | None = None,
    on_progress: Callable[[Progress], object] | None = None,
) -> Results:
    """Play the games of a plan that the folder `out` doesn't hold yet, and return what all of them show.

    If a player never makes a move, the run starts again without it. Raises NiwashiError if it can't do without.
    """
    start = next_report = perf_counter()
    tally, total = Tally(plan), planned_games(plan)
    with ExitStack() as cleanup:
        cleanup.callback(IDLE_PLAYERS.close)
        store = cleanup.enter_context(Store(out, plan)) if out else None
        dispatcher = Dispatcher(plan, executor, workers, store)
        meetings = schedule(plan, store.tables if store else {})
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
    results = play_plan(_without(plan, absent), executor, workers, out, on_progress)
    others = iter(results.players)
    players = [
        replace(absent[entrant], label=label) if entrant in absent else next(others)
        for entrant, label in zip(plan.entrants, plan.labels, strict=True)
    ]
    return replace(results, players=(*players, *others))


def _without(plan: Plan, absent: Mapping[Entrant, Standing]) -> Plan:
    rest = [entrant for entrant in plan.entrants if entrant not in absent]
    if plan.sprt or (plan.gauntlet and plan.entrants[0] in absent) or len(rest) < min(plan.terms.seats, 2):
        reasons = [f"{each.name} never made a move: {each.first_forfeit}" for each in absent.values()]
        raise NiwashiError("\n  ".join(["there is no result", *map(printable, reasons)]))
    return make_plan(rest, plan.terms, plan.create_player, plan.games, plan.gauntlet)
