"""A match as messages. Before the end, each is made from the viewer's view, so no secret can get into one."""

from collections.abc import Iterator
from dataclasses import asdict
from math import inf

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

from niwashi.api.messages import description_message, duration_message, effect_messages, move_message
from niwashi.server.matches.match import Match
from niwashi.v1 import matches_pb2 as pb

_MILLENNIA = 1e11
"""A timestamp can't be much further away than this many seconds."""


def summary_message(match: Match, retention: float | None) -> pb.Match:
    """What is the same for every viewer, without the table. `retention` is the server's."""
    control, kept = match.config.time_control, max(retention or inf, match.header.retention)
    times = {name: _duration(seconds) for name, seconds in asdict(control).items() if seconds} if control else None
    return pb.Match(
        id=match.id,
        game=match.config.game,
        title=match.config.title,
        seats=[_seat_message(match, number) for number in range(1, len(match.seats) + 1)],
        sequence=match.sequence,
        time_control=pb.TimeControl(**times) if times else None,
        allow_hints=match.config.allow_hints,
        commitment=match.header.commitment,
        is_over=match.is_over,
        create_time=_timestamp(match.header.create_time),
        expire_time=_timestamp(match.update_time + kept) if kept < _MILLENNIA else None,
    )


def match_message(match: Match, viewer: int, retention: float | None) -> pb.Match:
    message = summary_message(match, retention)
    message.viewer, may_move = viewer, match.mover("client") == viewer
    message.description.CopyFrom(description_message(match.view(viewer), viewer, legal_moves=may_move, is_view=True))
    message.can_take_back = match.move_to_take_back(viewer) is not None
    if match.is_over:
        reveal = pb.Reveal(record=match.record(viewer), seed=match.header.seed.hex(), decks=match.config.decks or "")
        message.reveal.CopyFrom(reveal)
    return message


def event_messages(match: Match, viewer: int, after: int, descriptions: bool) -> Iterator[pb.MatchEvent]:
    """The events after number `after`. Each is made only when it is asked for."""
    for number, (event, before, view) in enumerate(match.seen_after(after, viewer), after + 1):
        kind = pb.EventKind.Value(f"EVENT_KIND_{event.kind.upper()}")
        message = pb.MatchEvent(sequence=number, kind=kind, seat=event.seat, time=_timestamp(event.time))
        if event.is_play or event.kind == "take_back":
            move = before.parse_move(event.detail)
            message.move.CopyFrom(move_message(view.game, move))
        if event.is_play:
            message.effects.extend(effect_messages(view.game, before.effects(move)))
        if descriptions:
            message.description.CopyFrom(description_message(view, viewer, legal_moves=False, is_view=True))
        yield message


def _seat_message(match: Match, number: int) -> pb.Seat:
    seat, left = match.seat(number), match.time_left(number)
    kind = pb.SeatKind.Value(f"SEAT_KIND_{seat.kind.upper()}")
    message = pb.Seat(seat=number, kind=kind, name=seat.name, level=seat.level)
    if left < inf:
        message.time_left.CopyFrom(_duration(max(left, 0)))
        message.is_clock_running = match.seat_on_clock() == number
    return message


def _duration(seconds: float) -> Duration:
    return duration_message(round(seconds, 3))


def _timestamp(seconds: float) -> Timestamp:
    whole, milliseconds = divmod(round(seconds * 1000), 1000)
    return Timestamp(seconds=whole, nanos=milliseconds * 10**6)
