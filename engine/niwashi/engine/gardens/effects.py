"""The public consequences of an event, found by comparing the table before and after it."""

from niwashi.engine.core.contract import CHANCE_FLAG
from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.game import Json
from niwashi.engine.gardens.cards import typed_card
from niwashi.engine.gardens.describe import breakdown
from niwashi.engine.gardens.model import FINAL_SOURCES, ROW_LETTERS, TRACK_SOURCES
from niwashi.engine.gardens.table import garden_of, turn_of, unpack_display, unpack_take


def effects(before: FrozenState, event: int, after: FrozenState) -> list[Json]:
    seat = before.seat_to_move
    if event & CHANCE_FLAG or seat is None:
        row, cards = unpack_display(event)
        return [{"kind": "turned_up", "row": ROW_LETTERS[row], "card": typed_card(card)} for card in cards]
    row, card, _ = unpack_take(event)
    where = {"seat": seat + 1, "row": ROW_LETTERS[row], "column": garden_of(after, seat).rows[row].visitor}
    return [
        {"kind": "placed", **where, "card": typed_card(card)},
        {"kind": "walked", **where, "from_column": garden_of(before, seat).rows[row].visitor},
        *_scored(before, after, seat, TRACK_SOURCES),
        *_end_of_round(before, after),
    ]


def _scored(before: FrozenState, after: FrozenState, seat: int, sources: tuple[str, ...]) -> list[Json]:
    old, new = breakdown(before, seat), breakdown(after, seat)
    return [
        {"kind": "scored", "seat": seat + 1, "source": source, "points": new[source] - old[source]}
        for source in sources
        if new[source] > old[source]
    ]


def _end_of_round(before: FrozenState, after: FrozenState) -> list[Json]:
    turn = turn_of(after)
    if turn.is_finished:
        scored = [effect for seat in range(after.players) for effect in _scored(before, after, seat, FINAL_SOURCES)]
        return [*scored, {"kind": "game_over"}]
    if after.is_chance:
        return [{"kind": "new_round", "seat": turn.round % after.players + 1, "round": turn.round + 1}]
    return []
