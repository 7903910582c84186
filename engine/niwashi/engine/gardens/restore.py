"""The state of a typed snapshot. Only a table that the rules can lead to gets through."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.gardens.cards import read_card
from niwashi.engine.gardens.decks import Decks
from niwashi.engine.gardens.model import FINAL_SOURCES, MAX_PLAYERS, TRACK_SOURCES, Garden, Row, Turn, row_letter
from niwashi.engine.gardens.notation import read_cards, read_row
from niwashi.engine.gardens.pieces import MAX_CARD_POINTS, ROW_LENGTH, ROWS, SIDE_LENGTH
from niwashi.engine.gardens.rules import GardensRules
from niwashi.engine.gardens.table import lay_table, turn_after
from niwashi.engine.reading.fields import Fields, number, repeated
from niwashi.engine.reading.paths import FieldPath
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


_BESIDE_LAYOUT = re.compile(r"\.(card|cards\[.\]|visitor|track|points|to_move)(\.|$)")


def restore(snapshot: object, path: FieldPath, decks: Decks) -> FrozenState | None:
    fields = _Snapshot(snapshot, path)
    gardens = [_read_garden(garden) for _, garden in fields.each("gardens")]
    shown = _by_row(fields, "display")
    displays = [display.cards if display else () for display in shown]
    # The counts of cards are checked once each card has its place, even if it has no readable name.
    if not _has_every_place(fields):
        return None
    if not gardens:
        fields.blame("gardens", "a snapshot needs a garden for each seat, even an empty one")
        return None
    turn = turn_after(len(gardens), sum(map(_card_count, gardens)))
    if _check_gardens(fields, gardens, turn) and all(each.at().is_read or each.cards for each in filter(None, shown)):
        _check_displays(fields, shown, gardens, turn)
    if path.faults:
        return None
    state = lay_table(GardensRules(len(gardens), decks), gardens, displays)
    if fields.to_move and fields.to_move - 1 != (seat := state.seat_to_move):
        due = "no seat is to move" if seat is None else f"it is seat {seat + 1}'s move"
        fields.blame("to_move", f"by the cards on the table, {due}", "Work out the turn")
    return state


def _has_every_place(fields: _Snapshot) -> bool:
    about_layout = (fault for fault in fields.at().faults if not _BESIDE_LAYOUT.search(fault.field))
    return not fields.at().is_full and not any(about_layout)


def _by_row(fields: Fields, name: str) -> list[Any]:
    """The items of a list that has at most one for each row, with None for a row that has none."""
    by_row: dict[int, Fields] = {}
    for _, item in fields.each(name):
        if item.row is not None and by_row.setdefault(item.row, item) is not item:
            item.blame("row", f"row {row_letter(item.row)} is given twice")
    return [by_row.get(row) for row in range(ROWS)]


def _read_garden(fields: _Garden) -> Garden:
    rows = [_read_row(row) if row else Row({}, 0) for row in _by_row(fields, "rows")]
    by_source = [getattr(fields.points, source, 0) for source in TRACK_SOURCES]
    track = fields.track or sum(by_source)
    most = MAX_CARD_POINTS * sum(len(row.cards) for row in rows)
    if fields.at().is_read and fields.track > most:
        fields.blame("track", f"these cards can score from 0 to {most} in play, not {track}")
    elif fields.at().is_read and sum(by_source) > min(track, most):
        limit = f"the track's {track}" if track < sum(by_source) else f"the {most} that these cards could score"
        fields.blame("points", f"these add up to {sum(by_source)}, which is more than {limit}", "Forget the sources")
    return Garden(rows, [*by_source, track - sum(by_source)])


def _read_row(fields: _Row) -> Row:
    cards: dict[int, int] = {}
    places = [place for _, place in fields.each("places") if place.at("column").is_read]
    for place in places:
        if place.column == 0 or place.column in cards:
            holder = "another card" if place.column else "the centre board"
            place.blame("column", f"column {place.column} is taken by {holder}", "Remove the card", "")
        else:
            cards[place.column] = place.card
    if len(cards) < len(fields.places) or not (places or fields.at("places").is_read):
        return Row(cards, 0)
    for place in places:
        if (inward := place.column - place.column // abs(place.column)) and inward not in cards:
            place.blame("column", "there is a gap between this card and the centre board", "Move it in", value=inward)
    ends = [end for end in (min([0, *cards]), max([0, *cards])) if end] or [0]
    visitor = ends[0] if len(ends) == 1 and not fields.visitor else fields.visitor
    if visitor not in ends and fields.at("visitor").is_read:
        nearest = [end for end in ends if len(ends) == 1 or end * visitor > 0]
        message = f"the visitor stands on the row's newest card, so in column {listed(ends)}"
        fields.blame("visitor", message, "Move the visitor" if nearest else "", value=next(iter(nearest), None))
    return Row(cards, visitor)


def _card_count(garden: Garden) -> int:
    return sum(len(row.cards) for row in garden.rows)


def _check_gardens(fields: _Snapshot, gardens: Sequence[Garden], turn: Turn) -> bool:
    """Whether the cards fit the order of turns."""
    players, total = len(gardens), sum(map(_card_count, gardens))
    per_round = ROWS * turn.display_size
    takers = [(taken // per_round + taken) % players for taken in range(total)]
    fewest, earlier_faults = turn.round * turn.display_size // players, len(fields.at().faults)
    for seat, (garden, source) in enumerate(zip(gardens, fields.gardens, strict=True)):
        if _card_count(garden) != takers.count(seat):
            message = f"seats take cards in turn, so of the {total} in the gardens this one holds {takers.count(seat)}"
            source.blame("", f"{message}, not {_card_count(garden)}")
        for index, (row, given) in enumerate(zip(garden.rows, _by_row(source, "rows"), strict=True)):
            if not fewest <= len(row.cards) <= turn.row_quota:
                message = f"in round {turn.round + 1} a row holds {fewest} to {turn.row_quota} cards"
                at = given.at() if given else source.at("rows")
                at.blame(f"{message}, but {row_letter(index)} has {len(row.cards)}")
    return len(fields.at().faults) == earlier_faults


def _check_displays(fields: _Snapshot, shown: Sequence[_Display | None], gardens: Sequence[Garden], turn: Turn) -> None:
    sizes = [len(display.cards) if display else 0 for display in shown]
    if turn.is_finished and any(sizes):
        fields.blame("display", "every garden is full, so the display is empty", "Clear the display")
        return
    # Between rounds, the rows may be partly turned up.
    turned_up = turn.rows_turned_up or max((row + 1 for row, size in enumerate(sizes) if size), default=0)
    for row, display in enumerate(shown[:turned_up]):
        left = (turn.round + 1) * turn.display_size - sum(len(garden.rows[row].cards) for garden in gardens)
        if sizes[row] != left:
            message = f"by the cards in the gardens, the display of row {row_letter(row)} holds {left}"
            (display.at() if display else fields.at("display")).blame(f"{message}, not {sizes[row]}")
