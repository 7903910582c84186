"""A match as messages. Before the end, each is made from the viewer's view, so no secret can get into one."""

from collections.abc import Iterator
from math import inf

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

from niwashi.engine import Move
from niwashi.engine.play.steps import rewound, steps
from niwashi.server.matches.match import Match
from niwashi.server.matches.terms import TimeControl
from niwashi.server.messages import description_message, duration_message, effect_messages, move_message
from niwashi.v1 import matches_pb2 as pb

_CENTURIES = 1e11
"""A timestamp can't be much further away than this many seconds."""


def summary_message(match: Match, retention: float | None) -> pb.Match:
    """What is the same for every viewer, without the table. `retention` is the server's."""
    terms = match.terms
    kept = max(retention or inf, match.charter.retention)
    return pb.Match(
        id=match.id,
        game=terms.game,
        title=terms.title,
        seats=[_seat_message(match, seat) for seat in range(1, len(match.seats) + 1)],
        sequence=match.sequence,
        time_control=_time_control_message(terms.time_control) if terms.time_control else None,
        allow_hints=terms.allow_hints,
        commitment=match.charter.commitment,
        is_over=match.is_over,
        create_time=_timestamp(match.charter.create_time),
        expire_time=_timestamp(match.update_time + kept) if kept < _CENTURIES else None,
    )


def match_message(match: Match, viewer: int | None, retention: float | None) -> pb.Match:
    message = summary_message(match, retention)
    message.viewer = viewer or 0
    view = match.position.view(viewer)
    message.description.CopyFrom(description_message(view, viewer, legal_moves=match.is_to_move(viewer)))
    if match.is_over:
        message.reveal.CopyFrom(
            pb.Reveal(record=match.record(viewer), seed=match.charter.seed.hex(), decks=match.terms.decks or "")
        )
    return message


def event_messages(match: Match, viewer: int | None, after: int, descriptions: bool) -> Iterator[pb.MatchEvent]:
    """The events after number `after`. Each is made only when it is asked for."""
    if after == match.sequence:
        return
    view, game = match.position.view(viewer), match.terms.game
    played = sum(event.is_recorded for event in match.events[:after])
    table, following = rewound(view, played), steps(view, played)
    for number, event in enumerate(match.events[after:], after + 1):
        kind = pb.EventKind.Value(f"EVENT_KIND_{event.kind.upper()}")
        message = pb.MatchEvent(sequence=number, kind=kind, seat=event.seat, time=_timestamp(event.time))
        if event.is_recorded:
            step = next(following)
            table = step.after
            if isinstance(step.event, Move):
                message.move.CopyFrom(move_message(game, step.event))
                message.effects.extend(effect_messages(game, step.effects()))
        if descriptions:
            message.description.CopyFrom(description_message(table, viewer, legal_moves=False))
        yield message


def _seat_message(match: Match, number: int) -> pb.Seat:
    seat = match.seat(number)
    return pb.Seat(
        seat=number,
        kind=pb.SeatKind.Value(f"SEAT_KIND_{seat.kind.upper()}"),
        name=seat.name,
        level=seat.level,
        time_left=_duration(match.time_left(number)),
        is_clock_running=match.seat_on_clock() == number,
    )


def _time_control_message(control: TimeControl) -> pb.TimeControl:
    return pb.TimeControl(
        initial=_duration(control.initial),
        increment=_duration(control.increment or None),
        move_limit=_duration(control.move_limit),
    )


def _duration(seconds: float | None) -> Duration | None:
    return None if seconds is None else duration_message(round(seconds, 3))


def _timestamp(seconds: float) -> Timestamp:
    timestamp = Timestamp()
    timestamp.FromMilliseconds(round(seconds * 1000))
    return timestamp
