"""Deck files: the three decks that the dealer deals and the search samples from."""

import re
from functools import lru_cache
from pathlib import Path

from niwashi.engine.errors import NotationError
from niwashi.engine.gardens.cards import names_a_card, parse_card
from niwashi.engine.gardens.model import row_letter
from niwashi.engine.gardens.notation import parse_row
from niwashi.engine.gardens.pieces import DECK_SIZE, ROWS
from niwashi.engine.reading.card_lists import body, counted_cards, words_of
from niwashi.engine.reading.faults import Faults
from niwashi.engine.reading.text import read_lines
from niwashi.engine.reading.words import quoted, resembles, unknown

Decks = tuple[tuple[int, ...], ...]

STAND_IN_FILE = Path(__file__).with_name("stand-in.deck")

_VERSION = 1
_VERSION_KEY = "deck-version"
_KEYS = (_VERSION_KEY, "deck", "name", "note")
# `deck: A`, `deck A` or `A:`, which cards may follow.
_HEADING = re.compile(r"(?:(?:deck|row)(?: ?: ?| )(?=[^ :](?:[ :]|$))|(?=[abc](?:[ :]|$)))(.) ?:? ?(.*)")


@lru_cache(maxsize=32)
def read_decks(text: str | None) -> Decks:
    """The decks of a file's text, or with None the stand-ins. Raises RecordError."""
    lines = read_lines(STAND_IN_FILE.read_bytes() if text is None else text, "deck file")
    faults = Faults(lines)
    reader = _DeckReader(faults)
    faults.read_each(body(lines, _is_title), reader.read)
    if not faults:
        _check_sizes(reader, len(lines) - 1, faults)
    faults.raise_any()
    return tuple(tuple(sorted(deck)) for deck in reader.decks)


def _is_title(text: str) -> bool:
    key, colon, _ = text.partition(":")
    if colon and any(resembles(key.strip(), known) for known in _KEYS):
        return False
    if heading := _HEADING.fullmatch(text):
        return bool(heading[2]) and not colon and not names_a_card(heading[2])
    return not names_a_card(text)


class _DeckReader:
    def __init__(self, faults: Faults) -> None:
        self.decks: list[list[int]] = [[] for _ in range(ROWS)]
        self.heading_indices: dict[int, int] = {}
        self._faults = faults
        self._row: int | None = None

    def read(self, index: int, text: str) -> None:
        if heading := _HEADING.fullmatch(text):
            self._row = parse_row(heading[1])
            self.heading_indices.setdefault(self._row, index)
            self._add_cards(heading[2])
        elif ":" in text:
            key, _, value = text.partition(":")
            self._check_key(index, key.strip(), value.strip())
        else:
            self._add_cards(text)

    def _add_cards(self, text: str) -> None:
        cards = counted_cards(words_of(text), parse_card, DECK_SIZE, "tree1+bench")
        if self._row is None:
            raise NotationError('cards are listed under their deck\'s heading, such as "deck: A"')
        deck = self.decks[self._row]
        if len(deck) > DECK_SIZE:  # an earlier line has the blame
            return
        deck += cards
        if len(deck) > DECK_SIZE:
            raise NotationError(f"this line brings deck {row_letter(self._row)} to {len(deck)} cards; it holds 32")

    def _check_key(self, index: int, key: str, value: str) -> None:
        if key not in _KEYS and not key.startswith("x-"):
            raise NotationError(unknown("key", key, _KEYS))
        if key == "deck":
            raise NotationError(f"unknown deck {quoted(value)}; expected A, B or C")
        if key == _VERSION_KEY:
            self._faults.check_version(index, value, _VERSION, "deck file")


def _check_sizes(reader: _DeckReader, last_index: int, faults: Faults) -> None:
    for row, deck in enumerate(reader.decks):
        letter = row_letter(row)
        if row not in reader.heading_indices:
            faults.add(last_index, f'deck {letter} is missing; list its {DECK_SIZE} cards under "deck: {letter}"')
            return
        if len(deck) < DECK_SIZE:
            faults.add(reader.heading_indices[row], f"deck {letter} needs {DECK_SIZE} cards, but has {len(deck)}")
