"""Values to and from messages, for any game: fields keep their names, and enums are lower-case words."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache, partial
from heapq import nlargest
from typing import Any, TypeVar

from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import Message

from niwashi.api.errors import blaming, invalid, over_limit
from niwashi.engine import Fault, Move, Position
from niwashi.engine.game import Json
from niwashi.engine.move import game_of
from niwashi.engine.play.chance import chance_picker
from niwashi.engine.play.steps import rewound
from niwashi.engine.position import timeline_of
from niwashi.engine.reading.fields import read_whole
from niwashi.v1 import common_pb2, referee_pb2

M = TypeVar("M", bound=Message)

MAX_CHANCE_OUTCOMES = 2000
"""A display of The Gardens has up to 35,960, and they would not fit a reply that gRPC clients accept."""
MAX_MOVE_BYTES = 1024
_NANOSECONDS = 10**9


def to_message(kind: type[M], value: object, /, **fields: object) -> M:
    """A message from typed data, or from a dataclass with fields of the same names. `fields` add to or replace those.

    None leaves a field unset. A `Move`, seconds and points by source become their messages. The value is trusted.
    """
    return kind(**_arguments(kind.DESCRIPTOR, {**_fields_of(kind.DESCRIPTOR, value), **fields}))


def to_dict(message: Message, *, zeros: bool = False) -> Json:
    """The fields that are set, with a move as its notation. `zeros` adds the empty numbers, texts, lists and enums."""
    given = {field for field, _ in message.ListFields()}
    fields: list[Any] = [
        field for field in message.DESCRIPTOR.fields if field in given or (zeros and not field.has_presence)
    ]
    return {field.name: _plain(field, getattr(message, field.name), zeros, field.is_repeated) for field in fields}


@lru_cache(maxsize=4096)
def move_message(game: str, move: Move) -> common_pb2.Move:
    """The message is shared, so don't change it. Constructors and `CopyFrom` copy it."""
    return to_message(common_pb2.Move, {"notation": str(move), game: move.details})


def read_move(position: Position, message: common_pb2.Move, field: str = "move") -> Move:
    """A move or a chance outcome of the position's game, legal or not."""
    check_size(message, MAX_MOVE_BYTES, field)
    forms = []
    if message.notation:
        with blaming(f"{field}.notation"):
            forms.append(position.parse_move(message.notation))
    if game := message.WhichOneof("game"):
        if game != position.game:
            raise invalid(f"{field}.{game}", f"this position is a game of {position.game}")
        with blaming(f"{field}.{game}"):
            forms.append(Move(game, read_whole(timeline_of(position).game.parse_details, getattr(message, game))))
    if not forms:
        raise invalid(field, "a move is required, in notation or typed")
    if forms[0] != forms[-1]:
        raise invalid(field, f'the notation says "{forms[0]}", but the typed form says "{forms[-1]}"')
    return forms[0]


def check_size(message: Message, limit: int, field: str) -> None:
    if message.ByteSize() > limit:
        raise over_limit(field, f"this is over {limit // 1024} KiB, the largest that is read", limit)


def effect_messages(game: str, effects: Iterable[Json]) -> list[common_pb2.Effect]:
    return [to_message(common_pb2.Effect, {game: effect}) for effect in effects]


def description_message(
    position: Position,
    viewer: int | None,
    *,
    legal_moves: bool = True,
    chance_outcomes: bool = False,
    is_view: bool = False,
    show_all: bool = False,
    picker: bool = False,
    setup: bool = False,
) -> common_pb2.Description:
    """Only the snapshot is cut down to `viewer`. To keep secrets, describe that seat's view, and say `is_view`."""
    shown = position if is_view or show_all else position.view(viewer)
    outcomes = position.chance_outcomes() if chance_outcomes else {}
    likeliest = nlargest(MAX_CHANCE_OUTCOMES, outcomes, key=outcomes.__getitem__)
    return to_message(
        common_pb2.Description,
        position,
        breakdowns=position.breakdown,
        legal_moves=position.legal_moves() if legal_moves else None,
        chance_outcomes=[{"outcome": outcome, "probability": outcomes[outcome]} for outcome in likeliest],
        chance_outcome_count=len(outcomes),
        snapshot=shown.to_snapshot(),
        chance_picker=chance_picker(position) if picker else None,
        setup=shown.to_setup() if setup else None,
        viewer=viewer,
    )


