"""A position's history, event by event, for whoever judges or shows it."""

from collections.abc import Iterator
from typing import NamedTuple

from niwashi.engine.game import Json
from niwashi.engine.move import Move, event_of
from niwashi.engine.play.timeline import CHANCE_SEAT
from niwashi.engine.position import Position, timeline_of


class Step(NamedTuple):
    seat: int | None
    """From 1; None for chance."""
    event: Move | str
    """A departure is text: `resign` or `forfeit CAUSE`."""
    before: Position
    after: Position

    def effects(self) -> list[Json]:
        if isinstance(self.event, str):
            return []
        before = timeline_of(self.before)
        return before.game.effects(before.state, event_of(self.event), timeline_of(self.after).state)


def rewound(position: Position, played: int) -> Position:
    """The position after only so many of its events, or with -1 before its last, without its tags."""
    return Position(timeline_of(position).rewound(played))


def observed(view: Position, outcome: Move | str, seat: int | None) -> Move:
    """A chance outcome as a seat or a spectator sees it. Playing that keeps its view up to date, with no replay."""
    event = event_of(view.parse_move(outcome))
    return Move(view.game, timeline_of(view).state.observe(event, None if seat is None else seat - 1))


def steps(position: Position, start: int = 0) -> Iterator[Step]:
    """The steps that led to a position, leaving out the first `start`."""
    before = rewound(position, start)
    for seat, event in timeline_of(position).events_by_seat()[start:]:
        timeline = timeline_of(before)
        following = timeline.after_departure(seat, event) if isinstance(event, str) else timeline.after(event)
        assert following is not None, "a position's history is legal"
        played = event if isinstance(event, str) else Move(position.game, event)
        step = Step(None if seat == CHANCE_SEAT else seat + 1, played, before, Position(following))
        yield step
        before = step.after
