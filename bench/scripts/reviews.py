"""How often a default review marks the moves of `best`, how many planted blunders it finds, and how long it takes."""

import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from bench.scripts.figures import Figure, report
from niwashi.ai import review
from niwashi.engine import Position, list_games
from tests.ai.reviewing.games import ending_in_a_blunder, played_by_best

PLANTED_LOSS = 0.15
PLANTING_ITERATIONS = 300


def good_play(opening: Position, arguments: Namespace) -> Iterator[Figure]:
    marked = decisions = 0
    longest = 0.0
    for seed in range(arguments.games):
        game = played_by_best(opening, seed, arguments.iterations)
        started = time.monotonic()
        seats = review(game).seats
        longest = max(longest, time.monotonic() - started)
        marked += sum(seat.doubtful_moves + seat.bad_moves + seat.very_bad_moves for seat in seats)
        decisions += sum(seat.decisions for seat in seats)
    yield Figure("decisions of best", decisions)
    yield Figure("of those, marked", 100 * marked / decisions, "%")
    yield Figure("the longest review", longest, "s", under=30)


def blunders(opening: Position, arguments: Namespace) -> Iterator[Figure]:
    found = []
    for seed in range(arguments.blunders):
        if game := ending_in_a_blunder(opening, seed, PLANTED_LOSS, PLANTING_ITERATIONS):
            judgement = review(game, seats=[game.history[-1][0]]).steps[-1].judgement
            found.append(bool(judgement and judgement.mark))
    yield Figure(f"blunders planted, each of {PLANTED_LOSS:.0%} or more", len(found))
    yield Figure("of those, marked", sum(found))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="of each title, played by best")
    parser.add_argument("--iterations", type=int, default=2000, help="for each move of best")
    parser.add_argument("--blunders", type=int, default=10, help="games of each title to plant one in")
    arguments = parser.parse_args()
    for game in list_games():
        print(game.title)
        for measure in (good_play, blunders):
            report(measure(Position.start(game.name, 2), arguments))


if __name__ == "__main__":
    main()
