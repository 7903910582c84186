"""Exact advice within a search's budget."""

from time import monotonic
from typing import NamedTuple

from niwashi.ai.advice import Advice, Candidate
from niwashi.ai.registry import find_game_ai
from niwashi.ai.search.budget import Budget
from niwashi.ai.search.stop import StopFlag
from niwashi.engine import Move
from niwashi.engine.play.timeline import Timeline

NODES_PER_ITERATION = 64
"""The solver visits about this many positions in the time of one iteration of the search."""

# The rest of the time is the search's, in case the solver doesn't finish.
_SHARE_OF_TIME = 0.6
# The first move costs about a third of a proof, so a hopeless one is given up early.
_SHARE_OF_TIME_FOR_FIRST_MOVE = 0.25
# On a fast machine. It only tells which proofs aren't worth starting.
_NODES_PER_SECOND = 5_000_000
# The solver makes no reports, so it must be brief whatever the budget.
_MOST_NODES = 2**23
# A forced move returns at once: the solver only puts a figure on it.
_MOST_NODES_WHEN_FORCED = 2**16


class _Line(NamedTuple):
    merit: int
    wins: tuple[float, ...]
    points: tuple[float, ...]


def solve(
    view: Timeline, moves: list[int], budget: Budget, seed: int, stop: StopFlag | None, started: float
) -> Advice | None:
    """The best of these moves, proved; or None if the game's solver doesn't apply, or needs a larger budget.

    The other candidates are those moves for which an exact value was found in what remained of the budget.
    """
    solver = find_game_ai(view.game.name).solver
    if not solver.applies(view.state) or len(moves) > budget.iterations:
        return None
    most = _MOST_NODES if len(view.state.legal_moves()) > 1 else _MOST_NODES_WHEN_FORCED
    # Each move's nodes are rounded up to whole iterations.
    nodes = min((budget.iterations - len(moves) + 1) * NODES_PER_ITERATION, most)
    if solver.likely_nodes(view.state) > min(nodes, _SHARE_OF_TIME * budget.time * _NODES_PER_SECOND):
        return None
    ending = _Ending(view, moves, budget, nodes, seed, stop, started)
    if not ending.prove_best():
        return None
    ending.make_plan()
    ending.value_the_rest()
    return ending.advice()


class _Ending:
    def __init__(
        self,
        view: Timeline,
        moves: list[int],
        budget: Budget,
        nodes: int,
        seed: int,
        stop: StopFlag | None,
        started: float,
    ) -> None:
        self._view, self._started, self._time = view, started, budget.time
        game_ai = find_game_ai(view.game.name)
        self._solver = game_ai.solver(view.state, game_ai.handmade, budget.memory, stop)
        self._solver.node_limit = nodes
        self._allow(_SHARE_OF_TIME)
        self._nodes = dict.fromkeys(self._solver.likeliest_first(moves, seed), 0)
        self._counted = 0
        self._lines: dict[int, _Line] = {}
        self._plan: list[int] = []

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

    def make_plan(self) -> None:
        best = max(self._lines, key=lambda move: self._lines[move].merit)
        self._plan = self._solver.plan(best)
        self._count_nodes(best)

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
        line, plan = ranking[0][1], tuple(Move(self._view.game.name, move) for move in self._plan)
        iterations = sum(candidate.visits for candidate in candidates)
        return Advice(
            plan[0], candidates, plan, line.wins, line.points, (), iterations, monotonic() - self._started, True
        )

    def _allow(self, share: float) -> None:
        self._solver.allow(self._started + share * self._time - monotonic())

    def _solve(self, move: int, floor: int | None) -> _Line | None:
        self._allow(_SHARE_OF_TIME if self._lines or len(self._nodes) == 1 else _SHARE_OF_TIME_FOR_FIRST_MOVE)
        line = self._solver.solve(move, floor)
        if line is None:
            return None
        self._count_nodes(move)
        return _Line(*line)

    def _count_nodes(self, move: int) -> None:
        """Put those visited since the last count down to this move."""
        nodes = min(self._solver.nodes, self._solver.node_limit)
        self._nodes[move] += nodes - self._counted
        self._counted = nodes

    def _visits(self, move: int) -> int:
        return max(-(-self._nodes[move] // NODES_PER_ITERATION), 1)
