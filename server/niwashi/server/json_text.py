"""Reading JSON text, with every way in which that can fail as one error. It doesn't import protobuf."""

import json
from typing import Any

from niwashi.engine import NiwashiError
from niwashi.engine.reading.words import quoted


class JsonError(NiwashiError):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except JsonError:
        raise
    except json.JSONDecodeError as error:
        raise JsonError(f"this isn't JSON: {error.msg.lower()} (column {error.colno})", error.lineno) from None
    except UnicodeError:
        raise JsonError("this isn't JSON: its text is not UTF-8") from None
    except RecursionError:
        raise JsonError("this JSON is nested too deeply") from None
    except ValueError:
        raise JsonError("this JSON holds too long a number") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise JsonError(f"an object has the field {quoted(name)} twice")
        fields[name] = value
    return fields
