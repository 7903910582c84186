"""The engine's typed data to and from messages, for any game: field names as they are, enums as lower-case words."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, TypeVar

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from niwashi.engine.game import Json

M = TypeVar("M", bound=Message)
Converter = Callable[[Any], Any]

_ZERO_SUFFIX = "UNSPECIFIED"


def to_message(kind: type[M], data: Mapping[str, Any]) -> M:
    """A message from data of its shape. None leaves a field unset. The data is trusted: a wrong name is a bug."""
    return kind(**_arguments(kind.DESCRIPTOR, data))


def to_dict(message: Message, *, zeros: bool = False) -> Json:
    """The fields that are set. `zeros` adds every number, text and list that is empty, and unspecified enums as None.

    An enum's number that this version doesn't know stays a number, for the reader to refuse by its field's name.
    """
    fields = message.ListFields()
    if zeros:
        given = {field.name for field, _ in fields}
        listed = (field for field in message.DESCRIPTOR.fields if field.name in given or not field.has_presence)
        fields = [(field, getattr(message, field.name)) for field in listed]  # type: ignore[misc]
    return {field.name: _plain_field(field, value, zeros) for field, value in fields}


def _plain_field(field: Any, value: Any, zeros: bool) -> Any:
    if entry := _map_value(field):
        return {key: _plain_value(entry, value[key], zeros) for key in sorted(value)}
    if field.is_repeated:
        return [_plain_value(field, item, zeros) for item in value]
    return _plain_value(field, value, zeros)


def _plain_value(field: FieldDescriptor, value: Any, zeros: bool) -> Any:
    if field.message_type:
        return to_dict(value, zeros=zeros)
    if field.enum_type:
        return enum_words(field.enum_type).get(value, value)
    return value


def _arguments(descriptor: Any, data: Mapping[str, Any]) -> Json:
    """The constructor reads nested dicts itself, in C, so only the enums need work here."""
    converters = _converters(descriptor)
    return {
        name: converters[name](value) if name in converters else value
        for name, value in data.items()
        if value is not None
    }


@cache
def _converters(descriptor: Any) -> dict[str, Converter]:
    return {field.name: converter for field in descriptor.fields if (converter := _field_converter(field))}


def _field_converter(field: FieldDescriptor) -> Converter | None:
    entry = _map_value(field)
    convert = _value_converter(entry or field)
    if convert and entry:
        return lambda items: {key: convert(item) for key, item in items.items()}
    if convert and field.is_repeated:
        return lambda items: [convert(item) for item in items]
    return convert


def _value_converter(field: FieldDescriptor) -> Converter | None:
    if field.message_type:
        return partial(_arguments, field.message_type)
    if field.enum_type:
        numbers = {word: number for number, word in enum_words(field.enum_type).items()}
        return lambda word: numbers[word.lower().replace("-", "_") if word else None]
    return None


def _map_value(field: FieldDescriptor) -> FieldDescriptor | None:
    entry = field.message_type
    return entry.fields_by_name["value"] if entry and entry.GetOptions().map_entry else None


@cache
def enum_words(enum: Any) -> dict[int, str | None]:
    """`COLOUR_GREEN` is `green`: the zero value, `COLOUR_UNSPECIFIED`, shows what the prefix is."""
    prefix = enum.values_by_number[0].name.removesuffix(_ZERO_SUFFIX)
    return {value.number: value.name.removeprefix(prefix).lower() if value.number else None for value in enum.values}
