"""The Elo of each level over the one below, in paired games on fresh seeds."""

from argparse import ArgumentParser
from itertools import pairwise

from niwashi.ai import LEVELS
from niwashi.clients import run_arena
from niwashi.clients.cli.arguments import add_workers, integer


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="takenoko")
    parser.add_argument("--seats", type=integer(2, 4), default=2)
    parser.add_argument("--games", type=integer(2), default=1000, help="for each step")
    parser.add_argument("--levels", type=integer(LEVELS[0], LEVELS[-1]), nargs="+", default=list(LEVELS))
    add_workers(parser)
    arguments = parser.parse_args()
    for lower, higher in pairwise(arguments.levels):
        results = run_arena(
            [f"level-{higher}", f"level-{lower}"],
            arguments.game,
            games=arguments.games,
            seats=arguments.seats,
            workers=arguments.workers,
            scheduler=arguments.scheduler,
        )
        standing = results.players[0]
        assert standing.elo is not None
        print(
            f"level {higher:>2} over {lower}: {standing.elo.value:+4.0f} Elo ({standing.elo.low:+.0f} to "
            f"{standing.elo.high:+.0f}), {1000 * standing.time_per_decision:.2f} ms a decision",
            flush=True,
        )


if __name__ == "__main__":
    main()
