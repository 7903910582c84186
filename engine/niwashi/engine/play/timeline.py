"""A state with the events that led to it: what a `Position` wraps, and what the search starts from."""

import sys
from array import array
from typing import NamedTuple

from niwashi.engine.core.contract import DEPARTURE_FLAG
from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.game import Game

CHANCE_SEAT = -1
_EVENT_BYTES = 8


def departure(seat: int) -> int:
    """The event of a seat, counted from 0, that resigns or forfeits."""
    return DEPARTURE_FLAG | seat


class Timeline(NamedTuple):
    game: Game
    origin: FrozenState
    history: bytes
    """The events from `origin` to `state`, as native 64-bit integers."""
    state: FrozenState
    from_opening: bool = True
    """False if the origin is a set-up, a snapshot or a sampled world."""
    departures: tuple[str, ...] = ()
    """The words of each departure, in order: `resign` or `forfeit CAUSE`."""
    from_setup: bool = False

    @property
    def is_record(self) -> bool:
        """Whether it came as a record, and so goes on as one."""
        return self.from_opening or self.from_setup

    def events(self, start: int = 0) -> list[int]:
        return array("Q", self.history[start * _EVENT_BYTES :]).tolist()

    def events_by_seat(self) -> list[tuple[int, int | str]]:
        """Each event with its seat, from 0, or CHANCE_SEAT. A departure is given as its words."""
        words = iter(self.departures)
        return [
            (event ^ DEPARTURE_FLAG, next(words)) if event & DEPARTURE_FLAG else (actor, event)
            for actor, event in zip(self.origin.actors(self.history), self.events(), strict=True)
        ]

    def rewound(self, played: int) -> "Timeline":
        """After only so many of its events."""
        history = self.history[: played * _EVENT_BYTES]
        state, _ = self.origin.replay(array("Q", history), array("b", self.origin.actors(history)))
        departures = self.departures[: len(state.departed) - len(self.origin.departed)]
        return self._replace(history=history, state=state, departures=departures)

    def after(self, event: int) -> "Timeline | None":
        """None if the event can't be played here."""
        state = self.state.after(event)
        if state is None:
            return None
        history = self.history + event.to_bytes(_EVENT_BYTES, sys.byteorder)
        return Timeline(self.game, self.origin, history, state, self.from_opening, self.departures, self.from_setup)

    def after_departure(self, seat: int, words: str) -> "Timeline | None":
        """None if that seat, counted from 0, can't leave."""
        timeline = self.after(departure(seat))
        return timeline and timeline._replace(departures=(*self.departures, words))

    def seen_by(self, seat: int | None) -> "Timeline":
        """Replay the events as a seat, counted from 0, or a spectator saw them."""
        origin, history, state = self.origin.seen_by(self.history, seat)
        return Timeline(self.game, origin, history, state, self.from_opening, self.departures, self.from_setup)
