"""The AI at The Gardens, against a player that takes the move with the highest score if the game were scored at once.

Each deal is played twice, with the seats swapped. The AI always believes in the stand-in decks, whatever is dealt.
"""

import random
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from functools import partial

from bench.scripts.figures import Figure
from niwashi.ai import best_move
from niwashi.bench.stats.intervals import Sample, score_interval
from niwashi.bench.workers.executors import open_workers
from niwashi.clients.cli.arguments import add_workers, duration, integer
from niwashi.engine import Dealer, Move, Position, describe_game
from niwashi.engine.gardens.cards import all_cards, card_name
from niwashi.engine.gardens.pieces import DECK_SIZE
from niwashi.engine.gardens.table import final_scoring, garden_of
from niwashi.engine.position import timeline_of

DeckMaker = Callable[[random.Random], str | None]


def stand_in_decks(_: random.Random) -> None:
    return None


def foreign_decks(chooser: random.Random) -> str:
    """Every well-formed card outside the stand-in decks is as likely as the next, so most have a path."""
    known = {card["name"] for card in describe_game("gardens").cards()}
    names = [name for name in map(card_name, all_cards()) if name not in known]
    return "\n".join(f"deck: {row}\n{' '.join(chooser.choices(names, k=DECK_SIZE))}" for row in "ABC")


TRIALS: list[tuple[str, DeckMaker, float]] = [
    ("the stand-in decks", stand_in_decks, 95),
    ("random cards from outside them", foreign_decks, 90),
]


def score_if_ended(position: Position, seat: int) -> int:
    state = timeline_of(position).state
    return sum(garden_of(state, seat - 1).track) + sum(final_scoring(state, seat - 1).points)


def highest_scoring_move(position: Position, seat: int, chooser: random.Random) -> Move:
    return max(position.legal_moves(), key=lambda move: (score_if_ended(position.play(move), seat), chooser.random()))


def play_game(decks: str | None, deal: int, our_seat: int, time: float) -> tuple[float, int]:
    """The AI's share of the win, and its lead."""
    dealer, chooser = Dealer(deal), random.Random(deal)
    dealt, believed = Position.start("gardens", decks=decks), Position.start("gardens")
    while not dealt.is_over:
        if dealt.to_move is None:
            event = dealt.dealt_outcome(dealer)
        elif dealt.to_move == our_seat:
            event = best_move(believed, time=time, seed=deal).move
        else:
            event = highest_scoring_move(dealt, dealt.to_move, chooser)
        dealt, believed = dealt.play(event), believed.play(event)
    return (our_seat in dealt.winners) / len(dealt.winners), 2 * dealt.scores[our_seat - 1] - sum(dealt.scores)


def play_pair(make_decks: DeckMaker, time: float, deal: int) -> list[tuple[float, int]]:
    decks = make_decks(random.Random(deal))
    return [play_game(decks, deal, seat, time) for seat in (1, 2)]


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=integer(2, 10**6), default=400)
    parser.add_argument("--time", type=duration, default=0.01, help="for a decision (default: 10ms)")
    add_workers(parser)
    arguments = parser.parse_args()
    figures = []
    with open_workers(arguments.workers, arguments.scheduler) as (executor, _):
        for name, make_decks, target in TRIALS:
            wins, leads = Sample(), Sample()
            for pair in executor.map(partial(play_pair, make_decks, arguments.time), range(arguments.games // 2)):
                wins.add(sum(share for share, _ in pair) / 2)
                leads.add(sum(lead for _, lead in pair) / 2)
            score = score_interval(wins)
            figures.append(Figure(f"wins with {name}", 100 * score.value, "%", at_least=target))
            print(figures[-1])
            print(f"    95% interval {score.low:.1%} to {score.high:.1%}; a mean lead of {leads.mean:.1f} points")
    return 0 if all(figure.is_met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
