"""A bot in any language: a program that reads and writes JSON lines. docs/bots.md describes them."""

import json
import shlex
from collections.abc import Sequence
from typing import Self

from niwashi.ai.players.player import ForfeitError, Player, Usage
from niwashi.bench import Terms
from niwashi.bench.bots import starting
from niwashi.bench.bots.child import Child
from niwashi.engine import NiwashiError, Position
from niwashi.engine.game import Json
from niwashi.engine.position import timeline_of
from niwashi.engine.reading.quantities import format_duration
from niwashi.engine.reading.words import quoted
from niwashi.engine.records.writer import GrowingRecord

_PROTOCOL = 1
_VIEW_FORMS = ("record", "snapshot")
_DEFAULT_FORMS = ["record"]


class ProgramBot(Player):
    """The program runs from game to game, and is started afresh after it fails."""

    def __init__(self, command: Sequence[str], terms: Terms) -> None:
        self._command = command
        self._terms = terms
        self._child: Child | None = None
        self._starts = starting.Starts()
        self._forms = _DEFAULT_FORMS
        self._record = GrowingRecord()
        self._cpu_time = 0.0
        self._errors = ""

    @classmethod
    def from_command(cls, command: str, terms: Terms) -> Self:
        """The command is split into words as a shell would split it, but no shell runs it."""
        try:
            words = shlex.split(command)
        except ValueError as error:
            raise NiwashiError(f"the command {quoted(command)} can't be read: {str(error).lower()}") from error
        if not words or "\0" in command:
            raise NiwashiError('a command follows "cmd:", as in "cmd:node bot.js"')
        return cls(words, terms)

    def start_game(self) -> None:
        if self._child and not self._child.has_exited:
            return
        self.close()
        with self._starts.attempt():
            self._child = Child(self._command)
            try:
                self._read_greeting(self._ask(self._hello(), starting.START_SECONDS))
            except TimeoutError as error:
                raise ForfeitError("unreachable", f"it didn't answer the hello {error}") from None
            self._child.start_metering()

    def choose(self, view: Position, time: float, seed: int) -> str:
        try:
            answer = self._ask(self._question(view, time), time + self._terms.grace)
        except TimeoutError as error:
            raise ForfeitError("time", f"it didn't answer {error}") from None
        if isinstance(move := answer.get("move"), str):
            return move
        raise self._misbehaviour('its answer needs a "move", as text', json.dumps(answer))

    def finish_game(self) -> Usage:
        self._collect_usage()
        usage = Usage(self._cpu_time, self._errors)
        self._cpu_time, self._errors = 0.0, ""
        return usage

    def close(self) -> None:
        if self._child:
            self._collect_usage()
            self._child.kill()
            self._child = None

    def _hello(self) -> Json:
        terms = self._terms
        table = {"game": terms.game, "players": terms.seats, "options": terms.options, "decks": terms.decks}
        return {"type": "hello", "protocol": _PROTOCOL, **table}

    def _question(self, view: Position, time: float) -> Json:
        moves = [str(move) for move in view.legal_moves()]
        question: Json = {"type": "move", "seat": view.to_move, "time": time, "moves": moves}
        if "record" in self._forms:
            question["record"] = self._record.write(timeline_of(view))
        if "snapshot" in self._forms:
            question["snapshot"] = view.snapshot(view.to_move)
        return question

    def _read_greeting(self, answer: Json) -> None:
        if answer.get("ready") is not True:
            raise self._misbehaviour('its answer to the hello must be {"ready": true}', json.dumps(answer))
        forms = answer.get("view", _DEFAULT_FORMS)
        if not isinstance(forms, list) or any(form not in _VIEW_FORMS for form in forms):
            raise self._misbehaviour('"view" is a list of "record", "snapshot", both or neither', json.dumps(forms))
        self._forms = forms

    def _ask(self, message: Json, seconds: float) -> Json:
        assert self._child
        try:
            line = self._child.exchange(json.dumps(message).encode() + b"\n", seconds).decode("utf-8-sig", "replace")
        except ForfeitError:
            self.close()
            raise
        except TimeoutError as error:
            self.close()
            hint = "; its line has no end" if error.args[0] else ""
            raise TimeoutError(f"within {format_duration(seconds)}{hint}") from None
        try:
            answer = json.loads(line)
        except (ValueError, RecursionError):
            answer = None
        if isinstance(answer, dict):
            return answer
        raise self._misbehaviour("an answer is one JSON object on one line, and the rest goes to standard error", line)

    def _misbehaviour(self, rule: str, written: str) -> ForfeitError:
        self.close()
        return ForfeitError("illegal", f"{rule}; it wrote {quoted(written.strip())}")

    def _collect_usage(self) -> None:
        if self._child:
            self._cpu_time += self._child.take_cpu_time()
            self._errors += self._child.take_errors()
