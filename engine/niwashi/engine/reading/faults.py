"""Collecting what is wrong with the lines of a record, a deck file or a table to score."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from niwashi.engine.errors import Fault, NiwashiError, RecordError
from niwashi.engine.reading.words import listed, quoted, shortened

MAX_FAULTS = 1000
_SHOWN_CHARACTERS = 200


def shown(line: str) -> str:
    """A line as a fault quotes it: short, and safe to print."""
    return shortened(" ".join(line.split()), _SHOWN_CHARACTERS)


class Faults:
    """The malformed lines of one file. Readers stop once it `is_full`, so that junk is refused quickly."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self._found: dict[int, Fault] = {}

    def __bool__(self) -> bool:
        return bool(self._found)

    @property
    def is_full(self) -> bool:
        return len(self._found) > MAX_FAULTS

    def add(self, index: int, message: str) -> None:
        """Blame the line at an index, which counts from 0. A line keeps its first fault."""
        self._found.setdefault(index, self._fault(index, message))

    def read_each(self, lines: Iterable[tuple[int, str]], read: Callable[[int, str], object]) -> None:
        """Read lines, given with their indices, and blame each for what it raises."""
        for index, text in lines:
            if self.is_full:
                break
            try:
                read(index, text)
            except RecordError:
                raise
            except NiwashiError as error:
                self.add(index, str(error))

    def raise_any(self) -> None:
        if self:
            raise RecordError(self.in_order())

    def check_version(self, index: int, written: str, known: int, what: str) -> None:
        """Of the line that gives the format's version. A newer one is raised alone: any line may mean something new."""
        versions = [str(version) for version in range(1, known + 1)]
        if written in versions:
            return
        if written.isdecimal() and not written.startswith("0"):
            message = f"this {what} is in a newer format than version {known}; upgrade niwashi to read it"
            raise RecordError([self._fault(index, message)])
        self.add(index, f"the version of a {what} is {listed(versions)}, not {quoted(written)}")

    def in_order(self) -> list[Fault]:
        faults = [self._found[index] for index in sorted(self._found)[:MAX_FAULTS]]
        if self.is_full:
            faults[-1] = replace(faults[-1], message=f"{faults[-1].message} (more malformed lines follow)")
        return faults

    def _fault(self, index: int, message: str) -> Fault:
        return Fault("malformed", index + 1, shown(self._lines[index]), message)
