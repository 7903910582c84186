"""Measures the shipped ratings, and prints them.

It forgets the results of each player whose play has changed, and spends its time where the doubt is largest. The files
are saved as it goes, so it can be stopped, and another run adds to them.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait

from bench.scripts.ratings.files import LadderFile
from bench.scripts.ratings.fingerprints import BASELINES, PLAYERS
from bench.scripts.ratings.planning import Planner
from niwashi.bench.rating.ladder import Ladder
from niwashi.bench.reports.summary import rating_cells
from niwashi.bench.stats.intervals import Sample
from niwashi.bench.stats.ratings import one_blas_thread
from niwashi.bench.workers.executors import Workers, open_workers
from niwashi.clients.cli.arguments import add_workers, integer
from niwashi.clients.cli.output import table
from niwashi.engine.registry import GAME_NAMES


def measure(planners: Sequence[Planner], seconds: float, workers: Workers) -> None:
    """Each planner has one duel under way at most, since the result decides its next."""
    running: dict[Future[tuple[Sample, float]], Planner] = {}
    while True:
        idle = [each for each in planners if each not in running.values() and (seconds > 0 or not each.is_complete)]
        for planner in sorted(idle, key=lambda each: -each.worth)[: workers.size - len(running)]:
            running[workers.executor.submit(planner.duel)] = planner
        if not running:
            return
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            scores, spent = future.result()
            running.pop(future).add(scores)
            seconds -= spent


def show(file: LadderFile) -> None:
    ladders = {seats: Ladder(PLAYERS, seats, duels) for seats, duels in file.duels.items() if duels}
    games = [f"{sum(each.size for each in file.duels[seats].values()) * max(seats, 2):,}" for seats in ladders]
    rows = [
        [player, *("{} ({})".format(*rating_cells(ladder.interval(player))) for ladder in ladders.values())]
        for player in PLAYERS
    ]
    print(table([[f"{file.game}, seats", *map(str, ladders)], *rows, ["games", *games]], "<" + ">" * len(ladders)))


def main() -> None:
    parser = ArgumentParser("python -m bench.scripts.ratings", description=__doc__)
    parser.add_argument(
        "--minutes", type=float, default=12, help="of processor time in all, %(default)s; each player gets a first duel"
    )
    parser.add_argument("--game", choices=GAME_NAMES, action="append", help="repeatable; by default all")
    parser.add_argument("--seats", type=integer(1, 4), action="append", help="repeatable; by default all")
    parser.add_argument("--baselines", action="store_true", help="leave the levels out")
    add_workers(parser)
    arguments = parser.parse_args()
    files = [LadderFile(game) for game in arguments.game or GAME_NAMES]
    for file in files:
        print(f"{file.game}: changed or new: {', '.join(file.changed) or 'none'}", file=sys.stderr)
    with one_blas_thread(), open_workers(arguments.workers, arguments.scheduler) as workers:
        planners = [
            Planner(file, seats, BASELINES if arguments.baselines else PLAYERS)
            for file in files
            for seats in file.duels
            if seats in (arguments.seats or file.duels)
        ]
        measure(planners, 60 * arguments.minutes, workers)
        for file in files:
            show(file)


if __name__ == "__main__":
    main()
