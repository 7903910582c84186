"""OpenSpiel's own ISMCTS, with a clock.

It is the Python one, since the C++ one can't sample worlds of a game that is written in Python. So that Python's speed
decides less, its random rollouts run in the compiled engine.
"""

import math
import random
import sys
from time import perf_counter

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from niwashi.clients.research.encoding import rewards
from niwashi.clients.research.openspiel import NiwashiState
from niwashi.engine import Move, Position
from niwashi.engine.position import timeline_of

# The first simulation only values the root, and the second tries a move.
_FEWEST_SIMULATIONS = 2


def ismcts_move(view: Position, time: float | None, iterations: int | None, exploration: float, seed: int) -> Move:
    """The most visited move of a search that stops at whichever limit comes first."""
    deadline = math.inf if time is None else perf_counter() + time
    state = pyspiel.load_game(f"niwashi_{view.game}", {"players": view.players}).state_at(view)
    bot = _TimedBot(state.get_game(), deadline, iterations, exploration, random.Random(seed))
    moves: dict[int, Move] = state.legal_moves()
    return moves[bot.step(state)]


class _TimedBot(ismcts.ISMCTSBot):  # type: ignore[misc]
    def __init__(
        self, game: object, deadline: float, iterations: int | None, exploration: float, rng: random.Random
    ) -> None:
        super().__init__(
            game,
            _Rollouts(rng),
            uct_c=exploration,
            max_simulations=max(iterations or sys.maxsize, _FEWEST_SIMULATIONS),
            random_state=np.random.RandomState(rng.getrandbits(32)),
            final_policy_type=ismcts.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        )
        self._deadline = deadline
        self._rng = rng
        self._simulations = 0

    def run_search(self, state: NiwashiState) -> object:
        try:
            return super().run_search(state)
        except TimeoutError:
            return self.get_final_policy(state, self.lookup_node(state))

    def sample_root_state(self, state: NiwashiState) -> NiwashiState:
        """Every simulation starts here, which makes it the place to look at the clock."""
        if self._simulations >= _FEWEST_SIMULATIONS and perf_counter() >= self._deadline:
            raise TimeoutError
        self._simulations += 1
        return state.resample_from_infostate(state.current_player(), self._rng.random)


class _Rollouts(mcts.RandomRolloutEvaluator):  # type: ignore[misc]
    def __init__(self, rng: random.Random) -> None:
        super().__init__()
        self._rng = rng

    def evaluate(self, state: NiwashiState) -> list[float]:
        timeline = timeline_of(state.position)
        end = timeline.state.played_out(self._rng.getrandbits(64))
        return rewards(Position(timeline._replace(origin=end, history=b"", state=end)))
