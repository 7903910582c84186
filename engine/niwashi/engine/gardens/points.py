"""A seat's points by source."""

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.gardens.model import FINAL_SOURCES, TRACK_SOURCES, UNATTRIBUTED
from niwashi.engine.gardens.table import final_scoring, garden_of, turn_of


def breakdown(state: FrozenState, seat: int) -> dict[str, int]:
    """It adds up to the seat's score, so the final scoring counts only once every garden is full."""
    *by_source, unattributed = garden_of(state, seat).track
    final = final_scoring(state, seat).points if turn_of(state).is_finished else [0] * len(FINAL_SOURCES)
    points = dict(zip((*TRACK_SOURCES, *FINAL_SOURCES), (*by_source, *final), strict=True))
    return {UNATTRIBUTED: unattributed, **points} if unattributed else points
