"""The state of a typed snapshot. Only a table that the rules can lead to gets through."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.fields import Fields
from niwashi.engine.gardens.cards import CARD_FIELDS, read_card
from niwashi.engine.gardens.decks import Decks
from niwashi.engine.gardens.model import FINAL_SOURCES, MAX_PLAYERS, TRACK_SOURCES, Garden, Row, Turn, row_letter
from niwashi.engine.gardens.notation import read_row
from niwashi.engine.gardens.pieces import MAX_CARD_POINTS, MAX_DISPLAY, ROW_LENGTH, ROWS, SIDE_LENGTH
from niwashi.engine.gardens.rules import GardensRules
from niwashi.engine.gardens.table import lay_table, turn_after
from niwashi.engine.reading.words import listed

_FIELDS = ("players", "round", "rounds", "start_seat", "to_move", "next_display", "is_over", "display", "gardens")
_GARDEN_FIELDS = ("seat", "rows", "track", "points", "score", "statue_count")
_ROW_FIELDS = ("row", "places", "visitor", "picks_left")
_PLACE_FIELDS = ("column", "card", "in_complete_pathway")


def restore(snapshot: Mapping[str, Any], decks: Decks) -> FrozenState:
    fields = Fields(snapshot, _FIELDS)
    gardens = [_read_garden(garden) for garden in fields.messages("gardens", _GARDEN_FIELDS, MAX_PLAYERS)]
    if not gardens:
        raise fields.error("gardens", "a snapshot needs a garden for each seat, even an empty one")
    displays = [
        [read_card(card) for card in display.messages("cards", CARD_FIELDS, MAX_DISPLAY)] if display else []
        for display in _by_row(fields, "display", ("row", "cards"))
    ]
    turn = turn_after(len(gardens), sum(map(_card_count, gardens)))
    _check_gardens(fields, gardens, turn)
    _check_displays(fields, displays, gardens, turn)
    state = lay_table(GardensRules(len(gardens), decks), gardens, displays)
    _check_mover(fields, state)
    return state


def _by_row(fields: Fields, name: str, known: Collection[str]) -> list[Fields | None]:
    """The items of a list that has at most one for each row."""
    items: list[Fields | None] = [None] * ROWS
    for item in fields.messages(name, known, ROWS):
        row = read_row(item)
        if items[row]:
            raise item.error("row", f"row {row_letter(row)} is given twice")
        items[row] = item
    return items


def _read_garden(fields: Fields) -> Garden:
    rows = [_read_row(row) if row else Row({}, 0) for row in _by_row(fields, "rows", _ROW_FIELDS)]
    most = MAX_CARD_POINTS * sum(len(row.cards) for row in rows)
    points = fields.message("points", (*TRACK_SOURCES, *FINAL_SOURCES))
    by_source = [points.integer(source, 0, most) for source in TRACK_SOURCES]
    track = fields.integer("track", 0, most) or sum(by_source)
    if sum(by_source) > min(track, most):
        limit = f"the track's {track}" if track < sum(by_source) else f"the {most} that these cards could score"
        raise fields.error("points", f"these add up to {sum(by_source)}, which is more than {limit}")
    return Garden(rows, [*by_source, track - sum(by_source)])


def _read_row(fields: Fields) -> Row:
    places = fields.messages("places", _PLACE_FIELDS, ROW_LENGTH)
    cards: dict[int, int] = {}
    for place in places:
        column = place.integer("column", -SIDE_LENGTH, SIDE_LENGTH)
        if column == 0 or column in cards:
            raise place.error(
                "column", f"column {column} is taken by {'another card' if column else 'the centre board'}"
            )
        cards[column] = read_card(place.message("card", CARD_FIELDS))
    for place, column in zip(places, cards, strict=True):
        if abs(column) > 1 and column - column // abs(column) not in cards:
            raise place.error("column", "there is a gap between this card and the centre board")
    return Row(cards, _read_visitor(fields, cards))


def _read_visitor(fields: Fields, columns: Collection[int]) -> int:
    ends = [end for end in (min([0, *columns]), max([0, *columns])) if end] or [0]
    visitor = fields.integer("visitor", -SIDE_LENGTH, SIDE_LENGTH)
    if visitor == 0 and len(ends) == 1:
        return ends[0]
    if visitor not in ends:
        raise fields.error("visitor", f"the visitor stands on the row's newest card, so in column {listed(ends)}")
    return visitor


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


def _check_mover(fields: Fields, state: FrozenState) -> None:
    given, seat = fields.integer("to_move", 0, state.players), state.seat_to_move
    if given and given - 1 != seat:
        due = "no seat is to move" if seat is None else f"it is seat {seat + 1}'s move"
        raise fields.error("to_move", f"by the cards on the table, {due}")
