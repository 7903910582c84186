"""The Gardens as numbers. An action is a row, a slot of its display and a side; equal cards share a slot."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from niwashi.clients.research.encoding import Encoding, Tensor, starting_at
from niwashi.engine import Move, Position
from niwashi.engine.game import Json
from niwashi.engine.gardens.cards import all_cards, card_name
from niwashi.engine.gardens.table import deck_of, turn_of
from niwashi.engine.position import timeline_of

_CARDS = all_cards()
_DRAW_OF = {card: draw for draw, card in enumerate(_CARDS)}
_ROWS = ("a", "b", "c")
_SIDES = ("left", "right")
_SLOTS = 4
_REACH = 4
_COLUMNS = 2 * _REACH + 1
_TREES = (1, 2, 3, 4)
_EDGES = ("north", "east", "south", "west")
# Its copies, its trees by kind, fountain, bench, stream, its path's edges, and its statues.
_CARD_SIZE = 1 + len(_TREES) + 3 + len(_EDGES) + 1


class GardensEncoding(Encoding):
    action_count = len(_ROWS) * _SLOTS * len(_SIDES)
    outcome_count = len(_CARDS)

    def __init__(self, players: int) -> None:
        super().__init__(players)
        self.longest_game = players * len(_ROWS) * 2 * _REACH
        self.shapes = {
            "gardens": (players, len(_ROWS), _COLUMNS, _CARD_SIZE),
            "visitors": (players, len(_ROWS), _COLUMNS),
            "picks_left": (players, len(_ROWS)),
            "track": (players,),
            "turn": (players,),
            "start": (players,),
            "display": (len(_ROWS), _SLOTS, _CARD_SIZE),
            "round": (1,),
        }

    def legal_actions(self, position: Position) -> dict[int, Move]:
        takes = {_parts_of(move): move for move in position.legal_moves()}
        slots = [_slots(card for its_row, card, _ in takes if its_row == row) for row in range(len(_ROWS))]
        return {
            (row * _SLOTS + slots[row].index(card)) * len(_SIDES) + side: move
            for (row, card, side), move in takes.items()
        }

    def draws(self, position: Position, drawn: Sequence[int]) -> dict[int, float]:
        """One card at a time: a display of four can turn out in tens of thousands of ways."""
        state = timeline_of(position).state
        _, unseen = deck_of(state, turn_of(state).rows_turned_up)
        left = Counter(_DRAW_OF[card] for card in unseen) - Counter(drawn)
        return {draw: copies / left.total() for draw, copies in left.items()}

    def name_of_draw(self, draw: int) -> str:
        return card_name(_CARDS[draw])

    def outcome_of(self, position: Position, drawn: Sequence[int]) -> str | None:
        turn = turn_of(timeline_of(position).state)
        if len(drawn) < turn.display_size:
            return None
        return f"display {_ROWS[turn.rows_turned_up]} {' '.join(map(self.name_of_draw, drawn))}"

    def write(self, snapshot: Json, seat: int, parts: dict[str, Tensor]) -> None:
        for place, garden in enumerate(starting_at(seat, snapshot["gardens"])):
            _write_garden(garden, place, parts)
            parts["turn"][place] = garden["seat"] == snapshot["to_move"]
            parts["start"][place] = garden["seat"] == snapshot["start_seat"]
        for display in snapshot["display"]:
            slots = _slots(card["name"] for card in display["cards"])
            for card in display["cards"]:
                _add_card(card, parts["display"][_ROWS.index(display["row"]), slots.index(card["name"])])
        parts["round"][0] = snapshot["round"]


@cache
def _parts_of(move: Move) -> tuple[int, str, int]:
    details = move.details
    return _ROWS.index(details["row"]), details["card"]["name"], _SIDES.index(details["side"])


def _slots(card_names: Iterable[str]) -> list[str]:
    return sorted(set(card_names))


def _write_garden(garden: Json, place: int, parts: dict[str, Tensor]) -> None:
    parts["track"][place] = garden["track"]
    for index, row in enumerate(garden["rows"]):
        parts["visitors"][place, index, row["visitor"] + _REACH] = 1
        parts["picks_left"][place, index] = row["picks_left"]
        for laid in row["places"]:
            _add_card(laid["card"], parts["gardens"][place, index, laid["column"] + _REACH])


def _add_card(card: Json, features: Tensor) -> None:
    features[0] += 1
    features[1:] = [
        *(card["trees"].count(kind) for kind in _TREES),
        card["fountain"],
        card["bench"],
        card["stream"],
        *(edge in card["path"] for edge in _EDGES),
        card["statues"],
    ]
