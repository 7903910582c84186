"""Reads a snapshot from JSON, whether the engine wrote it (`"green"`) or protobuf did (`"TAKENOKO_COLOUR_GREEN"`)."""

import re
from collections.abc import Mapping
from typing import Any

from google.protobuf.descriptor import FieldDescriptor

from niwashi.engine import SnapshotError
from niwashi.engine.fields import join_path
from niwashi.engine.game import Json
from niwashi.engine.words import unknown
from niwashi.v1.common_pb2 import Snapshot

_PLAIN_TYPES = {
    FieldDescriptor.TYPE_BOOL: (bool, "true or false"),
    FieldDescriptor.TYPE_INT32: (int, "a whole number"),
    FieldDescriptor.TYPE_STRING: (str, "text"),
}
_WHOLE_NUMBER = re.compile(r" *(-?[0-9]{1,20})(?:\.0)? *")
_INT32 = range(-(2**31), 2**31)


def parse_snapshot(data: Mapping[str, Any]) -> Snapshot:
    """Only the shape is checked here, and a wrong one raises SnapshotError. The referee checks the rest."""
    return Snapshot(**_fields(Snapshot.DESCRIPTOR, data, ""))


def _fields(message: Any, data: object, path: str) -> Json:
    if not isinstance(data, Mapping):
        raise SnapshotError(path, "expected an object")
    fields: Json = {}
    for name, value in data.items():
        field = message.fields_by_name.get(name) or message.fields_by_camelcase_name.get(name)
        if field is None:
            raise SnapshotError(path, unknown("field", str(name), message.fields_by_name))
        if value is None:
            continue
        rivals = field.containing_oneof.fields if field.containing_oneof else [field]
        if rival := next((rival for rival in rivals if rival.name in fields), None):
            raise SnapshotError(join_path(path, field.name), f'"{rival.name}" is given already')
        fields[field.name] = (_list if field.is_repeated else _value)(field, value, join_path(path, field.name))
    return fields


def _list(field: Any, items: object, path: str) -> list[object]:
    if not isinstance(items, list | tuple):
        raise SnapshotError(path, "expected a list")
    return [_value(field, item, f"{path}[{index}]") for index, item in enumerate(items)]


def _value(field: Any, value: object, path: str) -> object:
    if field.message_type:
        return _fields(field.message_type, value, path)
    if field.enum_type:
        return _enum_number(field, value, path)
    kind, description = _PLAIN_TYPES[field.type]
    # Protobuf's JSON allows a whole number to be written as 2.0 or "2".
    if kind is int and isinstance(value, float | str) and (whole := _WHOLE_NUMBER.fullmatch(str(value))):
        value = int(whole[1])
    if type(value) is not kind:
        raise SnapshotError(path, f"expected {description}")
    if kind is int and value not in _INT32:
        raise SnapshotError(path, "this number is far out of range")
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _enum_number(field: Any, value: object, path: str) -> object:
    enum = field.enum_type
    if type(value) is int and value in _INT32 and value in enum.values_by_number:
        return value
    prefix = enum.values_by_number[0].name.lower().removesuffix("unspecified")
    numbers = {choice.name.lower().removeprefix(prefix): choice.number for choice in enum.values}
    word = str(value).strip().lower().replace("-", "_").removeprefix(prefix) or "unspecified"
    if word not in numbers:
        raise SnapshotError(path, unknown(field.name, word, [name for name in numbers if numbers[name]]))
    return numbers[word]
