"""Reading JSON text, with every way in which that can fail as one error."""

from typing import Any

import rapidjson

from niwashi.engine.errors import Fault, RecordError
from niwashi.engine.reading.words import quoted


class _Decoder(rapidjson.Decoder):
    def start_object(self) -> list[tuple[str, Any]]:
        return []

    def end_object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for name, value in pairs:
            if name in fields:
                raise _malformed(f"an object has the field {quoted(name)} twice")
            fields[name] = value
        return fields


_decode = _Decoder(number_mode=rapidjson.NM_NONE, parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS)


def parse_json(text: bytes) -> Any:
    """It may have comments, and a comma before a closing bracket. Raises RecordError."""
    try:
        # The parser would take a NUL for the end of the text.
        return _decode(text.decode("utf-8-sig").replace("\0", "\1"))
    except RecordError:
        raise
    except rapidjson.JSONDecodeError as error:
        offset, _, cause = str(error).removeprefix("Parse error at offset ").partition(": ")
        lines = text[: int(offset)].decode("utf-8-sig", "ignore").split("\n")
        message = f"this isn't JSON: {cause.lower().rstrip('.')} (column {len(lines[-1]) + 1})"
        raise _malformed(message, len(lines)) from None
    except UnicodeError:
        raise _malformed("this isn't JSON: its text is not valid UTF-8") from None
    except RecursionError:
        raise _malformed("this JSON is nested too deeply") from None
    except ValueError:
        raise _malformed("this JSON holds too long a number") from None


def _malformed(message: str, line: int = 1) -> RecordError:
    return RecordError([Fault("malformed", line, "", message)])
