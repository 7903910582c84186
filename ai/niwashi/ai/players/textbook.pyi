from niwashi.engine.core.frozen import FrozenState

def textbook_move(
    view: FrozenState, time: float | None, iterations: int | None, exploration: float, seed: int
) -> int: ...
