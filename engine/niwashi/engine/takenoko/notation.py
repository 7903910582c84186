"""Moves and chance outcomes as the text of a record."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial

from niwashi.engine.errors import NotationError
from niwashi.engine.reading.words import quoted, unknown
from niwashi.engine.takenoko import names
from niwashi.engine.takenoko.events import DRAW_SIZE, PARTS, EventParts
from niwashi.engine.takenoko.model import MAX_COORDINATE, Cell, Side
from niwashi.engine.takenoko.pieces import CARD_DRAWN, TILES_DRAWN, UNSEEN_CARD, UNSEEN_TILE

_LOOSELY_TYPED = re.compile(r"\(|[,+] | [,+]")
_PADDED_JOINT = re.compile(r" ?(,|\+(?![0-9])) ?")
_BRACKETS = re.compile(r" ?\( ?([^(), ]*,[^(), ]*) ?\) ?")
_CELL = re.compile(r"(-?[0-9]{1,2}),(-?[0-9]{1,2})")
_NUMBERS = re.compile(r"-?[0-9]+,-?[0-9]+")
_OVER_TWO_DIGITS = re.compile(r"[1-9][0-9]{2}")
_EXAMPLES = {
    "cell": "1,0",
    "side": "0,1 1,0",
    "tile": "green",
    "tiles": "green yellow+watershed pink",
    "improvement": "watershed",
    "deck": "panda",
    "card": "panda-green",
    "weather": "sun",
}
_DETAIL_NAMES = {
    "tile": names.TILE_NAMES,
    "improvement": names.IMPROVEMENT_NAMES,
    "deck": names.DECK_NAMES,
    "card": names.CARD_NAMES,
    "weather": names.WEATHER_NAMES,
}


@lru_cache(maxsize=1 << 14)
def notation(packed: int) -> str:
    event = EventParts.unpack(packed)
    return " ".join([names.KIND_NAMES[event.kind], *(_write_part(event, part) for part in PARTS[event.kind])])


def _parse_event(text: str, is_chance: bool) -> int:
    name, *words = _words(text)
    what, known = ("chance outcome", names.CHANCE_NAMES) if is_chance else ("move", names.MOVE_NAMES)
    if name in known:
        return _read_event(names.KIND_NAMES.index(name), words).packed
    if name in names.CHANCE_NAMES:
        raise NotationError(f'"{name}" is a chance outcome, so its line starts with * and not with a seat')
    if name in names.MOVE_NAMES:
        raise NotationError(f'"{name}" is a move, so its line starts with a seat and not with *')
    raise NotationError(unknown(what, name, known) if name else f"the {what} is missing")


parse_move = partial(_parse_event, is_chance=False)
parse_chance = partial(_parse_event, is_chance=True)


def read_card(word: str, may_be_unseen: bool = False) -> int:
    return UNSEEN_CARD if may_be_unseen and word == names.UNSEEN else _read_name("card", word, names.CARD_NAMES)


def check_draw(tiles: Sequence[int]) -> tuple[int, ...]:
    if not 1 <= len(tiles) <= DRAW_SIZE:
        raise NotationError(f"a draw has 1 to {DRAW_SIZE} plots, not {len(tiles)}")
    if 0 < tiles.count(UNSEEN_TILE) < len(tiles):
        raise NotationError("the plots of a draw are either all seen or all unseen")
    return tuple(tiles)


def _write_part(event: EventParts, part: str) -> str:
    if part == "tiles":
        return " ".join(map(names.tile_name, event.tiles))
    if part == "card":
        return names.card_name(event.detail)
    return _DETAIL_NAMES[part][event.detail] if part in _DETAIL_NAMES else str(getattr(event, part))


def _words(text: str) -> list[str]:
    if _LOOSELY_TYPED.search(text):
        text = _BRACKETS.sub(r" \1 ", _PADDED_JOINT.sub(r"\1", text))
    return text.split() or [""]


def _read_event(kind: int, words: list[str]) -> EventParts:
    parts = PARTS[kind]
    if kind == TILES_DRAWN and 1 <= len(words) <= DRAW_SIZE:
        return EventParts(kind, tiles=check_draw([UNSEEN_TILE if w == names.UNSEEN else _read_tile(w) for w in words]))
    if kind == TILES_DRAWN or len(words) != len(parts) + ("side" in parts):
        raise NotationError(_wrong_shape(kind))
    if parts == ("side",):
        return EventParts(kind, side=Side.between(*map(_read_cell, words)))
    if parts == ("cell",):
        return EventParts(kind, 0, _read_cell(words[0]))
    detail = _read_detail(kind, parts[0], words[0]) if parts else 0
    return EventParts(kind, detail, _read_cell(words[1])) if len(parts) == 2 else EventParts(kind, detail)


def _wrong_shape(kind: int) -> str:
    name = names.KIND_NAMES[kind]
    if not PARTS[kind]:
        return f'nothing may follow "{name}"'
    example = " ".join([name, *(_EXAMPLES[part] for part in PARTS[kind])])
    return f'wrong number of parts; "{name}" is written like "{example}"'


def _read_detail(kind: int, part: str, word: str) -> int:
    if part == "tile":
        return _read_tile(word)
    if part == "card":
        return read_card(word, may_be_unseen=kind == CARD_DRAWN)
    if part == "improvement":
        return 1 + _read_name(part, word, names.CHIP_NAMES)
    return _read_name(part, word, _DETAIL_NAMES[part])


def _read_tile(word: str) -> int:
    first, plus, second = word.partition("+")
    colour_first = f"{second}+{first}" if plus and second in names.COLOUR_NAMES else word
    return _read_name("plot", colour_first, names.TILE_NAMES)


def _read_name(what: str, word: str, known: tuple[str, ...]) -> int:
    if word == names.UNSEEN:
        raise NotationError(f'everybody sees this {what}; "?" may follow only "* card" or "* tiles"')
    if word not in known:
        raise NotationError(unknown(what, word, known))
    return known.index(word)


@lru_cache(maxsize=1 << 10)
def _read_cell(word: str) -> Cell:
    if match := _CELL.fullmatch(word):
        return Cell(int(match[1]), int(match[2]))
    if _NUMBERS.fullmatch(word) and _OVER_TWO_DIGITS.search(word):
        raise NotationError(f"the coordinates of {quoted(word)} must be from -{MAX_COORDINATE} to {MAX_COORDINATE}")
    raise NotationError(f'{quoted(word)} is not a cell; a cell is two numbers, like "1,-1"')
