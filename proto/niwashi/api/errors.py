"""How a call fails: one exception for the operations, both transports and the clients."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from enum import IntEnum
from itertools import accumulate

from niwashi.engine import DeckError, Fault, IllegalMoveError, NiwashiError, NotationError, RecordError, SnapshotError
from niwashi.engine.play.rule_codes import CommonRule
from niwashi.engine.reading.paths import join_path

# gRPC clients drop a reply whose trailers pass 8 KiB, and the details travel there, in base64.
_FAULT_BYTES = 2000
_BYTES_AROUND_A_FAULT = 40
_MESSAGE_BYTES = 500
_RESTART_TIME = 1.0


class Code(IntEnum):
    """The status codes of gRPC and Connect."""

    OK = 0
    CANCELLED = 1
    UNKNOWN = 2
    INVALID_ARGUMENT = 3
    DEADLINE_EXCEEDED = 4
    NOT_FOUND = 5
    ALREADY_EXISTS = 6
    PERMISSION_DENIED = 7
    RESOURCE_EXHAUSTED = 8
    FAILED_PRECONDITION = 9
    ABORTED = 10
    OUT_OF_RANGE = 11
    UNIMPLEMENTED = 12
    INTERNAL = 13
    UNAVAILABLE = 14
    DATA_LOSS = 15
    UNAUTHENTICATED = 16


class ServiceError(NiwashiError):
    """A failed call. `reason` is a fixed word for programs, and `message` names the cause for people."""

    code: Code
    reason: str
    message: str
    field: str
    """The path of the request's field that is wrong, such as `position.snapshot.takenoko.plots[3]`."""
    faults: tuple[Fault, ...]
    """The first faulty lines, if that field holds a record, a deck file or a table."""
    violations: dict[str, str]
    """The first wrong fields, `field` among them, each with its cause."""
    retry_after: float | None
    """Seconds after which the same call may work."""
    metadata: dict[str, str]
    request_id: str | None = None
    """The call's id in the log of the server that failed it."""

    def __init__(
        self,
        code: Code,
        reason: str,
        message: str,
        *,
        field: str = "",
        faults: Sequence[Fault] = (),
        violations: Mapping[str, str] | None = None,
        retry_after: float | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(code, reason, message)
        self.code = code
        self.reason = reason
        self.message = _cut(message)
        self.field = field
        self.faults = _first_faults(faults)
        self.violations = _first_violations(violations or ({field: message} if field else {}))
        self.retry_after = retry_after
        self.metadata = dict(metadata or {})

    @property
    def line(self) -> int | None:
        """The number of the first faulty line, if there is one."""
        return self.faults[0].line if self.faults else None

    @property
    def rule(self) -> str | None:
        """The stable code of the rule that a move or a line broke, if one did."""
        return self.metadata.get("rule")

    def __str__(self) -> str:
        line = f"line {self.line}" if self.faults else ""
        return ": ".join(part for part in (self.field, line, self.message) if part)


def invalid(field: str, message: str) -> ServiceError:
    return ServiceError(Code.INVALID_ARGUMENT, "INVALID_FIELD", message, field=field)


def unreadable(message: str) -> ServiceError:
    return ServiceError(Code.INVALID_ARGUMENT, "UNREADABLE_REQUEST", message)


def over_limit(field: str, message: str, limit: float) -> ServiceError:
    return ServiceError(Code.INVALID_ARGUMENT, "OVER_LIMIT", message, field=field, metadata={"limit": f"{limit:.10g}"})


def try_later(reason: str, message: str, retry_after: float, **metadata: str) -> ServiceError:
    """A call that was turned away before anything was done, so that it is always safe to make again."""
    return ServiceError(Code.RESOURCE_EXHAUSTED, reason, message, retry_after=retry_after, metadata=metadata)


def shutting_down() -> ServiceError:
    return ServiceError(Code.UNAVAILABLE, "SHUTTING_DOWN", "the server is shutting down", retry_after=_RESTART_TIME)


@contextmanager
def blaming(field: str, decks: str = "decks") -> Iterator[None]:
    """Turn what the engine raises into the error of a call whose `field`, or whose deck file, is wrong."""
    try:
        yield
    except ServiceError:
        raise
    except NiwashiError as error:
        raise from_engine(error, decks if isinstance(error, DeckError) else field) from None


def from_engine(error: NiwashiError, field: str = "") -> ServiceError:
    match error:
        case ServiceError():
            return error
        case RecordError():
            reason = "BAD_DECK_FILE" if isinstance(error, DeckError) else f"{error.kind.upper()}_LINE"
            about = {"faultCount": str(len(error.faults)), "rule": error.rule}
            return ServiceError(
                Code.INVALID_ARGUMENT, reason, error.message, field=field, faults=error.faults, metadata=about
            )
        case SnapshotError():
            violations: dict[str, str] = {}
            for fault in error.faults:
                violations.setdefault(join_path(field, fault.field), fault.message)
            first = join_path(field, error.field)
            return ServiceError(
                Code.INVALID_ARGUMENT, "INVALID_FIELD", error.message, field=first, violations=violations
            )
        case NotationError():
            about = {"rule": CommonRule.NOTATION.name}
            return ServiceError(Code.INVALID_ARGUMENT, "MALFORMED_MOVE", str(error), field=field, metadata=about)
        case IllegalMoveError():
            about = {"rule": error.rule}
            return ServiceError(Code.FAILED_PRECONDITION, "ILLEGAL_MOVE", str(error), field=field, metadata=about)
    return invalid(field, str(error))


def _cut(text: str) -> str:
    data = text.encode(errors="replace")
    return data.decode() if len(data) <= _MESSAGE_BYTES else data[:_MESSAGE_BYTES].decode(errors="ignore") + "..."


def _first_violations(violations: Mapping[str, str]) -> dict[str, str]:
    """As many as fit an error's details. CheckPosition lists more."""
    causes = {field: _cut(cause) for field, cause in violations.items()}
    sizes = accumulate(len(f"{field}{cause}".encode()) + _BYTES_AROUND_A_FAULT for field, cause in causes.items())
    return {field: causes[field] for field, size in zip(causes, sizes, strict=True) if size <= _FAULT_BYTES}


def _first_faults(faults: Sequence[Fault]) -> tuple[Fault, ...]:
    """As many faults, and alternatives, as fit an error's details. Adjudication lists more."""
    kept: list[Fault] = []
    room = _FAULT_BYTES
    for fault in faults:
        text, message = _cut(fault.text), _cut(fault.message)
        # The message is sent twice: in the fault and in the BadRequest.
        room -= len(text.encode()) + 2 * len(message.encode()) + len(fault.rule) + _BYTES_AROUND_A_FAULT
        if room < 0:
            break
        alternatives = tuple(move for move in fault.alternatives if (room := room - len(move) - 2) >= 0)
        kept.append(replace(fault, text=text, message=message, alternatives=alternatives))
    return tuple(kept)
