"""Moves and displays, in a record's notation and in typed form."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated

from niwashi.engine.core.contract import CHANCE_FLAG
from niwashi.engine.errors import NotationError, SnapshotError
from niwashi.engine.game import Json
from niwashi.engine.gardens.cards import card_name, parse_card, read_card, typed_card
from niwashi.engine.gardens.model import ROW_LETTERS, SIDE_WORDS, row_letter
from niwashi.engine.gardens.pieces import MAX_DISPLAY
from niwashi.engine.gardens.table import pack_display, pack_take, unpack_display, unpack_take
from niwashi.engine.reading.fields import Fields, enum, repeated
from niwashi.engine.reading.paths import FieldPath
from niwashi.engine.reading.words import quoted, unknown

_KINDS = ("take", "display")

read_row = enum(ROW_LETTERS, "gardens_row")
read_cards = repeated(read_card, MAX_DISPLAY)


class _Move(Fields):
    kind: Annotated[int, enum(_KINDS, "kind")]
    row: Annotated[int, read_row]
    card: Annotated[int | None, read_card] = None
    side: Annotated[int | None, enum(SIDE_WORDS, "gardens_side")] = None
    cards: Annotated[Sequence[int], read_cards] = ()


def parse_move(text: str) -> int:
    verb, *parts = text.split(" ")
    if verb == "display":
        raise NotationError('a display is a chance outcome, so its line starts with "*" and not with a seat')
    if verb != "take":
        raise NotationError(unknown("move", verb, ["take"]))
    if len(parts) != 3:
        raise NotationError('"take" needs a row, a card and a side, such as "take A tree1+bench left"')
    row, card = parse_row(parts[0]), parse_card(parts[1])
    if parts[2] not in SIDE_WORDS:
        raise NotationError(unknown("side", parts[2], SIDE_WORDS))
    return pack_take(row, card, SIDE_WORDS.index(parts[2]))


def parse_chance(text: str) -> int:
    verb, *parts = text.split(" ")
    if verb == "take":
        raise NotationError('"take" is a move, so its line starts with a seat\'s number and not with "*"')
    if verb != "display":
        raise NotationError(unknown("chance outcome", verb, ["display"]))
    if not 1 <= len(parts) - 1 <= MAX_DISPLAY:
        raise NotationError('"display" needs a row and one to four cards, such as "display A tree1 bench+statue"')
    return pack_display(parse_row(parts[0]), [parse_card(name) for name in parts[1:]])


def parse_row(word: str) -> int:
    if word not in ROW_LETTERS:
        raise NotationError(f"unknown row {quoted(word)}; expected A, B or C")
    return ROW_LETTERS.index(word)


@lru_cache(maxsize=2**14)
def notation(event: int) -> str:
    if event & CHANCE_FLAG:
        row, cards = unpack_display(event)
        return f"display {row_letter(row)} {' '.join(map(card_name, cards))}"
    row, card, side = unpack_take(event)
    return f"take {row_letter(row)} {card_name(card)} {SIDE_WORDS[side]}"


def details(event: int) -> Json:
    if event & CHANCE_FLAG:
        row, cards = unpack_display(event)
        return {"kind": "display", "row": ROW_LETTERS[row], "cards": [typed_card(card) for card in cards]}
    row, card, side = unpack_take(event)
    return {"kind": "take", "row": ROW_LETTERS[row], "card": typed_card(card), "side": SIDE_WORDS[side]}


def parse_details(details: object, path: FieldPath) -> int:
    move = _Move(details, path).whole()
    if _KINDS[move.kind] == "take":
        if move.cards:
            raise SnapshotError("cards", 'a take has one card, in "card"')
        card, side = move.required("card"), move.required("side")
        return pack_take(move.whole().row, card, side)
    if not move.cards:
        raise SnapshotError("cards", "a display has one to four cards")
    if (move.card, move.side) != (None, None):
        raise SnapshotError("side" if move.card is None else "card", 'a display has only a "row" and "cards"')
    return pack_display(move.row, move.cards)
