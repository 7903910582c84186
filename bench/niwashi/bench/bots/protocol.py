"""The messages that a program is sent, in the forms that it asked for. docs/arena.md describes them."""

import json

from google.protobuf.json_format import MessageToDict

from niwashi.ai.players.player import ForfeitError
from niwashi.api.errors import ServiceError
from niwashi.api.json_messages import from_json
from niwashi.api.messages import move_message, read_move, to_message
from niwashi.bench.config import Terms
from niwashi.engine import Move, Position
from niwashi.engine.game import Json
from niwashi.engine.position import timeline_of
from niwashi.engine.reading.words import listed, quoted
from niwashi.engine.records.writer import GrowingRecord
from niwashi.v1 import common_pb2

_PROTOCOL = 1
_VIEW_FORMS = ("record", "snapshot")
_FEATURES = ("typed_moves", "protobuf_json", "result")


def hello(terms: Terms) -> Json:
    table = {"game": terms.game, "players": terms.seats, "options": terms.options, "decks": terms.decks}
    return {"type": "hello", "protocol": _PROTOCOL, **table, "offers": _FEATURES}


def misbehaviour(rule: str, written: str) -> ForfeitError:
    return ForfeitError("illegal", f"{rule}; it wrote {quoted(written.strip())}")


class Conversation:
    """With one process, from its answer to the hello. A wrong answer raises ForfeitError."""

    def __init__(self, greeting: Json) -> None:
        if greeting.get("ready") is not True:
            raise misbehaviour('its answer to the hello must be {"ready": true}', json.dumps(greeting))
        self._forms = _chosen("view", greeting.get("view", ["record"]), _VIEW_FORMS)
        self._wants = _chosen("wants", greeting.get("wants", []), _FEATURES)
        self._record = GrowingRecord()

    def question(self, view: Position, time: float) -> Json:
        assert view.to_move
        moves = [self._move_json(view.game, move) for move in view.legal_moves()]
        return {"type": "move", "seat": view.to_move, "time": time, "moves": moves, **self._view(view, view.to_move)}

    def result(self, view: Position, seat: int) -> Json | None:
        """None unless the program wants it."""
        if "result" not in self._wants:
            return None
        outcome = {"scores": view.scores, "winners": view.winners}
        return {"type": "result", "seat": seat, **outcome, **self._view(view, seat)}

    def move_in(self, answer: Json, view: Position) -> Move | str:
        move, is_typed = answer.get("move"), "typed_moves" in self._wants
        if isinstance(move, str):
            return move
        if not (is_typed and isinstance(move, dict)):
            forms = "as text or as an object" if is_typed else "as text"
            raise misbehaviour(f'its answer needs a "move", {forms}', json.dumps(answer))
        try:
            return read_move(view, from_json(common_pb2.Move, move, "move"))
        except ServiceError as error:
            raise misbehaviour(str(error), json.dumps(answer)) from error

    def _move_json(self, game: str, move: Move) -> Json | str:
        if "typed_moves" not in self._wants:
            return str(move)
        if "protobuf_json" in self._wants:
            return MessageToDict(move_message(game, move))
        return {"notation": str(move), game: move.details}

    def _view(self, view: Position, seat: int) -> Json:
        forms: Json = {}
        if "record" in self._forms:
            forms["record"] = self._record.write(timeline_of(view))
        if "snapshot" in self._forms:
            forms["snapshot"] = view.snapshot(seat)
            if "protobuf_json" in self._wants:
                forms["snapshot"] = MessageToDict(to_message(common_pb2.Snapshot, forms["snapshot"]))
        return forms


def _chosen(field: str, choice: object, offers: tuple[str, ...]) -> list[str]:
    if not isinstance(choice, list) or any(each not in offers for each in choice):
        names = listed([f'"{offer}"' for offer in offers], "and")
        raise misbehaviour(f'"{field}" is a list of any of {names}', json.dumps(choice))
    return choice
