from collections.abc import Sequence

from niwashi.engine.core.contract import Rules

class GardensRules(Rules):
    def __init__(self, players: int, decks: Sequence[Sequence[int]]) -> None: ...
