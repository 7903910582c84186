"""Scoring a game from each seat's claimed cards, typed without the moves."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from niwashi.engine.errors import NotationError
from niwashi.engine.game import SeatScore
from niwashi.engine.reading.card_lists import body, counted_cards, words_of
from niwashi.engine.reading.faults import Faults
from niwashi.engine.reading.text import read_lines
from niwashi.engine.reading.words import listed, nearest
from niwashi.engine.takenoko.cards import breakdown_of
from niwashi.engine.takenoko.names import CARD_NAMES, DECK_NAMES
from niwashi.engine.takenoko.notation import read_card
from niwashi.engine.takenoko.options import PLAYER_COUNTS
from niwashi.engine.takenoko.pieces import COPIES, DECK_SIZE, emperor_count

_EMPEROR = "emperor"
_MOST_SEATS = PLAYER_COUNTS[-1]
_SURE_GUESS = 0.8
_WORDS_GUESSED = 8
# `seat 1`, `player 1 (Ana):` or `1.`, which a name or cards may follow.
_HEADING = re.compile(r"(?:(?:seat|player) ?:? ?([0-9]{1,3})\b|([0-9])(?= ?[:.)]))(?: ?[:.)])? ?(?:([^:]*): ?)?(.*)")
_NO_CARDS = ("none", "-", "0")


@dataclass
class _Seat:
    line_index: int
    cards: list[int] = field(default_factory=list)
    emperor_index: int | None = None
    """The line that gives it the Emperor."""


def score_claims(text: str) -> list[SeatScore]:
    """Raises RecordError."""
    lines = read_lines(text, "table")
    faults, reader = Faults(lines), _ClaimReader()
    faults.read_each(takewhile(lambda _: len(reader.seats) <= _MOST_SEATS, body(lines, _is_title)), reader.read)
    if not faults and len(reader.seats) not in PLAYER_COUNTS:
        message = f'the game has 2 to {_MOST_SEATS} seats; list each one, as in "seat 1: panda-green plot-pink-line"'
        faults.add(reader.seats[0].line_index if reader.seats else 0, message)
    faults.raise_any()
    emperor = _find_emperor(reader.seats, faults)
    faults.raise_any()
    points = [breakdown_of(seat.cards, seat is emperor) for seat in reader.seats]
    return [SeatScore(each, sum(each.values()), each["panda"]) for each in points]


class _ClaimReader:
    """A seat starts at its heading, or at any label before a colon and a card. Its cards may take several lines."""

    def __init__(self) -> None:
        self.seats: list[_Seat] = []

    def read(self, index: int, text: str) -> None:
        words_of(text)  # refuses an overlong line
        if heading := _HEADING.fullmatch(text):
            self._start_seat(index)
            if int(heading[1] or heading[2]) != len(self.seats):
                raise NotationError(f"seats are typed in order, so this one is seat {len(self.seats)}")
            name, rest = heading[3] or "", heading[4]
            if _mentions_a_card(name):
                raise NotationError("a colon may follow the seat or its name, but no card")
            if name or rest == _EMPEROR or _mentions_a_card(rest):
                self._add_cards(index, rest)
        elif ":" in text:
            label, _, cards = (part.strip() for part in text.partition(":"))
            if not (_mentions_a_card(cards) or cards in _NO_CARDS) or _mentions_a_card(label) or label == _EMPEROR:
                raise NotationError('expected a seat\'s claimed cards, as in "seat 1: panda-green emperor"')
            self._start_seat(index)
            self._add_cards(index, cards)
        elif self.seats:
            self._add_cards(index, text)
        else:
            raise NotationError('cards are listed after their seat, as in "seat 1: panda-green plot-pink-line"')

    def _start_seat(self, index: int) -> None:
        self.seats.append(_Seat(index))
        if len(self.seats) > _MOST_SEATS:
            raise NotationError(f"this starts a fifth seat, but the game is for 2 to {_MOST_SEATS} players")

    def _add_cards(self, index: int, text: str) -> None:
        words, seat = [] if text in _NO_CARDS else words_of(text), self.seats[-1]
        if _EMPEROR in words:
            if any(other.emperor_index is not None for other in self.seats):
                raise NotationError("the Emperor is given twice; only the first seat to reach the count takes it")
            seat.emperor_index = index
        for card in counted_cards([word for word in words if word != _EMPEROR], read_card, DECK_SIZE, "panda-green"):
            if sum(other.cards.count(card) for other in self.seats) == COPIES[card]:
                raise NotationError(f"too many of {CARD_NAMES[card]} are claimed; the box has {COPIES[card]}")
            seat.cards.append(card)


def _find_emperor(seats: Sequence[_Seat], faults: Faults) -> _Seat | None:
    """The cards tell, unless more than one seat reached the count in the last turns."""
    needed = emperor_count(len(seats))
    reached = {number: seat for number, seat in enumerate(seats, 1) if len(seat.cards) >= needed}
    for seat in seats:
        if seat.emperor_index is not None:
            if len(seat.cards) < needed:
                message = f"with {len(seats)} players the Emperor takes {needed} cards; this seat has {len(seat.cards)}"
                faults.add(seat.emperor_index, message)
            return seat
    if len(reached) > 1:
        message = f'seats {listed(reached, "and")} reached {needed} cards; add "{_EMPEROR}" to the first to do so'
        faults.add(reached[min(reached)].line_index, message)
    return next(iter(reached.values()), None)


def _is_title(text: str) -> bool:
    """Not `Ana:` or `Ana: none`, since skipping a seat would renumber the others."""
    _, colon, value = text.partition(":")
    return not (_HEADING.fullmatch(text) or _mentions_a_card(text) or (colon and value.strip() in ("", *_NO_CARDS)))


def _mentions_a_card(text: str) -> bool:
    """A misspelt card counts too, so that it is refused and never skipped as a name or a title."""
    words = text.split(maxsplit=_WORDS_GUESSED)[:_WORDS_GUESSED]
    return any(map(_is_card_like, words)) or any(name.replace("-", " ") in text for name in CARD_NAMES)


def _is_card_like(word: str) -> bool:
    deck, dash, _ = word.partition("-")
    return bool(dash and deck in DECK_NAMES) or bool(nearest(word, CARD_NAMES, _SURE_GUESS))
