"""Reading a request from JSON: protobuf's mapping, with errors that name their field.

It also takes enums and times as the rest of Niwashi writes them, `green` and `250ms`, so a snapshot's file can be sent.
A table option may be a number, true or false.
"""

import json
import re
from typing import Any

from google.protobuf import json_format
from google.protobuf.duration_pb2 import Duration
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from niwashi.engine.fields import join_path
from niwashi.engine.quantities import parse_duration
from niwashi.engine.words import shortened, unknown
from niwashi.server.errors import blaming, invalid, over_limit, unreadable
from niwashi.server.messages import option_text
from niwashi.server.typed import enum_words

MAX_VALUES = 20_000

_STANDARD_DURATION = re.compile(r"-?[0-9]{1,12}(\.[0-9]{1,9})?s")
_WRAPPING = re.compile(r"Failed to parse \w+ field: |\.* at \w+Request\S*$|\.+$")
_PARSE_ERRORS = (json_format.ParseError, OverflowError)
_CAUSE_CHARACTERS = 300


def from_json(data: bytes, kind: type[Message]) -> Message:
    standardiser = _Standardiser()
    standard = standardiser.message(_load(data), kind.DESCRIPTOR, "")
    try:
        return json_format.ParseDict(standard, kind())
    except _PARSE_ERRORS as error:
        # protobuf doesn't always say where a value has the wrong type, so each is tried alone.
        path = next((path for path, field, value in standardiser.fields if not _fits(field, value)), "")
        raise invalid(path, _WRAPPING.sub("", shortened(str(error), _CAUSE_CHARACTERS))) from None


def _fits(field: Any, value: object) -> bool:
    try:
        json_format.ParseDict({field.name: value}, GetMessageClass(field.containing_type)())
    except _PARSE_ERRORS:
        return False
    return True


def _load(data: bytes) -> object:
    try:
        value = json.loads(data, object_pairs_hook=_without_repeats) if data.strip() else {}
        # JSON can spell half of a surrogate pair, which protobuf can't hold.
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeError:
        raise unreadable("the request's text is not valid Unicode") from None
    except RecursionError:
        raise unreadable("the JSON is nested too deeply") from None
    except ValueError as error:
        raise unreadable(f"the request is not JSON: {error}") from None
    return value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f'"{shortened(name)}" is given twice')
        fields[name] = value
    return fields


class _Standardiser:
    """Walks one request, and stops at more values than any real one has, before protobuf's slow parse."""

    def __init__(self) -> None:
        self._values = 0
        self.fields: list[tuple[str, Any, object]] = []
        """The path, descriptor and value of each field that was met, the innermost first."""

    def message(self, value: object, descriptor: Any, path: str) -> dict[str, object]:
        if not isinstance(value, dict):
            raise invalid(path, "expected a JSON object")
        fields: dict[str, object] = {}
        for name, item in value.items():
            field = descriptor.fields_by_camelcase_name.get(name) or descriptor.fields_by_name.get(name)
            if field is None:
                known = [field.json_name for field in descriptor.fields]
                raise invalid(join_path(path, shortened(name)), unknown("field", name, known))
            inner = join_path(path, field.name)
            if field.name in fields:
                raise invalid(inner, "this field is given twice")
            if item is not None and (rival := _given_rival(field, fields)):
                raise invalid(inner, f'give this or "{rival}", not both')
            fields[field.name] = self._field(item, field, inner)
            self.fields.append((inner, field, fields[field.name]))
        return fields

    def _field(self, value: object, field: Any, path: str) -> object:
        self._values += len(value) + 1 if isinstance(value, list | dict) else 1
        if self._values > MAX_VALUES:
            raise over_limit(path, f"a request holds at most {MAX_VALUES} values", MAX_VALUES)
        if value is None:
            return None
        if field.message_type and field.message_type.GetOptions().map_entry:
            return _options(value, path)
        if not field.is_repeated:
            return self._value(value, field, path)
        if not isinstance(value, list):
            raise invalid(path, "expected a JSON list")
        return [self._value(item, field, f"{path}[{index}]") for index, item in enumerate(value)]

    def _value(self, value: object, field: Any, path: str) -> object:
        if field.enum_type:
            return _enum(value, field.enum_type, path)
        if field.type in (field.TYPE_STRING, field.TYPE_BYTES) and not isinstance(value, str):
            raise invalid(path, "expected text" if field.type == field.TYPE_STRING else "expected bytes in base64")
        if field.message_type is Duration.DESCRIPTOR:
            return _duration(value, path)
        return self.message(value, field.message_type, path) if field.message_type else value


def _given_rival(field: Any, given: dict[str, object]) -> str | None:
    """Another field of the same `oneof` that has a value already."""
    rivals = field.containing_oneof.fields if field.containing_oneof else ()
    return next((rival.name for rival in rivals if given.get(rival.name) is not None), None)


def _options(value: object, path: str) -> dict[str, str]:
    """Table options are the only map that a request has."""
    if not isinstance(value, dict) or not all(isinstance(item, str | int) for item in value.values()):
        raise invalid(path, 'expected a JSON object of table options, such as {"max-rounds": 10}')
    return {name: option_text(item) for name, item in value.items()}


def _enum(value: object, enum: Any, path: str) -> object:
    if not isinstance(value, str) or value in enum.values_by_name:
        return value
    numbers = {word: number for number, word in enum_words(enum).items() if word}
    if value.lower() not in numbers:
        raise invalid(path, unknown("value", value, enum.values_by_name if value.isupper() else numbers))
    return numbers[value.lower()]


def _duration(value: object, path: str) -> str:
    if not isinstance(value, str):
        raise invalid(path, 'expected a time as text with its unit, such as "0.25s"')
    with blaming(path):
        return value if _STANDARD_DURATION.fullmatch(value) else f"{parse_duration(value):.9f}s"
