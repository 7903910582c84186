"""What the adapters need of a game: its moves, chance outcomes and observations as numbers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import prod
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from niwashi.engine import Move, Position
from niwashi.engine.game import Json

Tensor = NDArray[np.float32]
_Item = TypeVar("_Item")

HIGHEST_COUNT = 1000
"""No number in an observation is higher, and none is negative."""
_SOLO_POINTS_PER_REWARD = 100
HIGHEST_SOLO_REWARD = HIGHEST_COUNT / _SOLO_POINTS_PER_REWARD


class Encoding(ABC):
    action_count: int
    outcome_count: int
    longest_game: int
    """No game has more moves."""
    shapes: dict[str, tuple[int, ...]]
    """The parts of an observation, in the order in which they lie in it."""

    def __init__(self, players: int) -> None:
        self.players = players

    @abstractmethod
    def legal_actions(self, position: Position) -> dict[int, Move]: ...

    @abstractmethod
    def draws(self, position: Position, drawn: Sequence[int]) -> dict[int, float]:
        """The probability of each next draw. A chance event with too many outcomes to list takes several draws."""

    @abstractmethod
    def name_of_draw(self, draw: int) -> str: ...

    @abstractmethod
    def outcome_of(self, position: Position, drawn: Sequence[int]) -> str | None:
        """The notation of the chance outcome that these draws make, or None if it takes more."""

    @abstractmethod
    def write(self, snapshot: Json, seat: int, parts: dict[str, Tensor]) -> None:
        """Write this game's snapshot into the zeroed parts of an observation."""

    @property
    def observation_size(self) -> int:
        return sum(map(prod, self.shapes.values()))

    def observe(self, position: Position, seat: int) -> Tensor:
        """What a seat sees. It is made from that seat's snapshot alone, so it can hold no other seat's secret."""
        observation = np.zeros(self.observation_size, np.float32)
        self.write(position.snapshot(seat)[position.game], seat, self.split(observation))
        return observation

    def split(self, observation: Tensor) -> dict[str, Tensor]:
        """An observation's parts by name, in their shapes. They share its memory."""
        ends = np.cumsum([prod(shape) for shape in self.shapes.values()])
        pieces = np.split(observation, ends[:-1])
        return {name: piece.reshape(shape) for (name, shape), piece in zip(self.shapes.items(), pieces, strict=True)}


def starting_at(seat: int, by_seat: Sequence[_Item]) -> list[_Item]:
    """In the order of play from a seat on, so that one policy can play every seat."""
    return [*by_seat[seat - 1 :], *by_seat[: seat - 1]]


def rewards(position: Position) -> list[float]:
    """By seat: nothing until the end, and then its share of the win. A lone player gets its score in hundreds."""
    if position.players == 1:
        return [position.scores[0] / _SOLO_POINTS_PER_REWARD if position.is_over else 0.0]
    winners = position.winners
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(1, position.players + 1)]
