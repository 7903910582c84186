"""A match as an immutable value: its header, its events, and all that follows from them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import accumulate
from math import inf

from niwashi.engine import Dealer, Move, Position
from niwashi.engine.play.steps import observed, rewound
from niwashi.server.matches.values import DEFAULT_LEVEL, MatchConfig, MatchEvent, MatchHeader, Seat

SPECTATOR = 0
"""In place of a viewer's seat."""
_RECENT_EVENTS = 4


@dataclass(frozen=True, slots=True)
class Match:
    header: MatchHeader
    position: Position = field(repr=False)
    """It holds every secret. Only the views may leave the server before the end."""
    seats: tuple[Seat, ...]
    time_banks: tuple[float, ...]
    """By seat: the seconds left of its time for the whole game, when the current move began."""
    now: float
    """The time at which it was read."""
    elapsed: float = 0
    """The seconds that the current move has taken so far."""
    paid_moves: int = 0
    """Moves taken back and not yet made again. Their increment is kept, so those that replace them earn none."""
    events: tuple[MatchEvent, ...] = field(default=(), repr=False)
    recent_views: tuple[tuple[Position, ...], ...] = field(default=(), repr=False)
    """After each of the latest events, by viewer. Empty until `with_views`, so that stored events replay quickly."""

    @classmethod
    def opening(cls, header: MatchHeader) -> "Match":
        """Before the deal."""
        config = header.config
        time_bank = (config.time_control and config.time_control.initial) or inf
        return cls(header, config.opening(), config.seats, (time_bank,) * len(config.seats), header.create_time)

    @property
    def id(self) -> str:
        return self.header.id

    @property
    def config(self) -> MatchConfig:
        return self.header.config

    @property
    def sequence(self) -> int:
        return len(self.events)

    @property
    def is_over(self) -> bool:
        return self.position.is_over

    @property
    def update_time(self) -> float:
        return self.events[-1].time if self.events else self.header.create_time

    def seat(self, number: int) -> Seat:
        return self.seats[number - 1]

    def mover(self, kind: str) -> int | None:
        """The seat to move, if it is of this kind."""
        seat = self.position.to_move
        return seat if seat and self.seat(seat).kind == kind else None

    def first_play_after(self, sequence: int) -> int | None:
        """The number of the first move, take-back or chance outcome after that event."""
        later = enumerate(self.events[sequence:], sequence + 1)
        return next((number for number, event in later if event.is_play or event.kind == "take_back"), None)

    def is_against_ai(self, seat: int) -> bool:
        return all(other.kind == "ai" for number, other in enumerate(self.seats, 1) if number != seat)

    def move_to_take_back(self, seat: int) -> Move | str | None:
        """The record's last line, if that is a move which this seat may undo."""
        if self.mover("client") != seat or not self.is_against_ai(seat):
            return None
        lines = 0
        for event in reversed(self.events):
            if (lines := lines + event.record_lines) == 1:
                return event.detail if (event.kind, event.seat) == ("move", seat) else None
        return None

    def seat_on_clock(self) -> int | None:
        is_waiting = any(seat.kind == "invited" for seat in self.seats)
        return self.mover("client") if self.config.time_control and not is_waiting else None

    def time_used(self, seat: int) -> float:
        return self.elapsed if seat == self.seat_on_clock() else 0

    def time_left(self, seat: int) -> float:
        """For the current move, or for the seat's next one. Negative if it is late, and infinite without a clock."""
        control = self.config.time_control
        if control is None or self.seat(seat).kind == "ai":
            return inf
        return min(self.time_banks[seat - 1], control.move_limit or inf) - self.time_used(seat)

    def view(self, viewer: int) -> Position:
        return self.recent_views[-1][viewer]

    def with_views(self) -> "Match":
        views = tuple(self.position.view(viewer or None) for viewer in range(len(self.seats) + 1))
        return replace(self, recent_views=(views,))

    def seen_after(self, sequence: int, viewer: int) -> Iterator[tuple[MatchEvent, Position, Position]]:
        """Each later event as the viewer saw it, with the views before and after it."""
        behind = self.sequence - sequence
        view = (
            self.recent_views[-1 - behind][viewer]
            if behind < len(self.recent_views)
            else self._view_at(sequence, viewer)
        )
        for event in self.events[sequence:]:
            before, seen = view, _seen(event, view, viewer)
            yield seen, before, (view := seen.applied_to(before))

    def after(self, event: MatchEvent) -> "Match":
        """Raises IllegalMoveError for an event that breaks a rule."""
        position, seats, banks = event.applied_to(self.position), list(self.seats), list(self.time_banks)
        index, seat, control = event.seat - 1, self.seat(event.seat), self.config.time_control
        paid = self.paid_moves
        if event.kind == "move" and control:
            banks[index] += (0 if paid else control.increment) - event.time_used
            paid = max(paid - 1, 0)
        elif event.kind == "take_back":
            paid += 1
        elif event.kind == "join":
            seats[index] = Seat("client", str(event.detail) or seat.name)
        elif event.kind == "handover":
            seats[index] = Seat("ai", seat.name, int(str(event.detail)))
        elif event.kind in ("resignation", "forfeit") and not position.is_over:
            seats[index] = Seat("ai", seat.name, DEFAULT_LEVEL)
        elif event.kind == "forfeit":
            banks[index] = 0
        # No clock runs while an invitation is open, so the event that ends the wait starts the clock too.
        elapsed = 0 if event.is_play or seat.kind == "invited" else self.elapsed
        events, recent = (*self.events, event), self.recent_views[-_RECENT_EVENTS:]
        if recent:
            recent += (tuple(_seen(event, view, viewer).applied_to(view) for viewer, view in enumerate(recent[-1])),)
        return Match(self.header, position, tuple(seats), tuple(banks), self.now, elapsed, paid, events, recent)

    def dealt(self) -> "Match":
        """After every chance outcome that is due."""
        match, dealer = self, Dealer(self.header.seed)
        while match.position.is_chance:
            match = match.after(MatchEvent("chance", 0, match.position.dealt_outcome(dealer), self.update_time))
        return match

    def record(self, viewer: int) -> str:
        """The viewer's record during play, and the full one with the seed at the end."""
        tags = {
            "event": self.config.title,
            "date": datetime.fromtimestamp(self.header.create_time, UTC).date().isoformat(),
            **{f"name-{number}": seat.name for number, seat in enumerate(self.seats, 1)},
        }
        if self.is_over:
            tags |= {"seed": self.header.seed.hex(), "x-commitment": self.header.commitment}
        shown = self.position if self.is_over else self.view(viewer)
        return shown.to_record({key: value for key, value in tags.items() if value})

    def _view_at(self, sequence: int, viewer: int) -> Position:
        """Today's view lacks the moves that have been taken back since, so those are played again."""
        lengths = list(accumulate((event.record_lines for event in self.events), initial=0))
        shared = min(lengths[sequence:])
        start = max(number for number in range(sequence + 1) if lengths[number] == shared)
        view = rewound(self.view(viewer), shared)
        for event in self.events[start:sequence]:
            view = event.applied_to(view)
        return view


def _seen(event: MatchEvent, view: Position, viewer: int) -> MatchEvent:
    return event._replace(detail=observed(view, event.detail, viewer or None)) if event.kind == "chance" else event
