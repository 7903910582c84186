"""Rates players that aren't on the ladder many times, and counts the intervals that cover a long run's figure."""

import statistics
from argparse import ArgumentParser
from functools import partial

from niwashi.ai.players.player import Player
from niwashi.bench import Entrant, Terms
from niwashi.bench.bots.sandbox import Sandbox
from niwashi.bench.rating.ladder import shipped_ladder
from niwashi.bench.rating.mixed import MixedPlayer
from niwashi.bench.rating.search import find_rating
from niwashi.bench.reports.rating import verdict
from niwashi.bench.workers.executors import open_workers
from niwashi.clients.arena.players import create_player
from niwashi.clients.cli.arguments import add_workers, integer
from niwashi.engine.registry import GAME_NAMES

PLAYERS = ("mixed-95", "mixed-88", "mixed-70", "mixed-50")


def create_known_player(name: str, terms: Terms, sandbox: Sandbox | None = None) -> Player:
    kind, _, percent = name.partition("-")
    return MixedPlayer(int(percent)) if kind == "mixed" else create_player(name, terms)


def main() -> None:
    parser = ArgumentParser("python -m bench.scripts.ratings.coverage", description=__doc__)
    parser.add_argument("players", nargs="*", default=PLAYERS, help="mixed-N makes N%% of its moves as greedy")
    parser.add_argument("--game", choices=GAME_NAMES, default="gardens")
    parser.add_argument("--ratings", type=integer(1), default=10, help="for each player, to ±50")
    parser.add_argument("--long", type=integer(1), default=2000, help="the games of the long run")
    add_workers(parser)
    arguments = parser.parse_args()
    ladder, covered, games, margins = shipped_ladder(arguments.game, 2), 0, [], []
    with open_workers(arguments.workers, arguments.scheduler) as workers:
        rate = partial(find_rating, ladder=ladder, create_player=create_known_player, workers=workers)
        for name in arguments.players:
            bot = Entrant(name, name)
            truth = rate(bot, Terms(arguments.game), precision=1, max_games=arguments.long)
            ratings = [rate(bot, Terms(arguments.game), precision=50) for _ in range(arguments.ratings)]
            covered += (hits := sum(each.low <= truth.rating <= each.high for each in ratings))
            games += (counts := [each.games for each in ratings])
            margins += [(each.high - each.low) / 2 for each in ratings]
            print(f"{name}: {verdict(truth)}; {hits} cover it, after {min(counts)} to {max(counts)} games", flush=True)
    print(
        f"{covered} of {len(games)} cover. Games: median {statistics.median(games):.0f}, most {max(games)}. "
        f"The widest is ±{max(margins):.0f}."
    )


if __name__ == "__main__":
    main()
