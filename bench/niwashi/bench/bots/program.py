"""A bot in any language: a program that reads and writes JSON lines. docs/arena.md describes them."""

import json
import shlex
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from niwashi.ai.players.player import Cause, ForfeitError, Player, Usage
from niwashi.bench import Terms
from niwashi.bench.bots import starting
from niwashi.bench.bots.process import BotProcess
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
        self._process: BotProcess | None = None
        self._backoff = starting.StartBackoff()
        self._forms = _DEFAULT_FORMS
        self._record = GrowingRecord()
        self._last_usage = Usage(0.0)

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
        if self._process and not self._process.has_exited:
            return
        self.close()
        with self._backoff.attempt():
            self._process = BotProcess(self._command)
            self._read_greeting(self._ask(self._hello(), starting.START_SECONDS, "unreachable", "answer the hello"))
            self._process.start_metering()

    def choose(self, view: Position, time: float, seed: int) -> str:
        answer = self._ask(self._question(view, time), time + self._terms.grace, "time", "answer")
        if isinstance(move := answer.get("move"), str):
            return move
        raise self._misbehaviour('its answer needs a "move", as text', json.dumps(answer))

    def finish_game(self) -> Usage:
        usage = self._process.take_usage() if self._process else self._last_usage
        self._last_usage = Usage(0.0)
        return usage

    def close(self) -> None:
        if self._process:
            self._last_usage = self._process.take_usage()
            self._process.kill()
            self._process = None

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

    def _ask(self, message: Json, seconds: float, cause_if_late: Cause, task: str) -> Json:
        assert self._process
        try:
            line = self._process.exchange(json.dumps(message).encode() + b"\n", seconds).decode("utf-8-sig", "replace")
        except ForfeitError:
            self.close()
            raise
        except TimeoutError as error:
            self.close()
            hint = "; its line has no end" if error.args[0] else ""
            raise ForfeitError(cause_if_late, f"it didn't {task} within {format_duration(seconds)}{hint}") from None
        with suppress(ValueError, RecursionError):
            if isinstance(answer := json.loads(line), dict):
                return answer
        raise self._misbehaviour("an answer is one JSON object on one line, and the rest goes to standard error", line)

    def _misbehaviour(self, rule: str, written: str) -> ForfeitError:
        self.close()
        return ForfeitError("illegal", f"{rule}; it wrote {quoted(written.strip())}")
