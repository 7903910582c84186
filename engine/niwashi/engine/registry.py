"""The games that the engine knows. Each is imported on first use."""

from functools import cache
from importlib import import_module

from niwashi.engine.errors import NiwashiError
from niwashi.engine.game import Game

_MODULES = {
    "takenoko": "niwashi.engine.takenoko.game",
}
GAME_NAMES = tuple(_MODULES)


@cache
def find_game(name: str) -> Game:
    if name not in _MODULES:
        raise NiwashiError(f'unknown game "{name[:40]}"; the games are {" and ".join(GAME_NAMES)}')
    game: Game = import_module(_MODULES[name]).GAME
    return game
