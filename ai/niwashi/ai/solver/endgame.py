"""Exact advice within a search's budget."""

from time import monotonic
from typing import NamedTuple

from niwashi.ai.advice import Advice, Candidate
from niwashi.ai.registry import find_game_ai
from niwashi.ai.search.budget import Budget
from niwashi.ai.search.stop import StopFlag
from niwashi.ai.solver.minimax import Minimax, is_determined
from niwashi.engine import Move
from niwashi.engine.play.timeline import Timeline

NODES_PER_ITERATION = 64
"""The solver visits about this many positions in the time of one iteration of the search."""

# The rest of the time is the search's, in case the solver doesn't finish.
_SHARE_OF_TIME = 0.6
# The first move costs about a third of a proof, so a hopeless one is given up early.
_SHARE_OF_TIME_FOR_FIRST_MOVE = 0.25
# The solver makes no reports, so it must be brief whatever the budget.
_MOST_NODES = 2**23


class _Line(NamedTuple):
    merit: int
    wins: tuple[float, ...]
    points: tuple[float, ...]


def solve(
    view: Timeline, moves: list[int], budget: Budget, seed: int, stop: StopFlag | None, started: float
) -> Advice | None:
    """The best of these moves, proved; or None if the game isn't determined, or the budget doesn't allow a proof.

    The other candidates are those moves for which an exact value was found in what remained of the budget.
    """
    if not is_determined(view.state) or len(moves) > budget.iterations:
        return None
    ending = _Ending(view, moves, budget, seed, stop, started)
    if not ending.prove_best():
        return None
    ending.value_the_rest()
    return ending.advice()


class _Ending:
    def __init__(
        self, view: Timeline, moves: list[int], budget: Budget, seed: int, stop: StopFlag | None, started: float
    ) -> None:
        self._view, self._started, self._time = view, started, budget.time
        self._minimax = Minimax(view.state, find_game_ai(view.game.name).handmade(), budget.memory, stop)
        # Each move's nodes are rounded up to whole iterations.
        self._minimax.node_limit = min((budget.iterations - len(moves) + 1) * NODES_PER_ITERATION, _MOST_NODES)
        self._nodes = dict.fromkeys(self._minimax.likeliest_first(moves, seed), 0)
        self._lines: dict[int, _Line] = {}

    def prove_best(self) -> bool:
        """Show of each move only that it is no better than the best so far, which is much quicker than valuing it."""
        floor = None
        for move in self._nodes:
            line = self._solve(move, floor)
            if line is None:
                return False
            if floor is None or line.merit > floor:
                self._lines[move], floor = line, line.merit
        return True

    def value_the_rest(self) -> None:
        for move in [move for move in self._nodes if move not in self._lines]:
            line = self._solve(move, None)
            if line is None:
                return
            self._lines[move] = line

    def advice(self) -> Advice:
        seat = self._view.state.seat_to_move or 0
        ranking = sorted(self._lines.items(), key=lambda item: -item[1].merit)
        candidates = tuple(
            Candidate(Move(self._view.game.name, move), self._visits(move), line.wins[seat], line.points[seat])
            for move, line in ranking
        )
        best, line = candidates[0].move, ranking[0][1]
        iterations = sum(candidate.visits for candidate in candidates)
        return Advice(
            best, candidates, (best,), line.wins, line.points, (), iterations, monotonic() - self._started, True
        )

    def _solve(self, move: int, floor: int | None) -> _Line | None:
        before = self._minimax.nodes
        share = _SHARE_OF_TIME if self._lines else _SHARE_OF_TIME_FOR_FIRST_MOVE
        self._minimax.seconds_left = self._started + share * self._time - monotonic()
        line = self._minimax.solve(move, floor)
        if line is None:
            return None
        self._nodes[move] += self._minimax.nodes - before
        return _Line(*line)

    def _visits(self, move: int) -> int:
        return -(-self._nodes[move] // NODES_PER_ITERATION)
