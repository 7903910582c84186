from collections.abc import Sequence

from niwashi.engine.frozen import FrozenState

def opening(players: int, tile_counts: Sequence[int], mirror: bool, max_rounds: int) -> FrozenState: ...
