"""Reading the parts that requests share. Every error is a `ServiceError` that names its field."""

from google.protobuf.message import Message

from niwashi.api.errors import blaming, invalid
from niwashi.api.messages import check_size, to_message
from niwashi.engine import Position
from niwashi.engine.position import timeline_of
from niwashi.server.common.resources import Resources
from niwashi.v1 import common_pb2

MAX_SNAPSHOT_BYTES = 64 * 1024


def read_position(message: common_pb2.Position, resources: Resources, field: str = "position") -> Position:
    source = message.WhichOneof("source")
    if source is None:
        raise invalid(field, "a position is required: a record or a snapshot")
    decks = read_decks(message.decks, resources)
    with blaming(f"{field}.{source}", decks=f"{field}.decks"):
        if source != "snapshot":
            return Position.from_record(getattr(message, source), decks)
        check_size(message.snapshot, MAX_SNAPSHOT_BYTES, f"{field}.snapshot")
        return Position.from_snapshot(message.snapshot, decks)


def read_decks(message: common_pb2.DeckFile, resources: Resources) -> str | bytes | None:
    """The request's deck file, or else the server's. The engine checks it if the game takes one."""
    source = message.WhichOneof("source")
    return getattr(message, source) if source else resources.decks


def read_source(request: Message, field: str) -> str | bytes:
    """A file that a request gives as text in `field`, or as it was saved in `field`_bytes."""
    source = request.WhichOneof("source")
    if source is None:
        raise invalid(field, f"a {field} is required")
    content: str | bytes = getattr(request, source)
    return content


def following(sent: common_pb2.Position, position: Position) -> common_pb2.Position:
    """A later position in the form that the client sent, with its decks and every secret, for the next request."""
    decks = sent.decks if sent.HasField("decks") else None
    if not timeline_of(position).is_record:
        return common_pb2.Position(snapshot=to_message(common_pb2.Snapshot, position.to_snapshot()), decks=decks)
    return common_pb2.Position(record=position.to_record(), decks=decks)
