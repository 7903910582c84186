"""A whole run: schedule, play, count, and stop."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from pathlib import Path
from time import perf_counter

from niwashi.bench.dispatch import Dispatcher
from niwashi.bench.idle_players import IDLE_PLAYERS
from niwashi.bench.plan import Plan
from niwashi.bench.results import Progress, Results, Timing
from niwashi.bench.schedule import planned_games, schedule
from niwashi.bench.store import Store
from niwashi.bench.tally import Tally

_PROGRESS_SECONDS = 0.1


def play_plan(
    plan: Plan,
    executor: Executor,
    workers: int,
    out: Path | None = None,
    on_progress: Callable[[Progress], object] | None = None,
) -> Results:
    """Play the games of a plan that the folder `out` doesn't hold yet, and return what all of them show."""
    start = next_report = perf_counter()
    tally, total = Tally(plan), planned_games(plan)
    with ExitStack() as cleanup:
        cleanup.callback(IDLE_PLAYERS.close)
        store = cleanup.enter_context(Store(out, plan)) if out else None
        dispatcher = Dispatcher(plan, executor, workers, store)
        meetings = schedule(plan, store.tables if store else {})
        for meeting, games in cleanup.enter_context(closing(dispatcher.results(meetings))):
            tally.add(meeting, games)
            if tally.is_decided:
                break
            if on_progress and perf_counter() >= next_report:
                on_progress(tally.progress(total))
                next_report = perf_counter() + _PROGRESS_SECONDS
    return tally.results(Timing(dispatcher.games_played, perf_counter() - start, dispatcher.seconds_played, workers))
