"""What explaining adds to a search, and whether the stated errors match the spread between seeds."""

import statistics
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from bench.scripts.figures import Figure, report
from niwashi.ai import best_move
from niwashi.engine import Dealer, Position, list_games

SEARCH_TIME = 0.1
SEEDS = 8


def decisions(game: str, players: int) -> Iterator[Position]:
    """A tenth of the choices of quick self-play."""
    for seed in count():
        dealer, chooser = Dealer(seed), Random(seed)
        position = Position.start(game, players).deal(dealer)
        while not position.is_over:
            advice = best_move(position, iterations=12, seed=seed)
            if len(advice.candidates) > 1 and chooser.random() < 0.1:
                yield position
            position = position.play(advice.move).deal(dealer)


def cost(positions: list[Position], iterations: int) -> Iterator[Figure]:
    shares = []
    for position in positions:
        spent = []
        for explain in (False, True):
            started = time.process_time()
            best_move(position, iterations=iterations, seed=1, explain=explain)
            spent.append(time.process_time() - started)
        shares.append(100 * (spent[1] - spent[0]) / SEARCH_TIME)
    yield Figure("added to a search of 100 ms, on average", statistics.mean(shares), "%", under=20)
    yield Figure("at the 95th percentile", statistics.quantiles(shares, n=20)[-1], "%")
    yield Figure("at most", max(shares), "%")


def errors(positions: list[Position], iterations: int) -> Iterator[Figure]:
    """Each figure is set against the mean of the same move's figures under the other seeds."""
    misses, stated, seen = [], [], []
    for position in positions:
        searches = [best_move(position, iterations=iterations, seed=seed) for seed in range(SEEDS)]
        for leading in searches[0].candidates[:3] * (not searches[0].is_exact):
            others = [each for advice in searches[1:] for each in advice.candidates if each.move == leading.move]
            if others:
                miss = abs(leading.win_probability - statistics.mean(each.win_probability for each in others))
                misses.append(miss > 2 * leading.win_probability_error)
                stated.append(leading.win_probability_error**2)
                seen.append(miss**2 * len(others) / (len(others) + 1))
    yield Figure("stated error, root mean square", 100 * statistics.mean(stated) ** 0.5, "points")
    yield Figure("spread between seeds", 100 * statistics.mean(seen) ** 0.5, "points")
    yield Figure("figures off by over two errors", 100 * statistics.mean(misses), "%")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100, help="of each game, for each number of seats")
    parser.add_argument("--iterations", type=int, default=300, help="of each search")
    arguments = parser.parse_args()
    for game in list_games():
        for players in (2, 4):
            print(f"{game.title}, {players} seats")
            positions = list(islice(decisions(game.name, players), arguments.positions))
            report(cost(positions, arguments.iterations))
            report(errors(positions, arguments.iterations))


if __name__ == "__main__":
    main()
