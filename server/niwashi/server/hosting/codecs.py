"""Requests as they arrive. The gate decodes them once the key is checked, off the event loop if they are large."""

import json
from dataclasses import dataclass
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import DecodeError, Message

from niwashi.engine.fields import join_path
from niwashi.engine.words import shortened, unknown
from niwashi.server.errors import Code, ServiceError, invalid, over_limit

MAX_REQUEST_BYTES = 4 * 2**20
MAX_JSON_VALUES = 20_000
# Binary messages are decoded in C, and JSON in Python.
_BINARY_SPEED_UP = 16
_WELL_KNOWN_TYPES = "google.protobuf."


@dataclass(frozen=True, slots=True)
class Payload:
    data: bytes
    is_json: bool = False

    @property
    def weight(self) -> int:
        """Its size, as work for a `Reader`."""
        return len(self.data) if self.is_json else len(self.data) // _BINARY_SPEED_UP

    def decode(self, kind: type[Message]) -> Message:
        if self.is_json:
            return _from_json(self.data, kind)
        try:
            return kind.FromString(self.data)
        except DecodeError:
            raise _unreadable(f"these bytes are not a {kind.DESCRIPTOR.name}, or its text is not UTF-8") from None


def to_json(message: Message) -> bytes:
    """Zero values are written, so that a client never has to know a field's default."""
    data = json_format.MessageToDict(message, always_print_fields_with_no_presence=True)
    return json.dumps(data, separators=(",", ":")).encode()


def _from_json(data: bytes, kind: type[Message]) -> Message:
    try:
        value = json.loads(data, object_pairs_hook=_without_repeats) if data.strip() else {}
        json.dumps(value, ensure_ascii=False).encode()
    except UnicodeError:
        raise _unreadable("the request's text is not valid Unicode") from None
    except RecursionError:
        raise _unreadable("the JSON is nested too deeply") from None
    except ValueError as error:
        raise _unreadable(f"the request is not JSON: {error}") from None
    _check_shape(value, kind.DESCRIPTOR)
    try:
        return json_format.ParseDict(value, kind())
    except (json_format.ParseError, OverflowError) as error:
        # protobuf wraps the cause once for each message around it.
        raise _unreadable(shortened(str(error).rstrip("."), 300)) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f'"{shortened(name)}" is given twice')
        fields[name] = value
    return fields


def _check_shape(request: object, descriptor: Any) -> None:
    """Refuse an unknown field by its path, and more values than any real request has, before the slow parse."""
    pending = [("", request, descriptor)]
    values = 0
    while pending:
        path, message, descriptor = pending.pop()
        if not isinstance(message, dict):
            raise invalid(path, "expected a JSON object")
        for name, value in message.items():
            field = descriptor.fields_by_camelcase_name.get(name) or descriptor.fields_by_name.get(name)
            if field is None:
                known = [field.json_name for field in descriptor.fields]
                raise invalid(join_path(path, shortened(name)), unknown("field", name, known))
            values += len(value) + 1 if isinstance(value, list | dict) else 1
            if values > MAX_JSON_VALUES:
                raise over_limit(path, f"a request holds at most {MAX_JSON_VALUES} values", MAX_JSON_VALUES)
            if value is not None and _is_plain_message(field.message_type):
                pending += _parts(join_path(path, field.name), value, field)


def _is_plain_message(descriptor: Any) -> bool:
    return bool(descriptor) and not (
        descriptor.full_name.startswith(_WELL_KNOWN_TYPES) or descriptor.GetOptions().map_entry
    )


def _parts(path: str, value: object, field: Any) -> list[tuple[str, object, Any]]:
    if not field.is_repeated:
        return [(path, value, field.message_type)]
    if not isinstance(value, list):
        raise invalid(path, "expected a JSON list")
    return [(f"{path}[{index}]", item, field.message_type) for index, item in enumerate(value)]


def _unreadable(message: str) -> ServiceError:
    return ServiceError(Code.INVALID_ARGUMENT, "UNREADABLE_REQUEST", message)
