"""How often Takenoko's last turn is solved in time, and what a decision gives away with and without the solver."""

from argparse import ArgumentParser
from dataclasses import replace
from statistics import fmean

from bench.scripts.figures import Figure, milliseconds_at, report
from niwashi.ai import best_move
from niwashi.ai.registry import find_game_ai
from niwashi.clients.cli.arguments import integer
from tests.ai.takenoko.last_turns import last_turn

_AMPLE = 10**6


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=integer(1), default=300)
    parser.add_argument("--seed", type=integer(0), default=1000, help="of the first turn")
    arguments = parser.parse_args()
    turns = [last_turn(arguments.seed + index, games=10) for index in range(arguments.turns)]
    positions = [position for turn in turns for position in turn if len(position.legal_moves()) > 1]
    exact = [best_move(position, iterations=_AMPLE) for position in positions]
    timed = [best_move(position, time=0.25) for position in positions]
    figures = [
        Figure("decisions", len(positions)),
        Figure("solved in 250 ms", 100 * fmean(advice.is_exact for advice in timed), "%"),
        Figure("median time", milliseconds_at(0.5, [advice.time for advice in timed]), "ms"),
    ]
    for solves in (True, False):
        parameters = replace(find_game_ai("takenoko").parameters, solves=solves)
        quick = [best_move(position, time=0.002, _parameters=parameters) for position in positions]
        wins = points = 0.0
        for truth, advice in zip(exact, quick, strict=True):
            made = next(each for each in truth.candidates if each.move == advice.move)
            wins += truth.candidates[0].win_probability - made.win_probability
            points += truth.candidates[0].expected_points - made.expected_points
        setting = "at 2 ms" if solves else "at 2 ms without the solver"
        figures += [
            Figure(f"solved {setting}", 100 * fmean(advice.is_exact for advice in quick), "%"),
            Figure("  win probability given away in a turn", 100 * wins / len(turns), "%"),
            Figure("  points given away in a turn", points / len(turns)),
        ]
    return report(figures)


if __name__ == "__main__":
    raise SystemExit(main())
