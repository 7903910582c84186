"""Exact advice within a search's budget."""

from dataclasses import replace
from functools import partial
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
_MOST_SHARE_OF_TIME = 0.85  # for proving the win alone, if that leaves the search enough or the win is known
_ENOUGH_FOR_SEARCH = 0.02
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


class _Task(NamedTuple):
    view: Timeline
    budget: Budget
    seed: int
    stop: StopFlag | None
    started: float


class Endgame:
    """What can be proved of these moves. Often that is the share of the win, even where the points are out of reach."""

    def __init__(
        self, view: Timeline, moves: list[int], budget: Budget, seed: int, stop: StopFlag | None, started: float
    ) -> None:
        self.moves = moves
        """Those that are still worth a search."""
        self._task = _Task(view, budget, seed, stop, started)
        self._seat = view.state.seat_to_move or 0
        self._wins: tuple[float, ...] | None = None

    def solve(self, wins_first: bool = False) -> Advice | None:
        """The best move, proved; or None if the game's solver doesn't apply, or needs a larger budget.

        The other candidates are those moves for which an exact value was found in what remained of the budget.
        """
        state, moves, budget = self._task.view.state, self.moves, self._task.budget
        solver = find_game_ai(self._task.view.game.name).solver
        if not solver.applies(state) or len(moves) > budget.iterations:
            return None
        most = _MOST_NODES if len(state.legal_moves()) > 1 else _MOST_NODES_WHEN_FORCED
        # Each move's nodes are rounded up to whole iterations.
        nodes = min((budget.iterations - len(moves) + 1) * NODES_PER_ITERATION, most)

        def proof_of_best(first_share: float, share: float, ignores_points: bool) -> _Proof | None:
            if solver.likely_nodes(state, ignores_points) > min(nodes, share * budget.time * _NODES_PER_SECOND):
                return None
            proof = _Proof(self._task, moves, nodes, first_share, share, ignores_points)
            return proof if proof.prove_best() else None

        first_share, of_wins = _SHARE_OF_TIME_FOR_FIRST_MOVE, None
        if wins_first and len(moves) > 1 and solver.can_ignore_points(state):
            share = min(max(1 - _ENOUGH_FOR_SEARCH / budget.time, _SHARE_OF_TIME), _MOST_SHARE_OF_TIME)
            if not (of_wins := proof_of_best(share, share, ignores_points=True)):
                return None
            first_share = _SHARE_OF_TIME
        if proof := proof_of_best(first_share, _SHARE_OF_TIME, ignores_points=False):
            proof.make_plan()
            proof.value_the_rest()
            return proof.advice()
        if of_wins:
            self._keep_the_best(of_wins)
        return None

    def restated(self, advice: Advice) -> Advice:
        """A search's advice among `moves`, with the shares of the win that were proved."""
        if self._wins is None:
            return advice
        proved = partial(replace, win_probability=self._wins[self._seat], win_probability_error=0.0, is_equal=True)
        # The search's later moves might not keep the share.
        plan = advice.plan[:1] if self.has_proved_chances else advice.plan
        return replace(
            advice, candidates=tuple(map(proved, advice.candidates)), plan=plan, win_probabilities=self._wins
        )

    @property
    def has_proved_chances(self) -> bool:
        """The mover's share is known, and isn't nil."""
        return bool(self._wins and self._wins[self._seat])

    def _keep_the_best(self, proof: "_Proof") -> None:
        """In a lost game that is every move, and the search knows best which may still make a rival err."""
        _, best = proof.best()
        self._wins = best.wins
        if self.has_proved_chances:
            proof.share = _MOST_SHARE_OF_TIME
            proof.value_the_rest()
            self.moves = [move for move, line in proof.lines.items() if line.merit == best.merit]


class _Proof:
    def __init__(
        self, task: _Task, moves: list[int], nodes: int, first_share: float, share: float, ignores_points: bool
    ) -> None:
        """The shares are those of the time: for the first move, and for all."""
        view, budget, seed, stop, self._started = task
        self._view, self._time = view, budget.time
        self._first_share, self.share = first_share, share
        game_ai = find_game_ai(view.game.name)
        self._solver = game_ai.solver(view.state, game_ai.handmade, budget.memory, stop)
        self._solver.node_limit, self._solver.ignores_points = nodes, ignores_points
        self._allow(self.share)
        self._nodes = dict.fromkeys(self._solver.likeliest_first(moves, seed), 0)
        self._counted = 0
        self.lines: dict[int, _Line] = {}
        self._plan: list[int] = []

    def prove_best(self) -> bool:
        """Show of each move only that it is no better than the best so far, which is much quicker than valuing it."""
        floor, seat = None, self._view.state.seat_to_move or 0
        for move in self._nodes:
            line = self._solve(move, floor)
            if line is None:
                return False
            if floor is None or line.merit > floor:
                self.lines[move], floor = line, line.merit
                if self._solver.ignores_points and line.wins[seat] == 1:
                    break
        return True

    def best(self) -> tuple[int, _Line]:
        return max(self.lines.items(), key=lambda item: item[1].merit)

    def make_plan(self) -> None:
        best, _ = self.best()
        self._plan = self._solver.plan(best)
        self._count_nodes(best)

    def value_the_rest(self) -> None:
        for move in [move for move in self._nodes if move not in self.lines]:
            line = self._solve(move, None)
            if line is None:
                return
            self.lines[move] = line

    def advice(self) -> Advice:
        seat = self._view.state.seat_to_move or 0
        ranking = sorted(self.lines.items(), key=lambda item: -item[1].merit)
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
        self._allow(self.share if self.lines or len(self._nodes) == 1 else self._first_share)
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
