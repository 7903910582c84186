"""The games that the AI knows. Each is imported on first use."""

from functools import cache
from importlib import import_module

from niwashi.ai.expertise import Expertise

_MODULES = {
    "takenoko": "niwashi.ai.takenoko.expertise",
    "gardens": "niwashi.ai.gardens.expertise",
}
ADVISED_GAMES = tuple(_MODULES)


@cache
def find_expertise(game: str) -> Expertise:
    expertise: Expertise = import_module(_MODULES[game]).EXPERTISE
    return expertise
