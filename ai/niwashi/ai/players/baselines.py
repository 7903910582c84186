"""The fixed opponents that strength is measured against."""

from niwashi.ai.evaluation.evaluator import Evaluator
from niwashi.ai.players.greedy import greedy_move
from niwashi.ai.players.player import LocalPlayer
from niwashi.ai.players.textbook import textbook_move
from niwashi.ai.registry import find_game_ai
from niwashi.engine import Move, Position
from niwashi.engine.position import timeline_of

# Tuned with bench/scripts/arena/tune_textbook.py.
_EXPLORATION = 0.5


class RandomPlayer(LocalPlayer):
    def decide(self, view: Position, time: float, seed: int) -> Move:
        events = timeline_of(view).state.legal_moves()
        return Move(view.game, events[seed % len(events)])


class GreedyPlayer(LocalPlayer):
    """Looks one move ahead with the game's hand-made evaluation."""

    def __init__(self) -> None:
        super().__init__()
        self._evaluators: dict[str, Evaluator] = {}

    def decide(self, view: Position, time: float, seed: int) -> Move:
        if view.game not in self._evaluators:
            self._evaluators[view.game] = find_game_ai(view.game).handmade()
        return Move(view.game, greedy_move(timeline_of(view).state, self._evaluators[view.game], seed))


class TextbookPlayer(LocalPlayer):
    """Single-observer ISMCTS with uniformly random rollouts. Given iterations and no time, it ignores the clock."""

    def __init__(self, time: float | None = None, iterations: int | None = None, exploration: float = _EXPLORATION):
        super().__init__()
        self._time = time
        self._iterations = iterations
        self._exploration = exploration

    def decide(self, view: Position, time: float, seed: int) -> Move:
        seconds = self._time if self._time or self._iterations else time
        state = timeline_of(view).state
        return Move(view.game, textbook_move(state, seconds, self._iterations, self._exploration, seed))
