"""OpenSpiel's ISMCTS as a player of the arena. OpenSpiel itself is imported only when a game starts."""

from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec

from niwashi.ai.players.player import LocalPlayer
from niwashi.engine import Move, NiwashiError, Position

_EXPLORATION = 0.7


class OpenSpielPlayer(LocalPlayer):
    """Given iterations and no time, it ignores the clock."""

    def __init__(self, time: float | None = None, iterations: int | None = None, exploration: float = _EXPLORATION):
        if find_spec("pyspiel") is None:
            raise NiwashiError("it needs OpenSpiel: install Niwashi with its extra, as niwashi[openspiel]")
        super().__init__()
        self._time = time
        self._iterations = iterations
        self._exploration = exploration

    def start_game(self) -> None:
        self._search = import_module("niwashi.clients.research.ismcts").ismcts_move

    def decide(self, view: Position, time: float, seed: int) -> Move:
        seconds = self._time if self._time or self._iterations else time
        move: Move = self._search(view, seconds, self._iterations, self._exploration, seed)
        return move

    def version(self) -> str:
        return f"{super().version()}, open_spiel {version('open_spiel')}"
