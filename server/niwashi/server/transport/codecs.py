"""Requests as they arrive. The gate decodes them once the key is checked, off the event loop if they are large."""

import json
from dataclasses import dataclass

from google.protobuf import json_format
from google.protobuf.message import DecodeError, Message

from niwashi.server.errors import Code, ServiceError, unreadable
from niwashi.server.json_messages import from_json
from niwashi.server.json_text import JsonError, parse_json

MAX_REQUEST_BYTES = 4 * 2**20
STALL_SECONDS = 30
# Binary messages are decoded in C, and JSON in Python.
_BINARY_SPEED_UP = 16


@dataclass(frozen=True, slots=True)
class Payload:
    data: bytes
    is_json: bool = False

    @property
    def weight(self) -> int:
        """Its size, as work for `ReadingThreads`."""
        return len(self.data) if self.is_json else len(self.data) // _BINARY_SPEED_UP

    def decode(self, kind: type[Message]) -> Message:
        try:
            if self.is_json:
                return from_json(kind, parse_json(self.data) if self.data.strip() else {})
            return kind.FromString(self.data)
        except JsonError as error:
            raise unreadable(f"line {error.line}: {error}") from None
        except DecodeError:
            raise unreadable(f"these bytes are not a {kind.DESCRIPTOR.name}, or its text is not UTF-8") from None


def stalled() -> ServiceError:
    return ServiceError(Code.DEADLINE_EXCEEDED, "UPLOAD_STALLED", f"the request stalled for {STALL_SECONDS} s")


def to_json(message: Message) -> bytes:
    """Zero values are written, so that a client never has to know a field's default."""
    data = json_format.MessageToDict(message, always_print_fields_with_no_presence=True)
    return json.dumps(data, separators=(",", ":")).encode()
