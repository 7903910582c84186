"""What the arena asks of a player."""

from abc import abstractmethod
from functools import cache
from time import process_time, thread_time
from typing import Literal, NamedTuple, Protocol, get_args

from niwashi.engine import Move, Position

MAX_SECONDS = 3600
"""The most time for a decision."""

Cause = Literal["illegal", "time", "crash", "unreachable"]
CAUSES: tuple[Cause, ...] = get_args(Cause)


class ForfeitError(Exception):
    """Raised by a player that can't go on with a game, and so loses it."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(cause, detail)
        self.cause = cause
        self.detail = detail


class Usage(NamedTuple):
    """What a player did in one game, besides moving."""

    cpu_time: float | None = None
    """Seconds, or None where they can't be measured."""
    errors: str = ""
    """What it wrote to its standard error."""


class Player(Protocol):
    """Plays one seat of one game at a time, game after game. Creating one is cheap, and starts nothing."""

    def start_game(self) -> None:
        """Get ready, off the clock."""
        return

    @abstractmethod
    def choose(self, view: Position, time: float, seed: int) -> Move | str:
        """A move for the seat whose view this is, within `time` seconds unless the player has limits of its own.

        Any randomness comes from `seed`, which must not be passed on to a user's bot.
        """

    def see_result(self, view: Position, seat: int) -> None:
        """Be shown its view of the finished game. A ForfeitError is reported, but changes no result."""
        return

    def finish_game(self) -> Usage:
        return Usage()

    def close(self) -> None:
        """Let go of any process or connection."""
        return

    def version(self) -> str:
        """Text that changes when the player does, as far as that can be known. Stored games are kept apart by it."""
        return ""


class LocalPlayer(Player):
    """A player that thinks in the arena's own process, and is trusted to keep to its time."""

    def __init__(self, threads: int = 1) -> None:
        # A cluster's worker may play several games in one process, so a thread's clock is used where it is enough.
        self._cpu_clock = thread_time if threads == 1 else process_time
        self._cpu_time = 0.0

    @abstractmethod
    def decide(self, view: Position, time: float, seed: int) -> Move | str:
        """As `choose`, which adds the accounting."""

    def choose(self, view: Position, time: float, seed: int) -> Move | str:
        start = self._cpu_clock()
        move = self.decide(view, time, seed)
        self._cpu_time += self._cpu_clock() - start
        return move

    def finish_game(self) -> Usage:
        spent, self._cpu_time = self._cpu_time, 0.0
        return Usage(spent)

    def version(self) -> str:
        return _release()


@cache
def _release() -> str:
    from importlib.metadata import version

    return f"niwashi {version('niwashi')}"
