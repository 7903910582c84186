from niwashi.engine.core.frozen import FrozenState

def worth_by_side(state: FrozenState, seat: int, row: int, card: int) -> list[tuple[int, int, int]]:
    """For each side with room: the points at once, and at the end for streams and for the rest but statues."""
