"""Reading the parts that requests share. Every error is a `ServiceError` that names its field."""

from google.protobuf.message import Message

from niwashi.engine import Move, Position
from niwashi.server.common.resources import Resources
from niwashi.server.errors import blaming, invalid, over_limit
from niwashi.server.typed import to_dict, to_message
from niwashi.v1 import common_pb2

MAX_SNAPSHOT_BYTES = 64 * 1024
MAX_MOVE_BYTES = 1024


def read_position(message: common_pb2.Position, resources: Resources, field: str = "position") -> Position:
    source = message.WhichOneof("source")
    if source is None:
        raise invalid(field, "a position is required: a record or a snapshot")
    decks = read_decks(message.decks, resources)
    with blaming(f"{field}.{source}", decks=f"{field}.decks"):
        if source != "snapshot":
            return Position.from_record(getattr(message, source), decks)
        _check_size(message.snapshot, MAX_SNAPSHOT_BYTES, f"{field}.snapshot")
        return Position.from_snapshot(to_dict(message.snapshot), decks)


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


def read_move(position: Position, message: common_pb2.Move, field: str = "move") -> Move:
    """A move or a chance outcome of the position's game, legal or not."""
    _check_size(message, MAX_MOVE_BYTES, field)
    game = message.WhichOneof("game")
    forms = []
    if message.notation:
        with blaming(f"{field}.notation"):
            forms.append(position.parse_move(message.notation))
    if game is not None:
        if game != position.game:
            raise invalid(f"{field}.{game}", f"this position is a game of {position.game}")
        with blaming(f"{field}.{game}"):
            forms.append(position.parse_move(to_dict(getattr(message, game))))
    if not forms:
        raise invalid(field, "a move is required, in notation or typed")
    if forms[0] != forms[-1]:
        raise invalid(field, f'the notation says "{forms[0]}", but the typed form says "{forms[-1]}"')
    return forms[0]


def following(sent: common_pb2.Position, position: Position) -> common_pb2.Position:
    """A later position in the form that the client sent, with its decks and every secret, for the next request."""
    decks = sent.decks if sent.HasField("decks") else None
    if sent.HasField("snapshot"):
        return common_pb2.Position(snapshot=to_message(common_pb2.Snapshot, position.to_snapshot()), decks=decks)
    return common_pb2.Position(record=position.to_record(), decks=decks)


def _check_size(message: Message, limit: int, field: str) -> None:
    if message.ByteSize() > limit:
        raise over_limit(field, f"this is over {limit // 1024} KiB, the largest that is read", limit)
