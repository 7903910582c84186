"""A match as an immutable value: its terms, its events, and all that follows from them."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from niwashi.engine import Dealer, Position
from niwashi.server.matches.terms import DEFAULT_LEVEL, Event, Seat, Terms


@dataclass(frozen=True, slots=True)
class Charter:
    """The part of a match that never changes."""

    id: str
    owner: str
    terms: Terms
    seed: bytes = field(repr=False)
    commitment: str
    create_time: float
    retention: float
    """The least seconds that it is kept after its last event, whatever the settings of another server."""


@dataclass(frozen=True, slots=True)
class Match:
    charter: Charter
    position: Position = field(repr=False)
    """It holds every secret. Only its views may leave the server before the end."""
    seats: tuple[Seat, ...]
    banks: tuple[float, ...]
    """By seat: the seconds left of its time for the whole game, when the current move began."""
    now: float
    """The time at which it was read."""
    thought: float = 0
    """The seconds that the current move has taken so far."""
    events: tuple[Event, ...] = field(default=(), repr=False)

    @classmethod
    def opening(cls, charter: Charter) -> "Match":
        """Before the deal."""
        terms = charter.terms
        position = Position.start(terms.game, len(terms.seats), terms.options, terms.decks)
        initial = terms.time_control and terms.time_control.initial
        return cls(charter, position, terms.seats, (initial or float("inf"),) * position.players, charter.create_time)

    @property
    def id(self) -> str:
        return self.charter.id

    @property
    def terms(self) -> Terms:
        return self.charter.terms

    @property
    def sequence(self) -> int:
        return len(self.events)

    @property
    def is_over(self) -> bool:
        return self.position.is_over

    @property
    def update_time(self) -> float:
        return self.events[-1].time if self.events else self.charter.create_time

    def seat(self, number: int) -> Seat:
        return self.seats[number - 1]

    def is_to_move(self, seat: int | None) -> bool:
        """Whether a client holds this seat and may move now."""
        return seat is not None and self.position.to_move == seat and self.seat(seat).kind == "client"

    def ai_to_move(self) -> int | None:
        mover = self.position.to_move
        return mover if mover and self.seat(mover).kind == "ai" else None

    def first_play_after(self, sequence: int) -> int | None:
        """The number of the first move or chance outcome after that event."""
        return next(
            (number for number, event in enumerate(self.events[sequence:], sequence + 1) if event.is_play), None
        )

    def seat_on_clock(self) -> int | None:
        if self.terms.time_control is None or any(seat.kind == "invited" for seat in self.seats):
            return None
        return self.position.to_move if self.is_to_move(self.position.to_move) else None

    def time_allowed(self, seat: int) -> float:
        """For the current move, or for the seat's next one."""
        control = self.terms.time_control
        return min(self.banks[seat - 1], (control and control.move_limit) or float("inf"))

    def time_thought(self, seat: int) -> float:
        return self.thought if seat == self.seat_on_clock() else 0

    def time_left(self, seat: int) -> float | None:
        """None for a seat without a clock."""
        if self.terms.time_control is None or self.seat(seat).kind == "ai":
            return None
        return max(self.time_allowed(seat) - self.time_thought(seat), 0)

    def after(self, event: Event) -> "Match":
        """Raises IllegalMoveError for an event that breaks a rule."""
        # No clock runs while an invitation is open, so the one that ends the wait starts the clock too.
        restarts_clock = event.is_play or self.seat(event.seat).kind == "invited"
        return replace(
            self,
            position=self._position_after(event),
            seats=self._seats_after(event),
            banks=self._banks_after(event),
            thought=0 if restarts_clock else self.thought,
            events=(*self.events, event),
        )

    def dealt(self) -> "Match":
        """After every chance outcome that is due."""
        match, dealer = self, Dealer(self.charter.seed)
        while match.position.is_chance:
            match = match.after(Event("chance", 0, str(match.position.dealt_outcome(dealer)), self.now))
        return match

    def record(self, viewer: int | None) -> str:
        """The viewer's record during play, and the full one with the seed at the end."""
        tags = {
            "event": self.terms.title,
            "date": datetime.fromtimestamp(self.charter.create_time, UTC).date().isoformat(),
            **{f"name-{number}": seat.name for number, seat in enumerate(self.seats, 1)},
        }
        if self.is_over:
            tags |= {"seed": self.charter.seed.hex(), "x-commitment": self.charter.commitment}
        shown = self.position if self.is_over else self.position.view(viewer)
        return shown.to_record({key: value for key, value in tags.items() if value})

    def _position_after(self, event: Event) -> Position:
        if event.is_play:
            return self.position.play(event.detail)
        if event.kind == "resignation":
            return self.position.resign(event.seat)
        if event.kind == "forfeit":
            return self.position.forfeit(event.seat, event.detail)
        return self.position

    def _seats_after(self, event: Event) -> tuple[Seat, ...]:
        if event.is_play:
            return self.seats
        seats, seat = list(self.seats), self.seat(event.seat)
        if event.kind == "join":
            seats[event.seat - 1] = Seat("client", event.detail or seat.name)
        elif event.kind == "handover":
            seats[event.seat - 1] = Seat("ai", seat.name, int(event.detail))
        elif not self._position_after(event).is_over:
            seats[event.seat - 1] = Seat("ai", seat.name, DEFAULT_LEVEL)
        return tuple(seats)

    def _banks_after(self, event: Event) -> tuple[float, ...]:
        banks, control = list(self.banks), self.terms.time_control
        if control and event.kind == "move":
            banks[event.seat - 1] += control.increment - event.thought
        elif event.kind == "forfeit":
            banks[event.seat - 1] = 0
        return tuple(banks)
