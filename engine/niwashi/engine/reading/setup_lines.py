"""The lines of a set-up, as a game's reader takes them, and which word each field of its snapshot came from."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from niwashi.engine.errors import NotationError
from niwashi.engine.reading.paths import is_within

MAX_SETUP_LINE_CHARACTERS = 2000
NOTHING = "none"

_PAIR_OF_NUMBERS = re.compile(r"(?<![\w?])(?:\( ?)?(-?[0-9]+) ?, ?(-?[0-9]+)(?: ?\))?(?!\w)")
_PADDED_JOINT = re.compile(r" ?([+^:]) ?")
_COUNT = re.compile("([0-9]{1,3})[x\u00d7]?")


class SetupLines:
    def __init__(self, players: int, options: Mapping[str, str], values: Mapping[str, str]) -> None:
        """`values` are by key, in lower case with single spaces."""
        self.players = players
        self.options = options
        self._values = values
        self._sources: dict[str, tuple[str, str]] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def words(self, key: str, *fields: str, has_cells: bool = False) -> list[str]:
        """The words of the line that spells these fields. Commas, semicolons and lone slashes only help the eye."""
        self._sources |= dict.fromkeys(fields, (key, ""))
        text = _PADDED_JOINT.sub(r"\1", self._values.get(key, ""))
        if has_cells:
            # No line has a "#" of its own, since that starts a comment.
            text = _PAIR_OF_NUMBERS.sub(r" \1#\2 ", text.replace("/", " "))
        words = [word.replace("#", ",") for word in re.split("[ ,;]+", text) if word not in ("", "/")]
        return [] if words == [NOTHING] else words

    def append(self, items: list[Any], field: str, word: str, value: object) -> None:
        """Add an item to the list at a field, and remember the word that spelt it."""
        self._sources[f"{field}[{len(items)}]"] = self._sources[field][0], word
        items.append(value)

    def source_of(self, field: str) -> tuple[str, str]:
        """The key of the line that spells a field, and the word if one does alone. Either may be empty."""
        outer = [each for each in self._sources if is_within(field, each)]
        inner = [each for each in self._sources if is_within(each, field) and self._sources[each][0] in self._values]
        return self._sources.get(max(outer, key=len, default=None) or next(iter(inner), ""), ("", ""))


def counted_words(words: Sequence[str]) -> Iterator[tuple[int, str | NotationError]]:
    """Each word with the number before it, such as `2`, `2x` or `2 x`, or else with 1."""
    count = None
    for word in words:
        if count is None and (number := _COUNT.fullmatch(word)):
            count = int(number[1])
        elif count is None or word not in ("x", "\u00d7"):
            yield 1 if count is None else count, word
            count = None
    if count is not None:
        yield 1, NotationError(f"{count} must be followed by what it counts")


def with_counts(words: Sequence[str]) -> str:
    """`a 2x b` for a, b and b."""
    counts = ((len(list(same)), word) for word, same in groupby(words))
    return " ".join(word if count == 1 else f"{count}x {word}" for count, word in counts)
