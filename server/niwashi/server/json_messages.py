"""A user's JSON as a message: a request to the server, or a snapshot that is given to a client.

It takes protobuf's JSON mapping, and also enums, times and table options as the rest of Niwashi writes them: `green`,
`250ms`, `true`. Protobuf's own parser takes only the first, and its errors don't always say which field is wrong.
"""

import base64
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import Message

from niwashi.engine.fields import join_path
from niwashi.engine.reading.quantities import parse_duration
from niwashi.engine.reading.words import shortened, unknown
from niwashi.server.errors import blaming, invalid, over_limit
from niwashi.server.messages import duration_message, option_text
from niwashi.server.typed import enum_words

M = TypeVar("M", bound=Message)

MAX_VALUES = 20_000

# The mapping allows a whole number to be written as 2.0 or "2".
_WHOLE_NUMBER = re.compile(r" *(-?[0-9]{1,30})(?:\.0)? *")
_SECONDS = re.compile(r"-?[0-9]{1,11}(?:\.[0-9]{1,9})?s")


def from_json(kind: type[M], data: object, path: str = "") -> M:
    """Only the shape is checked. A wrong one raises a `ServiceError` that names its field, under `path`."""
    return kind(**_Walk().message(data, kind.DESCRIPTOR, path))


class _Walk:
    """Gathers the arguments of a message's constructor, and stops at more values than any real one has."""

    def __init__(self) -> None:
        self._values = 0

    def message(self, data: object, descriptor: Any, path: str) -> dict[str, object]:
        if not isinstance(data, Mapping):
            raise invalid(path, "expected an object")
        fields: dict[str, object] = {}
        for name, value in data.items():
            field = _find_field(descriptor, str(name), path)
            if value is not None:
                inner = join_path(path, field.name)
                _check_unset(field, fields, inner)
                fields[field.name] = self._field(value, field, inner)
        return fields

    def _field(self, value: object, field: Any, path: str) -> object:
        self._values += len(value) if field.is_repeated and isinstance(value, list | tuple | Mapping) else 1
        if self._values > MAX_VALUES:
            raise over_limit(path, f"a request holds at most {MAX_VALUES} values", MAX_VALUES)
        if field.message_type and field.message_type.GetOptions().map_entry:
            return _options(value, path)
        if not field.is_repeated:
            return self._value(value, field, path)
        if not isinstance(value, list | tuple):
            raise invalid(path, "expected a list")
        return [self._value(item, field, f"{path}[{index}]") for index, item in enumerate(value)]

    def _value(self, value: object, field: Any, path: str) -> object:
        if field.message_type is Duration.DESCRIPTOR:
            return _duration(value, path)
        if field.message_type:
            return self.message(value, field.message_type, path)
        if field.enum_type:
            return _enum(value, field, path)
        return _SCALARS[field.type](value, path)


def _find_field(descriptor: Any, name: str, path: str) -> Any:
    name = shortened(name)
    if field := descriptor.fields_by_name.get(name) or descriptor.fields_by_camelcase_name.get(name):
        return field
    known = descriptor.fields_by_name if "_" in name else descriptor.fields_by_camelcase_name
    raise invalid(join_path(path, name), unknown("field", name, known))


def _check_unset(field: Any, given: Mapping[str, object], path: str) -> None:
    """A field can be given under both of its spellings, or beside another of its `oneof`."""
    if field.name in given:
        raise invalid(path, "this field is given twice")
    for rival in field.containing_oneof.fields if field.containing_oneof else ():
        if rival.name in given:
            raise invalid(path, f'give this or "{rival.name}", not both')


def _options(value: object, path: str) -> dict[str, str]:
    """Table options are the only map that a request has."""
    if not isinstance(value, Mapping) or not all(isinstance(item, str | int) for item in value.values()):
        raise invalid(path, 'expected an object of table options, such as {"max-rounds": 10}')
    return {_text(name, path): _text(option_text(item), path) for name, item in value.items()}


def _enum(value: object, field: Any, path: str) -> int:
    words = enum_words(field.enum_type)
    if type(value) is int and value in words:
        return value
    spelt = str(value).strip().replace("-", "_")
    for choice in field.enum_type.values:
        if spelt.upper() == choice.name or spelt.lower() == (words[choice.number] or ""):
            return int(choice.number)
    known = field.enum_type.values_by_name if spelt.isupper() else filter(None, words.values())
    raise invalid(path, unknown(field.name, spelt, known))


def _duration(value: object, path: str) -> Duration:
    if not isinstance(value, str):
        raise invalid(path, 'expected a time as text with its unit, such as "0.25s"')
    with blaming(path):
        return duration_message(float(value[:-1]) if _SECONDS.fullmatch(value) else parse_duration(value))


def _boolean(value: object, path: str) -> bool:
    if not isinstance(value, bool):
        raise invalid(path, "expected true or false")
    return value


def _integer(allowed: range, value: object, path: str) -> int:
    if isinstance(value, float | str) and (whole := _WHOLE_NUMBER.fullmatch(str(value))):
        value = int(whole[1])
    if type(value) is not int:
        raise invalid(path, "expected a whole number")
    if value not in allowed:
        raise invalid(path, "this number is out of range")
    return value


def _text(value: object, path: str) -> str:
    if not isinstance(value, str):
        raise invalid(path, "expected text")
    try:
        value.encode()
    except UnicodeError:  # JSON can spell half of a surrogate pair, which protobuf can't hold.
        raise invalid(path, "this text is not valid Unicode") from None
    return value


def _bytes(value: object, path: str) -> bytes:
    """Either alphabet of base64, with or without its padding, and wrapped or on one line."""
    if isinstance(value, str):
        digits = "".join(value.split()).rstrip("=").replace("-", "+").replace("_", "/")
        with suppress(ValueError):
            return base64.b64decode(digits + "=" * (-len(digits) % 4), validate=True)
    raise invalid(path, "expected bytes in base64")


_SCALARS: dict[int, Callable[[object, str], object]] = {
    FieldDescriptor.TYPE_BOOL: _boolean,
    FieldDescriptor.TYPE_BYTES: _bytes,
    FieldDescriptor.TYPE_INT32: partial(_integer, range(-(2**31), 2**31)),
    FieldDescriptor.TYPE_STRING: _text,
    FieldDescriptor.TYPE_UINT64: partial(_integer, range(2**64)),
}
