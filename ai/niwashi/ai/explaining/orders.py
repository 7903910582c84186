"""Telling when two candidates are one turn in different orders."""

from niwashi.ai.explaining.planning import Line, identity, played
from niwashi.engine.core.frozen import FrozenState

# A move that draws comes forward together with its outcome and the move that answers it.
_LONGEST_BLOCK = 3


def can_start_with(start: FrozenState, line: Line, move: int) -> bool:
    """Whether the plan can make this move first, and still end the same on every branch."""
    return all(_can_come_first(start, events, end, move) for events, end, _ in line.paths())


def end_alike(one: Line, other: Line) -> bool:
    return {identity(end) for _, end, _ in one.paths()} == {identity(end) for _, end, _ in other.paths()}


def _can_come_first(start: FrozenState, events: list[int], end: FrozenState, move: int) -> bool:
    if move not in events:
        return False
    at = events.index(move)
    for stop in range(at + 1, at + 1 + _LONGEST_BLOCK):
        reached = played(start, events[at:stop] + events[:at] + events[stop:])
        if reached and identity(reached) == identity(end):
            return True
    return False
