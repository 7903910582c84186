"""Reading typed input: JSON shaped as a message of the API. Every error names the path of its field.

As in proto3, a missing or null field is a zero, names may be camelCase, and `COLOUR_GREEN` is `green`.
"""

import re
from collections.abc import Collection, Mapping
from typing import Any

from niwashi.engine.errors import SnapshotError
from niwashi.engine.reading.words import listed, quoted, shortened, unknown

MAX_TEXT_CHARACTERS = 200

_CAPITAL = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,20}")


class Fields:
    """One message. A field outside `known` is refused at once; the others are checked as they are read."""

    def __init__(self, data: object, known: Collection[str], path: str = "") -> None:
        self.path = path
        if not isinstance(data, Mapping):
            raise SnapshotError(path, f"expected an object, not {_shown(data)}")
        self._values: dict[str, Any] = {}
        for key, value in data.items():
            name = key if key in known else _CAPITAL.sub("_", shortened(str(key))).lower()
            if name not in known:
                raise self.error(shortened(str(key)), unknown("field", name, known))
            if name in self._values:
                raise self.error(name, "this field is given twice")
            self._values[name] = value

    def path_of(self, name: str) -> str:
        return join_path(self.path, name)

    def error(self, name: str, message: str) -> SnapshotError:
        """An error to raise about a field, or with an empty name about this message."""
        return SnapshotError(self.path_of(name), message)

    def has(self, name: str) -> bool:
        return self._values.get(name) is not None

    def raw(self, name: str) -> Any:
        """The value as it was given, or None."""
        return self._values.get(name)

    def integer(self, name: str, low: int, high: int, default: int = 0) -> int:
        """A missing field is `default`, which must be in range too."""
        if not self.has(name) and not low <= default <= high:
            raise self.error(name, f"this field is required: a number from {low} to {high}")
        return _integer(self._values[name], low, high, self.path_of(name)) if self.has(name) else default

    def boolean(self, name: str) -> bool:
        value = self._values.get(name)
        if value is not None and not isinstance(value, bool):
            raise self.error(name, f"expected true or false, not {_shown(value)}")
        return bool(value)

    def text(self, name: str, limit: int = MAX_TEXT_CHARACTERS) -> str:
        return _text(self._values[name], limit, self.path_of(name)) if self.has(name) else ""

    def optional_word(self, name: str, choices: Collection[str]) -> str | None:
        """An enum's value as one of `choices`, or None if it is missing or unspecified."""
        return _word(self._values[name], choices, self.path_of(name)) if self.has(name) else None

    def word(self, name: str, choices: Collection[str], default: str | None = None) -> str:
        """Like `optional_word`, but required unless there is a default."""
        word = self.optional_word(name, choices) or default
        if word is None:
            raise self.error(name, f"this field is required: {listed(choices)}")
        return word

    def message(self, name: str, known: Collection[str]) -> "Fields":
        """A missing message is an empty one; `has` tells them apart."""
        return Fields(self._values[name] if self.has(name) else {}, known, self.path_of(name))

    def messages(self, name: str, known: Collection[str], limit: int) -> "list[Fields]":
        return [Fields(item, known, path) for path, item in self.items(name, limit)]

    def integers(self, name: str, low: int, high: int, limit: int) -> list[int]:
        return [_integer(item, low, high, path) for path, item in self.items(name, limit)]

    def texts(self, name: str, limit: int) -> list[str]:
        return [_text(item, MAX_TEXT_CHARACTERS, path) for path, item in self.items(name, limit)]

    def words(self, name: str, choices: Collection[str], limit: int) -> list[str]:
        words = []
        for path, item in self.items(name, limit):
            if (word := _word(item, choices, path)) is None:
                raise SnapshotError(path, f"expected {listed(choices)}")
            words.append(word)
        return words

    def items(self, name: str, limit: int) -> list[tuple[str, Any]]:
        """The path and the raw value of each item of a repeated field with at most `limit` items."""
        items = self._values[name] if self.has(name) else ()
        if not isinstance(items, list | tuple):
            raise self.error(name, f"expected a list, not {_shown(items)}")
        if len(items) > limit:
            raise self.error(name, f"{len(items)} items are too many; the most is {limit}")
        path = self.path_of(name)
        return [(f"{path}[{index}]", item) for index, item in enumerate(items)]


def join_path(outer: str, inner: str) -> str:
    return f"{outer}.{inner}" if outer and inner else outer or inner


def _integer(value: object, low: int, high: int, path: str) -> int:
    if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value):
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise SnapshotError(path, f"expected a number from {low} to {high}, not {_shown(value)}")
    return value


def _text(value: object, limit: int, path: str) -> str:
    if not isinstance(value, str):
        raise SnapshotError(path, f"expected text, not {_shown(value)}")
    if len(value) > limit:
        raise SnapshotError(path, f"this text is over {limit} characters long")
    return value


def _word(value: object, choices: Collection[str], path: str) -> str | None:
    if not isinstance(value, str):
        raise SnapshotError(path, f"expected {listed(choices)}, not {_shown(value)}")
    if value in choices:
        return value
    spelt = _text(value, MAX_TEXT_CHARACTERS, path).lower().replace("-", "_")
    by_spelling = {choice.lower().replace("-", "_"): choice for choice in choices}
    parts = spelt.split("_")
    # Only an upper-case name carries its enum's prefix. The longest ending wins.
    for start in range(len(parts) if value.isupper() else 1):
        if choice := by_spelling.get("_".join(parts[start:])):
            return choice
    if parts[-1] == "unspecified" or not value:
        return None
    raise SnapshotError(path, unknown("value", value.lower(), choices))


def _shown(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, int | float):
        return "a number that large" if abs(value) > 1e20 else str(value)
    return "an object" if isinstance(value, Mapping) else f"a {type(value).__name__}"
