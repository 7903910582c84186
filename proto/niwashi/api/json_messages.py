"""A user's JSON as a message: a request to the server, or a snapshot that is given to a client.

It takes protobuf's JSON mapping, and also enums, times and table options as the rest of Niwashi writes them: `green`,
`250ms`, `true`. Protobuf's own parser takes only the first, and its errors don't always say which field is wrong.
"""

import base64
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from typing import Any, TypeVar

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import Message

from niwashi.api.errors import blaming, over_limit
from niwashi.api.messages import duration_message, enum_words, is_map, option_text
from niwashi.engine import NiwashiError, SnapshotError
from niwashi.engine.reading.fields import Shape, enum, flag, number, read_fields, read_whole, repeated, text
from niwashi.engine.reading.paths import FieldPath
from niwashi.engine.reading.quantities import parse_duration

M = TypeVar("M", bound=Message)

MAX_VALUES = 20_000

_SECONDS = re.compile(r"-?[0-9]{1,11}(?:\.[0-9]{1,9})?s")


def from_json(kind: type[M], data: object, path: str = "") -> M:
    """Only the shape is checked. A wrong one raises a `ServiceError` that names each field, under `path`."""
    values = [data]
    for value in values:
        for inner in value.values() if isinstance(value, Mapping) else ():
            values += inner if isinstance(inner, list | tuple) else [inner]
            if len(values) > 1 + MAX_VALUES:
                raise over_limit(path, f"a request holds at most {MAX_VALUES} values", MAX_VALUES)
    with blaming(""):
        return kind(**read_whole(partial(_read_message, kind.DESCRIPTOR), data, path))


def _read_message(descriptor: Any, value: object, path: FieldPath) -> dict[str, object]:
    fields = read_fields(_shapes_of(descriptor), value, path)
    for oneof in descriptor.oneofs:
        if len(given := [field.name for field in oneof.fields if field.name in fields]) > 1:
            raise SnapshotError(path.at(given[1]), f'give this or "{given[0]}", not both')
    return fields


@cache
def _shapes_of(descriptor: Any) -> dict[str, Shape]:
    return {field.name: _read_options if is_map(field) else _shape_of(field) for field in descriptor.fields}


def _shape_of(field: Any) -> Shape:
    shape: Shape
    if field.message_type:
        shape = _read_time if field.message_type is Duration.DESCRIPTOR else partial(_read_message, field.message_type)
    else:
        shape = _enum_shape(field.enum_type) if field.enum_type else _SCALARS[field.type]
    return repeated(shape, MAX_VALUES) if field.is_repeated else shape


def _enum_shape(descriptor: Any) -> Shape:
    words = [word for word in enum_words(descriptor).values() if word]
    read = enum(words, descriptor.values[0].name.lower().removesuffix("_unspecified"))
    return lambda value, path: 0 if (index := read(value, path)) is None else index + 1


def _read_options(value: object, path: FieldPath) -> dict[str, str]:
    """Table options are the only map that a request has."""
    if not isinstance(value, Mapping) or not all(isinstance(item, str | int) for item in value.values()):
        raise SnapshotError(path, 'expected an object of table options, such as {"max-rounds": 10}')
    return {text(name, path): text(option_text(item), path) for name, item in value.items()}


def _read_time(value: object, path: FieldPath) -> Duration:
    if not isinstance(value, str):
        raise SnapshotError(path, 'expected a time as text with its unit, such as "0.25s"')
    try:
        return duration_message(float(value[:-1]) if _SECONDS.fullmatch(value) else parse_duration(value))
    except NiwashiError as error:
        raise SnapshotError(path, str(error)) from None


def _read_bytes(value: object, path: FieldPath) -> bytes:
    """Either alphabet of base64, with or without its padding, and wrapped or on one line."""
    if isinstance(value, str):
        digits = "".join(value.split()).rstrip("=")
        with suppress(ValueError):
            return base64.b64decode(digits + "=" * (-len(digits) % 4), altchars="-_", validate=True)
    raise SnapshotError(path, "expected bytes in base64")


_SCALARS: dict[int, Shape] = {
    FieldDescriptor.TYPE_BOOL: flag,
    FieldDescriptor.TYPE_BYTES: _read_bytes,
    FieldDescriptor.TYPE_INT32: number(-(2**31), 2**31 - 1),
    FieldDescriptor.TYPE_STRING: text,
    FieldDescriptor.TYPE_UINT64: number(0, 2**64 - 1),
}
