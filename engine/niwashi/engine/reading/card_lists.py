"""What deck files and typed tables share: lines that list cards."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, dropwhile, islice

from niwashi.engine.errors import NotationError
from niwashi.engine.reading.text import MAX_TITLE_LINES, plain

MAX_LINE_CHARACTERS = 2000

_SEPARATORS = re.compile('[,;"]')
_COUNT = re.compile("([0-9]{1,3})[x\u00d7]?")
_JOINT = re.compile(r" ?\+ ?")


def body(lines: Sequence[str], is_title: Callable[[str], bool]) -> Iterator[tuple[int, str]]:
    """The index and plain text of each line that says something, after any title.

    Commas, semicolons and quotes, as a spreadsheet saves them, only separate words.
    """
    tidy = ((index, _JOINT.sub("+", plain(_SEPARATORS.sub(" ", line)))) for index, line in enumerate(lines) if line)
    spoken = (line for line in tidy if line[1])
    return chain(dropwhile(lambda line: is_title(line[1]), islice(spoken, MAX_TITLE_LINES)), spoken)


def words_of(text: str) -> list[str]:
    if len(text) > MAX_LINE_CHARACTERS:
        raise NotationError(f"this line is over {MAX_LINE_CHARACTERS} characters long")
    return text.split()


def counted_cards(words: Sequence[str], parse_card: Callable[[str], int], most: int, example: str) -> list[int]:
    """A number before a card, such as `3`, `3x` or `3 x`, gives its copies."""
    cards: list[int] = []
    copies = None
    for word in words:
        if copies is None and (count := _COUNT.fullmatch(word)):
            copies = int(count[1])
            if not 1 <= copies <= most:
                raise NotationError(f"a deck holds 1 to {most} copies of a card, not {copies}")
        elif copies is None or word not in ("x", "\u00d7"):
            cards += [parse_card(word)] * (copies or 1)
            copies = None
    if copies is not None:
        raise NotationError(f'the number of copies goes before its card, such as "2 {example}"')
    return cards
