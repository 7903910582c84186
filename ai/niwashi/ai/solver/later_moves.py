"""Best play later in a solved turn, after the draws that a plan branches on."""

import math

from niwashi.ai.game import GameAi
from niwashi.engine.core.frozen import FrozenState

# For all of an explanation: less than the part of a search's time that the solver leaves unused.
_NODES = 2**17
_MEMORY = 2**20


class LaterMoves:
    def __init__(self, game_ai: GameAi, ignores_points: bool = False) -> None:
        self._game_ai, self._ignores_points, self._nodes_left = game_ai, ignores_points, _NODES

    def best_line(self, view: FrozenState, choices: list[int]) -> list[int]:
        """The best of these moves, and what follows up to a draw. Empty once the positions are used up."""
        if self._nodes_left <= 0 or not self._game_ai.solver.applies(view):
            return []
        solver = self._game_ai.solver(view, self._game_ai.handmade, _MEMORY, None)
        solver.node_limit, solver.ignores_points = self._nodes_left, self._ignores_points
        solver.allow(math.inf)
        best, floor = choices[0], None
        for move in solver.likeliest_first(choices, 0):
            solved = solver.solve(move, floor)
            if solved is None:
                self._nodes_left = 0
                return []
            if floor is None or solved[0] > floor:
                best, floor = move, solved[0]
        line = solver.plan(best)
        self._nodes_left -= solver.nodes
        return line
