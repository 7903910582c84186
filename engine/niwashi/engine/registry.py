"""The games that the engine knows. Each is imported on first use."""

from functools import cache
from importlib import import_module

from niwashi.engine.errors import NiwashiError
from niwashi.engine.game import Game
from niwashi.engine.reading.words import unknown

GAME_NAMES = ("takenoko", "gardens")
"""Each is also the name of a folder here, whose `game.py` holds its `GAME`."""


@cache
def find_game(name: str) -> Game:
    if name not in GAME_NAMES:
        raise NiwashiError(unknown("game", str(name), GAME_NAMES))
    game: Game = import_module(f"niwashi.engine.{name}.game").GAME
    return game


def all_games() -> list[Game]:
    return [find_game(name) for name in GAME_NAMES]
