"""Mean points by feature in The Gardens, as a Markdown table: a check that every feature of a deck file matters."""

import random
from argparse import ArgumentParser
from collections import Counter

from niwashi.ai import best_move
from niwashi.clients.cli.arguments import add_decks, integer
from niwashi.clients.cli.files import read_decks
from niwashi.engine import Dealer, Position

# The hand-made evaluator plays, so that the table doesn't move when the net is trained again.
ITERATIONS = 16
TABLES = [("Random, for 2", 2, False), *((f"AI, for {players}", players, True) for players in range(1, 5))]


def mean_points(players: int, by_ai: bool, games: int, decks: str | None) -> dict[str, float]:
    totals: Counter[str] = Counter()
    for seed in range(games):
        dealer, chooser = Dealer(seed), random.Random(seed)
        position = Position.start("gardens", players, decks=decks).deal(dealer)
        while not position.is_over:
            if by_ai:
                move = best_move(position, iterations=ITERATIONS, seed=seed, evaluator="handmade").move
            else:
                move = chooser.choice(position.legal_moves())
            position = position.play(move).deal(dealer)
        for points in position.breakdown:
            totals.update({**points, "in all": sum(points.values())})
    return {source: total / (games * players) for source, total in totals.items()}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=integer(1, 10**6), default=200, help="for each row")
    add_decks(parser)
    arguments = parser.parse_args()
    decks = read_decks(arguments.decks)
    rows = {name: mean_points(players, by_ai, arguments.games, decks) for name, players, by_ai in TABLES}
    sources = list(next(iter(rows.values())))
    print(f"| Table | {' | '.join(source.replace('_', ' ').capitalize() for source in sources)} |")
    print("|---|" + "--:|" * len(sources))
    for name, points in rows.items():
        print(f"| {name} | {' | '.join(f'{points[source]:.1f}' for source in sources)} |")


if __name__ == "__main__":
    main()
