"""The games that the engine knows. Each is imported on first use."""

from functools import cache
from importlib import import_module

from niwashi.engine.errors import NiwashiError
from niwashi.engine.game import Game
from niwashi.engine.reading.words import unknown

_MODULES = {
    "takenoko": "niwashi.engine.takenoko.game",
    "gardens": "niwashi.engine.gardens.game",
}
GAME_NAMES = tuple(_MODULES)


@cache
def find_game(name: str) -> Game:
    if name not in _MODULES:
        raise NiwashiError(unknown("game", str(name), GAME_NAMES))
    game: Game = import_module(_MODULES[name]).GAME
    return game


def all_games() -> list[Game]:
    return [find_game(name) for name in GAME_NAMES]