def viewer_of(position: Position, asked: int | None) -> int | None:
    """The seat whose view to describe, or None for a spectator, who is asked for as 0."""
    if asked is not None:
        if not 0 <= asked <= position.players:
            raise invalid("viewer", f"expected a seat from 1 to {position.players}, or 0 for a spectator")
        return asked or None
    if timeline_of(position).from_setup:
        holders = [seat for seat in range(1, position.players + 1) if position.view(seat) == position]
        if len(holders) == 1:
            return holders[0]
    elif not timeline_of(position).from_opening:
        sent = rewound(position, 0)
        for party in (None, *range(1, position.players + 1)):
            if sent.view(party) == sent:
                return party
    return position.to_move or next((seat for seat, _ in reversed(position.history) if seat), None)


def option_text(value: str | int) -> str:
    """A table option's value as a request holds it. Callers may well write `5` or `True`."""
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def fault_of(message: referee_pb2.Fault) -> Fault:
    fields: Json = to_dict(message, zeros=True) | {"alternatives": tuple(message.alternatives)}
    return Fault(**fields)


def duration_message(seconds: float) -> Duration:
    duration = Duration()
    duration.FromNanoseconds(round(seconds * _NANOSECONDS))
    return duration


def seconds_of(duration: Duration) -> float:
    return duration.seconds + duration.nanos / _NANOSECONDS


@cache
def enum_words(enum: Any) -> dict[int, str | None]:
    """`COLOUR_GREEN` is `green`: the zero value, `COLOUR_UNSPECIFIED`, shows what the prefix is."""
    prefix = enum.values_by_number[0].name.removesuffix("UNSPECIFIED")
    return {value.number: value.name.removeprefix(prefix).lower() if value.number else None for value in enum.values}


def is_map(field: Any) -> bool:
    """Each map of the API is from text to text."""
    return bool(field.message_type and field.message_type.GetOptions().map_entry)


def _plain(field: Any, value: Any, zeros: bool, is_list: bool = False) -> Any:
    if is_list:
        return dict(sorted(value.items())) if is_map(field) else [_plain(field, item, zeros) for item in value]
    if isinstance(value, Message):
        return value.notation if isinstance(value, common_pb2.Move) else to_dict(value, zeros=zeros)
    # A number that this version doesn't know stays one.
    return enum_words(field.enum_type).get(value, value) if field.enum_type else value


@cache
def _enum_number(enum: Any, word: str | int) -> int:
    if isinstance(word, int):
        return word
    return {each: number for number, each in enum_words(enum).items()}[word.replace(" ", "_")]


def _fields_of(descriptor: Any, value: object) -> Mapping[str, Any]:
    if isinstance(value, dict):
        return value
    return {field.name: getattr(value, field.name, None) for field in descriptor.fields}


def _arguments(descriptor: Any, value: object) -> Json:
    """A message's constructor reads nested dicts itself, in C, so only what it doesn't know needs work here."""
    converters = _converters(descriptor)
    return {
        name: converters[name](item) if name in converters else item
        for name, item in _fields_of(descriptor, value).items()
        if item is not None
    }


@cache
def _converters(descriptor: Any) -> dict[str, Callable[[Any], Any]]:
    fields = [field for field in descriptor.fields if (field.enum_type or field.message_type) and not is_map(field)]
    return {field.name: _converter(field) for field in fields}


def _converter(field: Any) -> Callable[[Any], Any]:
    convert: Callable[[Any], Any]
    if field.enum_type:
        convert = partial(_enum_number, field.enum_type)
    else:
        convert = _OWN_FORMS.get(field.message_type) or partial(_arguments, field.message_type)
    return (lambda items: [convert(item) for item in items]) if field.is_repeated else convert


_OWN_FORMS: dict[object, Callable[[Any], Any]] = {
    Duration.DESCRIPTOR: duration_message,
    common_pb2.Move.DESCRIPTOR: lambda move: move_message(game_of(move), move),
    common_pb2.Breakdown.DESCRIPTOR: lambda parts: {"parts": [{"source": s, "points": p} for s, p in parts.items()]},
}
