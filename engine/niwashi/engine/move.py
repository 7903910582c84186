"""Moves and chance outcomes as values."""

from dataclasses import dataclass

from niwashi.engine.core.contract import CHANCE_FLAG
from niwashi.engine.game import Json
from niwashi.engine.registry import find_game


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """A seat's move or a chance outcome. `str` gives its notation, without the seat or the `*`.

    Get one from a `Position`: `legal_moves`, `chance_outcomes` or `parse_move`.
    """

    _game: str
    _event: int

    @property
    def is_chance(self) -> bool:
        return bool(self._event & CHANCE_FLAG)

    @property
    def details(self) -> Json:
        """The typed form, such as `{"kind": "panda", "cell": {"q": 1, "r": 0}}`."""
        return find_game(self._game).details(self._event)

    def __str__(self) -> str:
        return find_game(self._game).notation(self._event)

    def __repr__(self) -> str:
        return f"<Move {self}>"


def event_of(move: Move) -> int:
    """For the layers above the engine; the integer is no part of the public interface."""
    return move._event


def game_of(move: Move) -> str:
    return move._game
