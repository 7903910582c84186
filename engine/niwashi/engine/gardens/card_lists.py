"""What deck files and finished gardens share: lines that list cards."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, dropwhile, islice

from niwashi.engine.errors import NotationError
from niwashi.engine.gardens.cards import is_card
from niwashi.engine.reading.text import MAX_TITLE_LINES, plain

MAX_LINE_CHARACTERS = 2000

_SEPARATORS = re.compile('[,;"]')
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


def names_a_card(text: str) -> bool:
    """Whether a line starts or ends with a card, and so is no title."""
    words = text[:MAX_LINE_CHARACTERS].split()
    return is_card(words[0]) or (is_card(words[-1]) and sum(map(is_card, words)) * 2 >= len(words))
