"""Niwashi's own search as a player."""

import hashlib
from pathlib import Path
from typing import Any

from niwashi.ai import Weights, best_move
from niwashi.ai.players.player import LocalPlayer
from niwashi.engine import Move, NiwashiError, Position

_LIMITS = {"time", "iterations", "level"}


class BestPlayer(LocalPlayer):
    """`settings` are passed to `best_move`. With no limit among them, the player takes the time that it is given."""

    def __init__(self, weights: Path | None = None, **settings: Any) -> None:
        super().__init__(settings.get("threads", 1))
        self._settings = settings
        self._weights = weights
        if weights is not None:
            if "evaluator" in settings:
                raise NiwashiError("give weights or an evaluator, not both")
            try:
                settings["evaluator"] = Weights.load(weights)
            except OSError as error:
                raise NiwashiError(f"{weights} can't be read: {error.strerror}") from error

    def decide(self, view: Position, time: float, seed: int) -> Move:
        if _LIMITS.isdisjoint(self._settings):
            return best_move(view, time=time, seed=seed, **self._settings).move
        return best_move(view, seed=seed, **self._settings).move

    def version(self) -> str:
        if self._weights is None:
            return super().version()
        return f"{super().version()}, weights {hashlib.sha256(self._weights.read_bytes()).hexdigest()[:12]}"
