"""The state of a typed snapshot. Only a table that the rules can lead to gets through."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.gardens.cards import read_card
from niwashi.engine.gardens.decks import Decks
from niwashi.engine.gardens.model import FINAL_SOURCES, MAX_PLAYERS, TRACK_SOURCES, Garden, Row, Turn, row_letter
from niwashi.engine.gardens.notation import read_cards, read_row
from niwashi.engine.gardens.pieces import MAX_CARD_POINTS, ROW_LENGTH, ROWS, SIDE_LENGTH
from niwashi.engine.gardens.rules import GardensRules
from niwashi.engine.gardens.table import lay_table, turn_after
from niwashi.engine.reading.fields import Fields, number, repeated
from niwashi.engine.reading.words import listed

_Column = Annotated[int, number(-SIDE_LENGTH, SIDE_LENGTH)]
_Points = Annotated[int, number(0, MAX_CARD_POINTS * ROWS * ROW_LENGTH)]


class _Place(Fields):
    output_only = ("in_complete_pathway",)
    column: _Column = 0
    card: Annotated[int, read_card]


class _Row(Fields):
    output_only = ("picks_left",)
    row: Annotated[int, read_row]
    places: Annotated[Sequence[_Place], repeated(_Place, ROW_LENGTH)] = ()
    visitor: _Column = 0


class _Sources(Fields):
    output_only = FINAL_SOURCES
    walked_trees: _Points = 0
    fountains: _Points = 0
    benches: _Points = 0


class _Garden(Fields):
    output_only = ("seat", "score", "statue_count")
    rows: Annotated[Sequence[_Row], repeated(_Row, ROWS)] = ()
    track: _Points = 0
    points: Annotated[_Sources, _Sources]


class _Display(Fields):
    row: Annotated[int, read_row]
    cards: Annotated[Sequence[int], read_cards] = ()


class _Snapshot(Fields):
    output_only = ("players", "round", "rounds", "start_seat", "next_display", "is_over")
    gardens: Annotated[Sequence[_Garden], repeated(_Garden, MAX_PLAYERS)] = ()
    display: Annotated[Sequence[_Display], repeated(_Display, ROWS)] = ()
    to_move: Annotated[int, number(0, MAX_PLAYERS)] = 0


_OfRow = TypeVar("_OfRow", _Row, _Display)


def restore(snapshot: object, decks: Decks) -> FrozenState:
    fields = _Snapshot(snapshot, "gardens")
    gardens = [_read_garden(garden) for garden in fields.gardens]
    if not gardens:
        raise fields.error("gardens", "a snapshot needs a garden for each seat, even an empty one")
    displays = [display.cards if display else () for display in _by_row(fields.display)]
    turn = turn_after(len(gardens), sum(map(_card_count, gardens)))
    _check_gardens(fields, gardens, turn)
    _check_displays(fields, displays, gardens, turn)
    state = lay_table(GardensRules(len(gardens), decks), gardens, displays)
    if fields.to_move and fields.to_move - 1 != (seat := state.seat_to_move):
        due = "no seat is to move" if seat is None else f"it is seat {seat + 1}'s move"
        raise fields.error("to_move", f"by the cards on the table, {due}")
    return state


def _by_row(items: Sequence[_OfRow]) -> list[_OfRow | None]:
    by_row: dict[int, _OfRow] = {}
    for item in items:
        if by_row.setdefault(item.row, item) is not item:
            raise item.error("row", f"row {row_letter(item.row)} is given twice")
    return [by_row.get(row) for row in range(ROWS)]


def _read_garden(fields: _Garden) -> Garden:
    rows = [_read_row(row) if row else Row({}, 0) for row in _by_row(fields.rows)]
    most = MAX_CARD_POINTS * sum(len(row.cards) for row in rows)
    by_source = [getattr(fields.points, source) for source in TRACK_SOURCES]
    track = number(0, most)(fields.track, fields.path_of("track")) or sum(by_source)
    if sum(by_source) > min(track, most):
        limit = f"the track's {track}" if track < sum(by_source) else f"the {most} that these cards could score"
        raise fields.error("points", f"these add up to {sum(by_source)}, which is more than {limit}")
    return Garden(rows, [*by_source, track - sum(by_source)])


def _read_row(fields: _Row) -> Row:
    cards: dict[int, int] = {}
    for place in fields.places:
        if place.column == 0 or place.column in cards:
            holder = "another card" if place.column else "the centre board"
            raise place.error("column", f"column {place.column} is taken by {holder}")
        cards[place.column] = place.card
    for place, column in zip(fields.places, cards, strict=True):
        if abs(column) > 1 and column - column // abs(column) not in cards:
            raise place.error("column", "there is a gap between this card and the centre board")
    ends = [end for end in (min([0, *cards]), max([0, *cards])) if end] or [0]
    visitor = ends[0] if len(ends) == 1 and not fields.visitor else fields.visitor
    if visitor not in ends:
        raise fields.error("visitor", f"the visitor stands on the row's newest card, so in column {listed(ends)}")
    return Row(cards, visitor)


def _card_count(garden: Garden) -> int:
    return sum(len(row.cards) for row in garden.rows)


def _check_gardens(fields: Fields, gardens: Sequence[Garden], turn: Turn) -> None:
    players, total = len(gardens), sum(map(_card_count, gardens))
    per_round = ROWS * turn.display_size
    takers = [(taken // per_round + taken) % players for taken in range(total)]
    fewest = turn.round * turn.display_size // players
    for seat, garden in enumerate(gardens):
        if _card_count(garden) != takers.count(seat):
            message = f"seats take cards in turn, so of the {total} in the gardens this one holds {takers.count(seat)}"
            raise fields.error(f"gardens[{seat}]", f"{message}, not {_card_count(garden)}")
        for index, row in enumerate(garden.rows):
            if not fewest <= len(row.cards) <= turn.row_quota:
                message = f"in round {turn.round + 1} a row holds {fewest} to {turn.row_quota} cards"
                raise fields.error(f"gardens[{seat}].rows", f"{message}, but {row_letter(index)} has {len(row.cards)}")


def _check_displays(fields: Fields, displays: Sequence[Sequence[int]], gardens: Sequence[Garden], turn: Turn) -> None:
    if turn.is_finished and any(displays):
        raise fields.error("display", "every garden is full, so the display is empty")
    # Between rounds, the rows may be partly turned up.
    turned_up = turn.rows_turned_up or max((row + 1 for row, cards in enumerate(displays) if cards), default=0)
    for row, cards in enumerate(displays[:turned_up]):
        left = (turn.round + 1) * turn.display_size - sum(len(garden.rows[row].cards) for garden in gardens)
        if len(cards) != left:
            message = f"by the cards in the gardens, the display of row {row_letter(row)} holds {left}"
            raise fields.error("display", f"{message}, not {len(cards)}")
