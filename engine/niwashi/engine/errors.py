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

    def __init__(self, message: str = "", rule: Enum = CommonRule.NOT_A_LEGAL_MOVE) -> None:
        super().__init__(message)
        self.rule = rule.name


@dataclass(frozen=True)
class Mend:
    """The obvious change that removes a fault: `field` becomes `value`, or with None is taken out."""

    text: str
    field: str
    value: object = None


@dataclass(frozen=True)
class FieldFault:
    """What is wrong with one field of typed input."""

    field: str
    """A path such as `takenoko.plots[3].height`."""
    message: str
    mend: Mend | None = None
    is_unreadable: bool = False
    """False for a value that can be read, but that no game could reach."""

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message


class SnapshotError(NiwashiError):
    """Typed input that is wrong. `field` and `message` are those of the first of `faults`."""

    field: str
    message: str
    faults: tuple[FieldFault, ...]

    def __init__(self, field: object, message: str, faults: Sequence[FieldFault] = ()) -> None:
        super().__init__(str(field), message)
        self.field = str(field)
        self.message = message
        self.faults = tuple(faults) or (FieldFault(self.field, message, is_unreadable=True),)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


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
