"""Niwashi's own search as a player."""

import hashlib
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from niwashi.ai import Weights, best_move
from niwashi.ai.players.player import LocalPlayer
from niwashi.ai.registry import find_game_ai
from niwashi.ai.search.parameters import SearchParameters
from niwashi.engine import Move, NiwashiError, Position

_LIMITS = {"time", "iterations", "level"}
_PARAMETER_NAMES = {field.name for field in fields(SearchParameters)}


class BestPlayer(LocalPlayer):
    """A setting is an argument of `best_move`, or a field of the search's `SearchParameters`.

    With no limit among them, the player takes the time that it is given.
    """

    def __init__(self, weights: Path | None = None, **settings: Any) -> None:
        super().__init__(settings.get("threads", 1))
        self._changes = {name: settings.pop(name) for name in _PARAMETER_NAMES & settings.keys()}
        self._parameters_by_game: dict[str, SearchParameters] = {}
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
        if view.game not in self._parameters_by_game:
            self._parameters_by_game[view.game] = replace(find_game_ai(view.game).parameters, **self._changes)
        settings = {"time": time, **self._settings} if _LIMITS.isdisjoint(self._settings) else self._settings
        return best_move(view, seed=seed, _parameters=self._parameters_by_game[view.game], **settings).move

    def version(self) -> str:
        if self._weights is None:
            return super().version()
        return f"{super().version()}, weights {hashlib.sha256(self._weights.read_bytes()).hexdigest()[:12]}"
