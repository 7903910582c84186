"""A bot in any language: a program that reads and writes JSON lines."""

import json
import shlex
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from niwashi.ai.players.player import Cause, ForfeitError, Player, Usage
from niwashi.bench import Terms
from niwashi.bench.bots import protocol, starting
from niwashi.bench.bots.process import BotProcess
from niwashi.bench.bots.sandbox import Sandbox, files_named_in
from niwashi.engine import Move, NiwashiError, Position
from niwashi.engine.game import Json
from niwashi.engine.reading.quantities import format_duration
from niwashi.engine.reading.words import quoted


class ProgramBot(Player):
    """The program runs from game to game, and is started afresh after it fails. In a sandbox, it plays one game."""

    def __init__(self, command: Sequence[str], terms: Terms, sandbox: Sandbox | None) -> None:
        self._command = command
        self._sandbox = sandbox
        self._terms = terms
        self._process: BotProcess | None = None
        self._backoff = starting.StartBackoff()
        self._last_usage = Usage(0.0)

    @classmethod
    def from_command(cls, command: str, terms: Terms, sandbox: Sandbox | None) -> Self:
        """The command is split into words as a shell would split it, but no shell runs it."""
        try:
            words = shlex.split(command)
        except ValueError as error:
            raise NiwashiError(f"the command {quoted(command)} can't be read: {str(error).lower()}") from error
        if not words or "\0" in command:
            raise NiwashiError('a command follows "cmd:", as in "cmd:node bot.js"')
        return cls(words, terms, sandbox)

    def start_game(self) -> None:
        if self._process and not self._process.has_exited:
            return
        self.close()
        with self._backoff.attempt(), self._ending_on_failure():
            command = self._sandbox.command(self._command, self._own_files()) if self._sandbox else self._command
            self._process = BotProcess(command)
            greeting = self._ask(self._hello(), starting.START_SECONDS, "unreachable", "answer the hello")
            self._conversation = protocol.Conversation(greeting)
            self._process.start_metering()

    def choose(self, view: Position, time: float, seed: int) -> Move | str:
        with self._ending_on_failure():
            answer = self._ask(self._question(view, time), time + self._terms.grace, "time", "answer")
            return self._conversation.move_in(answer, view)

    def see_result(self, view: Position, seat: int) -> None:
        if self._process and (result := self._conversation.result(view, seat)):
            with self._ending_on_failure():
                self._ask(result, self._terms.time + self._terms.grace, "time", "answer")

    def finish_game(self) -> Usage:
        if self._sandbox:
            self.close()
        usage = self._process.take_usage() if self._process else self._last_usage
        self._last_usage = Usage(0.0)
        return usage

    def close(self) -> None:
        if self._process:
            self._last_usage = self._process.take_usage()
            self._process.kill()
            self._process = None

    def _own_files(self) -> list[Path]:
        return files_named_in(self._command)

    def _hello(self) -> Json:
        return protocol.hello(self._terms)

    def _question(self, view: Position, time: float) -> Json:
        return self._conversation.question(view, time)

    @contextmanager
    def _ending_on_failure(self) -> Iterator[None]:
        try:
            yield
        except ForfeitError:
            self.close()
            raise

    def _ask(self, message: Json, seconds: float, cause_if_late: Cause, task: str) -> Json:
        assert self._process
        try:
            line = self._process.exchange(json.dumps(message).encode() + b"\n", seconds).decode("utf-8-sig", "replace")
        except TimeoutError as error:
            hint = "; its line has no end" if error.args[0] else ""
            raise ForfeitError(cause_if_late, f"it didn't {task} within {format_duration(seconds)}{hint}") from None
        with suppress(ValueError, RecursionError):
            if isinstance(answer := json.loads(line), dict):
                return answer
        rule = "an answer is one JSON object on one line, and the rest goes to standard error"
        raise protocol.misbehaviour(rule, line)
