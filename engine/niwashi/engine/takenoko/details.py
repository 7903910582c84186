"""Cells, tiles and events as typed data, in both directions."""

from collections.abc import Mapping
from typing import Any

from niwashi.engine.errors import NotationError, SnapshotError
from niwashi.engine.fields import Fields
from niwashi.engine.game import Json
from niwashi.engine.takenoko import names
from niwashi.engine.takenoko.events import DRAW_SIZE, PARTS, EventParts
from niwashi.engine.takenoko.model import MAX_COORDINATE, Cell, Side, tile_of
from niwashi.engine.takenoko.notation import check_draw, read_card
from niwashi.engine.takenoko.pieces import CARD_DRAWN, IMPROVEMENTS, UNSEEN_TILE

SIDE_FIELDS = ("first", "second")
_TILE_FIELDS = ("colour", "improvement", "unseen")
_PART_FIELDS = ("cell", "side", "tile", "improvement", "deck", "card", "weather", "tiles")
_WORDS = {"improvement": names.IMPROVEMENT_NAMES, "deck": names.DECK_NAMES, "weather": names.WEATHER_NAMES}


def typed_cell(cell: Cell) -> Json:
    return {"q": cell.q, "r": cell.r}


def typed_side(side: Side) -> Json:
    return {"first": typed_cell(side.first), "second": typed_cell(side.second)}


def typed_tile(tile: int) -> Json:
    if tile == UNSEEN_TILE:
        return {"unseen": True}
    colour, improvement = divmod(tile, IMPROVEMENTS)
    return {"colour": names.COLOUR_NAMES[colour], "improvement": names.IMPROVEMENT_NAMES[improvement]}


def typed_event(packed: int) -> Json:
    event = EventParts.unpack(packed)
    return {"kind": names.KIND_NAMES[event.kind]} | {part: _typed_part(event, part) for part in PARTS[event.kind]}


def read_event(details: Mapping[str, Any]) -> int:
    fields = Fields(details, ("kind", *_PART_FIELDS))
    name = fields.word("kind", names.KIND_NAMES)
    event = EventParts(names.KIND_NAMES.index(name))
    for part in _PART_FIELDS:
        if part in PARTS[event.kind]:
            event = _with_part(event, fields, part)
        elif _is_set(fields, part):
            raise fields.error(part, f'a move of kind "{name}" has no {part}')
    return event.packed


def read_cell(fields: Fields, name: str, required: bool = True) -> Cell:
    if required and not fields.has(name):
        raise fields.error(name, 'this field is required: a cell, like {"q": 1, "r": -1}')
    cell = fields.message(name, ("q", "r"))
    return Cell(*(cell.integer(axis, -MAX_COORDINATE, MAX_COORDINATE) for axis in "qr"))


def read_side(side: Fields) -> Side:
    return Side.between(read_cell(side, "first"), read_cell(side, "second"))


def read_colour_and_improvement(fields: Fields) -> tuple[int, int]:
    return (
        names.COLOUR_NAMES.index(fields.word("colour", names.COLOUR_NAMES)),
        names.IMPROVEMENT_NAMES.index(fields.word("improvement", names.IMPROVEMENT_NAMES, "plain")),
    )


def read_tiles(fields: Fields, name: str, limit: int) -> list[int]:
    """Tiles that may be unseen."""
    return [
        UNSEEN_TILE if tile.boolean("unseen") else tile_of(*read_colour_and_improvement(tile))
        for tile in fields.messages(name, _TILE_FIELDS, limit)
    ]


def read_draw(fields: Fields, name: str) -> tuple[int, ...]:
    try:
        return check_draw(read_tiles(fields, name, DRAW_SIZE))
    except NotationError as error:
        raise fields.error(name, str(error)) from None


def read_card_name(name: str, path: str, may_be_unseen: bool = False) -> int:
    if not name:
        raise SnapshotError(path, 'expected the name of a card, like "panda-green"')
    try:
        return read_card(name.strip().lower(), may_be_unseen)
    except NotationError as error:
        raise SnapshotError(path, str(error)) from None


def _typed_part(event: EventParts, part: str) -> object:
    match part:
        case "cell":
            return typed_cell(event.cell)
        case "side":
            return typed_side(event.side)
        case "tile":
            return typed_tile(event.detail)
        case "tiles":
            return [typed_tile(tile) for tile in event.tiles]
        case "card":
            return names.card_name(event.detail)
    return _WORDS[part][event.detail]


def _with_part(event: EventParts, fields: Fields, part: str) -> EventParts:
    match part:
        case "cell":
            return event._replace(cell=read_cell(fields, part))
        case "side":
            return event._replace(side=read_side(fields.message(part, SIDE_FIELDS)))
        case "tiles":
            return event._replace(tiles=read_draw(fields, part))
        case "tile":
            detail = tile_of(*read_colour_and_improvement(fields.message(part, _TILE_FIELDS)))
        case "card":
            detail = read_card_name(fields.text(part), part, may_be_unseen=event.kind == CARD_DRAWN)
        case _:
            detail = _WORDS[part].index(fields.word(part, names.CHIP_NAMES if part == "improvement" else _WORDS[part]))
    return event._replace(detail=detail)


def _is_set(fields: Fields, part: str) -> bool:
    """Some JSON writers spell out every zero value, which says no more than leaving the field out."""
    if part in _WORDS:
        return fields.optional_word(part, _WORDS[part]) is not None
    return fields.raw(part) not in (None, "", [])
