"""Cells, tiles and events as typed data, in both directions."""

from typing import Annotated

from niwashi.engine.errors import NotationError, SnapshotError
from niwashi.engine.game import Json
from niwashi.engine.reading.fields import Fields, Flag, enum, number, repeated, text
from niwashi.engine.reading.paths import FieldPath
from niwashi.engine.takenoko import names
from niwashi.engine.takenoko.events import DRAW_SIZE, PARTS, EventParts
from niwashi.engine.takenoko.model import MAX_COORDINATE, Cell, Side, tile_of
from niwashi.engine.takenoko.notation import check_draw, read_card
from niwashi.engine.takenoko.pieces import CLAIM, IMPROVEMENTS, PLAIN, UNSEEN_CARD, UNSEEN_TILE

_WORDS = {"improvement": names.IMPROVEMENT_NAMES, "deck": names.DECK_NAMES, "weather": names.WEATHER_NAMES}

read_colour = enum(names.COLOUR_NAMES, "takenoko_colour")
read_improvement, read_deck, read_weather = (enum(words, f"takenoko_{name}") for name, words in _WORDS.items())


def typed_cell(cell: Cell) -> Json:
    return {"q": cell.q, "r": cell.r}


def typed_side(side: Side) -> Json:
    return {"first": typed_cell(side.first), "second": typed_cell(side.second)}


def typed_tile(tile: int) -> Json:
    if tile == UNSEEN_TILE:
        return {"unseen": True}
    colour, improvement = divmod(tile, IMPROVEMENTS)
    return {"colour": names.COLOUR_NAMES[colour], "improvement": names.IMPROVEMENT_NAMES[improvement]}


def typed_event(event: int) -> Json:
    parts = EventParts.unpack(event)
    return {"kind": names.KIND_NAMES[parts.kind]} | {part: _typed_part(parts, part) for part in PARTS[parts.kind]}


def read_event(details: object, path: FieldPath) -> int:
    move = _Move(details, path).whole()
    parts, name = PARTS[move.kind], names.KIND_NAMES[move.kind]
    for part in move.names:
        if part not in ("kind", *parts) and getattr(move, part) is not None:
            raise SnapshotError(part, f'a move of kind "{name}" has no {part}')
    given = {part if part in EventParts._fields else "detail": move.required(part) for part in parts}
    if move.whole().improvement == PLAIN:
        raise SnapshotError("improvement", "no chip is plain")
    if move.tile == UNSEEN_TILE or (move.kind, move.card) == (CLAIM, UNSEEN_CARD):
        raise SnapshotError("tile.colour" if move.tile else "card", f'everybody sees what "{name}" plays')
    return EventParts(move.kind, **given).packed


def read_cell(value: object, path: FieldPath) -> Cell:
    if value is None:
        raise SnapshotError(path, 'this field is required: a cell, like {"q": 1, "r": -1}')
    cell = _Cell(value, path).whole()
    return Cell(cell.q, cell.r)


def read_side(value: object, path: FieldPath) -> Side:
    side = _Side(value, path).whole()
    return Side.between(side.first, side.second)


def read_tile(value: object, path: FieldPath) -> int:
    tile = _Tile(value, path).whole()
    if tile.unseen:
        return UNSEEN_TILE
    return tile_of(read_colour(None, path.at("colour")) if tile.colour is None else tile.colour, tile.improvement)


def read_draw(value: object, path: FieldPath) -> tuple[int, ...] | None:
    tiles = repeated(read_tile, DRAW_SIZE)(value, path)
    try:
        return check_draw(tiles) if tiles and path.is_read else None
    except NotationError as error:
        raise SnapshotError(path, str(error)) from None


def read_card_name(value: object, path: FieldPath, may_be_unseen: bool = False) -> int | None:
    name = text(value, path).strip().lower()
    try:
        return read_card(name, may_be_unseen) if name else None
    except NotationError as error:
        raise SnapshotError(path, str(error)) from None


class _Cell(Fields):
    q: Annotated[int, number(-MAX_COORDINATE, MAX_COORDINATE)] = 0
    r: Annotated[int, number(-MAX_COORDINATE, MAX_COORDINATE)] = 0


class _Side(Fields):
    first: Annotated[Cell, read_cell]
    second: Annotated[Cell, read_cell]


class _Tile(Fields):
    colour: Annotated[int | None, read_colour] = None
    improvement: Annotated[int, read_improvement] = PLAIN
    unseen: Flag = False


class _Move(Fields):
    kind: Annotated[int, enum(names.KIND_NAMES, "kind")]
    cell: Annotated[Cell | None, read_cell] = None
    side: Annotated[Side | None, read_side] = None
    tile: Annotated[int | None, read_tile] = None
    improvement: Annotated[int | None, read_improvement] = None
    deck: Annotated[int | None, read_deck] = None
    card: Annotated[int | None, lambda name, path: read_card_name(name, path, may_be_unseen=True)] = None
    weather: Annotated[int | None, read_weather] = None
    tiles: Annotated[tuple[int, ...] | None, read_draw] = None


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
