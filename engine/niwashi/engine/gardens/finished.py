"""Scoring finished gardens that people type as three rows each, without the moves."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from niwashi.engine.errors import NotationError
from niwashi.engine.game import SeatScore
from niwashi.engine.gardens.cards import is_card, names_a_card, parse_card
from niwashi.engine.gardens.decks import read_decks
from niwashi.engine.gardens.model import FINAL_SOURCES, MAX_PLAYERS, ROW_LETTERS, UNATTRIBUTED, Garden, Row, row_letter
from niwashi.engine.gardens.pieces import MAX_CARD_POINTS, ROW_LENGTH, ROWS, SIDE_LENGTH
from niwashi.engine.gardens.rules import GardensRules
from niwashi.engine.gardens.table import final_scoring, lay_table
from niwashi.engine.reading.card_lists import body, words_of
from niwashi.engine.reading.faults import Faults
from niwashi.engine.reading.text import read_lines
from niwashi.engine.reading.words import quoted, resembles, unknown

MAX_TRACK = ROWS * ROW_LENGTH * MAX_CARD_POINTS

_COLUMNS = [column for column in range(-SIDE_LENGTH, SIDE_LENGTH + 1) if column]
_CENTRE_BOARD = "|"
_HEADING = re.compile(r"(?:garden|seat|player) ?:? ?([0-9]{1,3})(?: ?[:.] ?.*| .*)?")
_TRACK = re.compile(r"track(?: ?[:=] ?| |$)(.*)")
_LABELLED_ROW = re.compile(r"(?:row )?([abc])(?: ?[:.] ?| |$)(.*)")
_POINTS = re.compile("[0-9]{1,4}")


@dataclass
class _Draft:
    """A garden as far as it has been read."""

    line_index: int
    rows: dict[int, list[int]] = field(default_factory=dict)
    track: int | None = None


def score_gardens(text: str) -> list[SeatScore]:
    """Each garden's points by source, and its total if its track is given. Raises RecordError."""
    drafts = _read_drafts(read_lines(text, "table"))
    gardens = [
        Garden([Row(dict(zip(_COLUMNS, draft.rows[row], strict=True)), SIDE_LENGTH) for row in range(ROWS)])
        for draft in drafts
    ]
    state = lay_table(GardensRules(len(gardens), read_decks(None)), gardens)
    scores = []
    for seat, draft in enumerate(drafts):
        points = {} if draft.track is None else {UNATTRIBUTED: draft.track}
        points |= zip(FINAL_SOURCES, final_scoring(state, seat).points, strict=True)
        scores.append(SeatScore(points, None if draft.track is None else sum(points.values())))
    return scores


def _read_drafts(lines: Sequence[str]) -> list[_Draft]:
    faults, reader = Faults(lines), _GardenReader()
    faults.read_each(takewhile(lambda _: len(reader.drafts) <= MAX_PLAYERS, body(lines, _is_title)), reader.read)
    if not faults:
        _check_complete(reader.drafts, faults)
    faults.raise_any()
    return reader.drafts


class _GardenReader:
    """A garden starts at its heading, or else where the one before has no room for the line."""

    def __init__(self) -> None:
        self.drafts: list[_Draft] = []

    def read(self, index: int, text: str) -> None:
        if heading := _HEADING.fullmatch(text):
            self._start_garden(index)
            if int(heading[1]) != len(self.drafts):
                raise NotationError(f"gardens are typed in seat order, so this one is garden {len(self.drafts)}")
        elif track := _TRACK.fullmatch(text):
            self._read_track(index, track[1])
        elif row := _LABELLED_ROW.fullmatch(text):
            self._read_row(index, ROW_LETTERS.index(row[1]), row[2])
        elif ":" in text:
            raise NotationError(unknown("label", text.partition(":")[0].strip(), ("garden", "track", "A", "B", "C")))
        elif not any(map(is_card, words_of(text))):
            raise NotationError('expected a row of cards, or a line such as "track: 31" or "garden 2: Ada"')
        else:
            self._read_row(index, None, text)

    def _start_garden(self, index: int) -> None:
        self.drafts.append(_Draft(index))
        if len(self.drafts) > MAX_PLAYERS:
            raise NotationError(f"this starts a fifth garden, but the game is for 1 to {MAX_PLAYERS} players")

    def _read_track(self, index: int, points: str) -> None:
        if not _POINTS.fullmatch(points) or int(points) > MAX_TRACK:
            raise NotationError(f"the track is one garden's points in play, 0 to {MAX_TRACK}, not {quoted(points)}")
        if self.drafts and self.drafts[-1].track is not None and len(self.drafts[-1].rows) < ROWS:
            raise NotationError(f"garden {len(self.drafts)} has its track already")
        if not self.drafts or self.drafts[-1].track is not None:
            self._start_garden(index)
        self.drafts[-1].track = int(points)

    def _read_row(self, index: int, row: int | None, text: str) -> None:
        if not self.drafts or len(self.drafts[-1].rows) == ROWS:
            self._start_garden(index)
        rows = self.drafts[-1].rows
        if row in rows:
            raise NotationError(f"garden {len(self.drafts)} has its row {row_letter(row)} already")
        # The row is claimed before it is read, so that one slip isn't blamed on the following lines too.
        cards = rows.setdefault(min(set(range(ROWS)) - set(rows)) if row is None else row, [])
        cards += _parse_row(text)


def _is_title(text: str) -> bool:
    if _HEADING.fullmatch(text) or _TRACK.fullmatch(text):
        return False
    text = row[2] if (row := _LABELLED_ROW.fullmatch(text)) else text
    key, colon, _ = text.partition(":")
    return bool(text) and not names_a_card(text) and not (colon and resembles(key.strip(), "track"))


def _parse_row(text: str) -> list[int]:
    words = words_of(text.replace(_CENTRE_BOARD, f" {_CENTRE_BOARD} "))
    cards = [parse_card(word) for word in words if word != _CENTRE_BOARD]
    if len(cards) != ROW_LENGTH:
        raise NotationError(f"a finished row has {ROW_LENGTH} cards, not {len(cards)}")
    if words.count(_CENTRE_BOARD) == 1 and words[SIDE_LENGTH] != _CENTRE_BOARD:
        raise NotationError(f'the centre board, "{_CENTRE_BOARD}", has {SIDE_LENGTH} cards on either side')
    return cards


def _check_complete(drafts: Sequence[_Draft], faults: Faults) -> None:
    if not drafts:
        faults.add(0, 'there is no garden here; type each as three rows of eight cards, starting "A:", "B:" and "C:"')
    for seat, draft in enumerate(drafts, 1):
        if missing := [row_letter(row) for row in range(ROWS) if row not in draft.rows]:
            faults.add(draft.line_index, f"garden {seat}, which starts here, has no row {missing[0]}")
