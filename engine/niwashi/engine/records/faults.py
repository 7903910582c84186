"""Collecting what is wrong with the lines of a record."""

from collections.abc import Sequence
from dataclasses import replace

from niwashi.engine.errors import Fault
from niwashi.engine.words import shortened

MAX_FAULTS = 1000
_SHOWN_CHARACTERS = 200


def shown(line: str) -> str:
    """A line as a fault quotes it: short, and safe to print."""
    return shortened(" ".join(line.split()), _SHOWN_CHARACTERS)


class Faults:
    """The malformed lines of one record. Readers stop once it `is_full`, so that junk is refused quickly."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self._found: list[Fault] = []

    def __bool__(self) -> bool:
        return bool(self._found)

    @property
    def is_full(self) -> bool:
        return len(self._found) > MAX_FAULTS

    def add(self, index: int, message: str) -> None:
        """Blame the line at an index, which counts from 0."""
        self._found.append(Fault("malformed", index + 1, shown(self._lines[index]), message))

    def in_order(self) -> list[Fault]:
        faults = sorted(self._found, key=lambda fault: fault.line)[:MAX_FAULTS]
        if self.is_full:
            faults[-1] = replace(faults[-1], message=f"{faults[-1].message} (more malformed lines follow)")
        return faults
