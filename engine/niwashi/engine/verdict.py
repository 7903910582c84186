"""The referee's verdict on a record."""

from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Literal

from niwashi.engine.errors import Fault
from niwashi.engine.play.outcome import decide, seat_scores
from niwashi.engine.play.timeline import Timeline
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
    tie_break_points: list[int] = field(default_factory=list)
    """What the game's tie-break counts, whether or not it was needed. Zeros for a game that has none."""
    is_stopped: bool = False
    """The record says that play was stopped early. The scores then include any final scoring, unlike `position`'s."""

    @property
    def error(self) -> Fault | None:
        """The first faulty line, which decides the status."""
        return self.faults[0] if self.faults else None

    @property
    def tags(self) -> dict[str, str]:
        return self.position.tags if self.position else {}

    @property
    def departed(self) -> list[int]:
        return self.position.departed if self.position else []

    @property
    def fingerprints(self) -> list[str]:
        """Digests of the game as a spectator saw it, then as each seat did, to find two records of one game.

        A seat's is empty if the record shows none of its secrets. Tags don't count. They may change between versions.
        """
        if self.position is None:
            return []
        timeline = timeline_of(self.position)
        public, *seen = (_digest(timeline.seen_by(seat)) for seat in (None, *range(timeline.state.players)))
        return [public, *("" if view == public else view for view in seen)]


def adjudicate(record: str | bytes, decks: str | bytes | None = None) -> Verdict:
    """Judge a record. A faulty record is a verdict, and only a faulty deck file raises, as DeckError."""
    timeline, tags, faults, is_stopped = read_record(record, decks)
    if timeline is None:
        return Verdict(faults[0].kind, faults=tuple(faults))
    position, seats = Position(timeline, tags), seat_scores(timeline.game, timeline.state, is_stopped)
    is_finished = not faults and (is_stopped or position.is_over)
    winners, tie_break = decide(timeline.game, seats, position.departed) if is_finished else ([], None)
    return Verdict(
        status=faults[0].kind if faults else "finished" if is_finished else "unfinished",
        scores=[sum(seat.breakdown.values()) for seat in seats],
        winners=winners,
        breakdown=[seat.breakdown for seat in seats],
        tie_break=tie_break,
        faults=tuple(faults),
        position=position,
        tie_break_points=[seat.tie_break for seat in seats],
        is_stopped=is_stopped,
    )


def _digest(view: Timeline) -> str:
    start = f"{view.game.name} {view.origin.public_key} {view.origin.private_keys} "
    return blake2b(start.encode() + view.history, digest_size=16).hexdigest()
