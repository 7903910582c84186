"""What the engine raises for bad input. Each error is a `ValueError` and can be pickled."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Literal

from niwashi.engine.play.rule_codes import CommonRule


class NiwashiError(ValueError):
    """Input that Niwashi can't use. The message names the cause."""


class NotationError(NiwashiError):
    """Text that isn't a move, a chance outcome or a card of this game."""


class IllegalMoveError(NiwashiError):
    """A well-formed event that can't be played in this position."""

    rule: str
    """The broken rule's stable code, one of `GameInfo.rules`."""

    def __init__(self, message: str, rule: Enum = CommonRule.NOT_A_LEGAL_MOVE) -> None:
        super().__init__(message)
        self.rule = rule.name


class SnapshotError(NiwashiError):
    """Typed input that is wrong at `field`, a path such as `takenoko.plots[3].height`."""

    field: str
    message: str

    def __init__(self, field: str, message: str) -> None:
        super().__init__(field, message)
        self.field = field
        self.message = message

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message


@dataclass(frozen=True)
class Fault:
    """What is wrong with one line of a record or a deck file."""

    kind: Literal["illegal", "malformed"]
    line: int
    text: str
    message: str
    alternatives: tuple[str, ...] = ()
    """The moves that were legal in place of an illegal one."""
    rule: str = CommonRule.NOTATION.name
    """The broken rule's stable code, one of `GameInfo.rules`."""


class RecordError(NiwashiError):
    """A record or a deck file with faulty lines. The first of `faults` decides."""

    faults: tuple[Fault, ...]
    kind: Literal["illegal", "malformed"]
    line: int
    message: str
    rule: str

    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(tuple(faults))
        self.faults = tuple(faults)
        self.kind = faults[0].kind
        self.line = faults[0].line
        self.message = faults[0].message
        self.rule = faults[0].rule

    def __str__(self) -> str:
        return f"line {self.line}: {self.kind}: {self.faults[0].text}\n  {self.message}"


class DeckError(RecordError):
    """The faulty lines are those of a deck file, not of the record that came with it."""

    def __str__(self) -> str:
        return f"the deck file, {super().__str__()}"
