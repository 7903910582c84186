from collections.abc import Sequence

from niwashi.engine.core.frozen import FrozenState

def opening(players: int, tile_counts: Sequence[int], mirror: bool, max_rounds: int) -> FrozenState: ...
