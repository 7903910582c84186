"""How often Takenoko's last turn is answered rightly in time, against proofs that may take as long as they need."""

import math
from argparse import ArgumentParser
from statistics import fmean

from bench.scripts.figures import Figure, milliseconds_at, report
from niwashi.ai import Advice, best_move
from niwashi.ai.search.budget import DEFAULT_MEMORY
from niwashi.ai.takenoko.last_turn import LastTurn
from niwashi.clients.cli.arguments import integer
from niwashi.engine import Position
from niwashi.engine.move import event_of
from niwashi.engine.position import timeline_of
from tests.ai.takenoko.last_turns import last_turn

_AMPLE_NODES = 2**40


def misses(position: Position, advice: Advice) -> tuple[float, float]:
    """The win probability that the advised move gives away, and how far the stated one is from the best move's."""
    view = timeline_of(position).state
    solver = LastTurn(view, None, DEFAULT_MEMORY, None)
    solver.node_limit = _AMPLE_NODES
    solver.allow(math.inf)
    moves = solver.likeliest_first(view.legal_moves(), 0)[0], event_of(advice.move)
    best, made = (solver.solve(move)[1][view.seat_to_move] for move in moves)
    return best - made, abs(best - advice.candidates[0].win_probability)


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=integer(1), default=300)
    parser.add_argument("--seed", type=integer(0), default=1000, help="of the first turn")
    arguments = parser.parse_args()
    turns = [last_turn(arguments.seed + index, games=10) for index in range(arguments.turns)]
    positions = [position for turn in turns for position in turn if len(position.legal_moves()) > 1]
    timed = [best_move(position, time=0.25) for position in positions]
    found = list(map(misses, positions, timed))
    return report(
        [
            Figure("decisions", len(positions)),
            Figure("median time", milliseconds_at(0.5, [advice.time for advice in timed]), "ms"),
            Figure("solved in 250 ms", 100 * fmean(advice.is_exact for advice in timed), "%"),
            Figure("with a worse move, or over a point off", sum(lost > 1e-9 or off > 0.01 for lost, off in found)),
            Figure("the most that a move gave away", 100 * max(lost for lost, _ in found), "pts"),
            Figure("the furthest that a figure was off", 100 * max(off for _, off in found), "pts", under=1),
        ]
    )


if __name__ == "__main__":
    raise SystemExit(main())
