"""The games that the AI knows. Each is imported on first use."""

from functools import cache
from importlib import import_module

from niwashi.ai.game import GameAi

_MODULES = {
    "takenoko": "niwashi.ai.takenoko.game",
    "gardens": "niwashi.ai.gardens.game",
}
ADVISED_GAMES = tuple(_MODULES)


@cache
def find_game_ai(game: str) -> GameAi:
    game_ai: GameAi = import_module(_MODULES[game]).GAME_AI
    return game_ai
