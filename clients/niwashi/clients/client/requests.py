"""A caller's arguments as the parts of a request."""

from collections.abc import Iterable, Mapping
from typing import Any

from google.protobuf.duration_pb2 import Duration

from niwashi.api.json_messages import from_json
from niwashi.api.messages import duration_message, to_message
from niwashi.engine import Move, NiwashiError, Position
from niwashi.engine.position import timeline_of
from niwashi.engine.reading.text import MAX_TEXT_BYTES
from niwashi.v1 import common_pb2

Text = str | bytes
"""A file's text, or its bytes as they were saved."""
PositionLike = Text | Position | Mapping[str, Any] | common_pb2.Snapshot | common_pb2.Position
"""A record, the engine's position, a snapshot as JSON or as a message, or the position of an earlier reply."""
MoveLike = str | Move | common_pb2.Move

_LONGEST_SECONDS = 10_000 * 365 * 86400


def position_of(position: PositionLike, decks: Text | None) -> common_pb2.Position:
    message = _position_message(position)
    if deck_message := deck_file(decks):
        message.decks.CopyFrom(deck_message)
    return message


def deck_file(decks: Text | None) -> common_pb2.DeckFile | None:
    return None if decks is None else common_pb2.DeckFile(data=saved(decks))


def saved(text: Text) -> bytes:
    """A file's bytes, cut just past the limit: the server then refuses one of any size in the same words."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"expected a file's text or bytes, not {type(text).__name__}")
    start = text[: MAX_TEXT_BYTES + 1]
    return start if isinstance(start, bytes) else start.encode(errors="replace")[: MAX_TEXT_BYTES + 1]


def move_of(move: MoveLike | None) -> common_pb2.Move:
    if isinstance(move, common_pb2.Move):
        return move
    if not isinstance(move, str | Move):
        raise TypeError(f"a move is its notation, a Move or a message, not {type(move).__name__}")
    return common_pb2.Move(notation=str(move).encode(errors="replace").decode())


def moves_of(moves: Iterable[MoveLike]) -> list[common_pb2.Move]:
    return [move_of(moves)] if isinstance(moves, str) else [move_of(move) for move in moves]


def duration(seconds: float | None) -> Duration | None:
    if seconds is None:
        return None
    if not abs(seconds) < _LONGEST_SECONDS:
        raise NiwashiError(f"{seconds} is not a number of seconds that a request can hold")
    return duration_message(seconds)


def _position_message(position: PositionLike) -> common_pb2.Position:
    match position:
        case common_pb2.Position():
            return common_pb2.Position.FromString(position.SerializeToString())
        case common_pb2.Snapshot():
            return common_pb2.Position(snapshot=position)
        case Mapping():
            return common_pb2.Position(snapshot=from_json(common_pb2.Snapshot, position, "position.snapshot"))
        case Position() if timeline_of(position).is_record:
            return common_pb2.Position(record=position.to_record())
        case Position():
            return common_pb2.Position(snapshot=to_message(common_pb2.Snapshot, position.to_snapshot()))
    return common_pb2.Position(record_bytes=saved(position))
