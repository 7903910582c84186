"""The referee's judgement of a record."""

from dataclasses import dataclass, field
from typing import Literal

from niwashi.engine.errors import Fault
from niwashi.engine.position import Position, timeline_of
from niwashi.engine.records.reader import read_record


@dataclass(frozen=True)
class Verdict:
    """How a record stands. Lists are by seat, and hold the game up to its last legal line."""

    status: Literal["finished", "unfinished", "illegal", "malformed"]
    scores: list[int] = field(default_factory=list)
    winners: list[int] = field(default_factory=list)
    """Empty unless the status is `finished`."""
    breakdown: list[dict[str, int]] = field(default_factory=list)
    tie_break: str | None = None
    """What settled a tie on points, in words, if anything had to."""
    faults: tuple[Fault, ...] = ()
    """The first faulty line, and every other malformed one."""
    position: Position | None = None
    """The position after the last legal line. None if the header is faulty."""

    @property
    def error(self) -> Fault | None:
        """The first faulty line, which decides the status."""
        return self.faults[0] if self.faults else None


def adjudicate(record: str | bytes, decks: str | bytes | None = None) -> Verdict:
    """Judge a record. A faulty record is a verdict, and only a faulty deck file raises, as DeckError."""
    timeline, tags, faults = read_record(record, decks)
    if timeline is None:
        return Verdict("malformed", faults=tuple(faults))
    position = Position(timeline, tags)
    if faults or not position.is_over:
        status: Literal["unfinished", "illegal", "malformed"] = faults[0].kind if faults else "unfinished"
        return Verdict(status, position.scores, [], position.breakdown, None, tuple(faults), position)
    return Verdict(
        "finished", position.scores, position.winners, position.breakdown, _tie_break(position), (), position
    )


def _tie_break(position: Position) -> str | None:
    scores = [score for seat, score in enumerate(position.scores, 1) if seat not in position.departed]
    tied_on_points = scores.count(max(scores, default=0))
    return timeline_of(position).game.tie_break if tied_on_points > len(position.winners) else None
