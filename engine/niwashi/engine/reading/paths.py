"""Where a value lies in typed input, and all that has been found wrong with that input."""

from collections.abc import Iterator
from contextlib import contextmanager

from niwashi.engine.errors import FieldFault, Mend, SnapshotError

MAX_FIELD_FAULTS = 100


class FieldPath:
    """Such as `takenoko.plots[3].height`, which is spelt out only for a fault. Those of one input share its faults."""

    __slots__ = ("_outer", "_step", "_unread", "faults")
    faults: list[FieldFault]
    _unread: list[str]

    def __init__(self, step: str | int = "", outer: "FieldPath | None" = None) -> None:
        self._step, self._outer = step, outer
        self.faults, self._unread = (outer.faults, outer._unread) if outer else ([], [])

    def __str__(self) -> str:
        step = f"[{self._step}]" if isinstance(self._step, int) else self._step
        return join_path(str(self._outer or ""), step)

    def at(self, step: str | int) -> "FieldPath":
        return FieldPath(step, self)

    def moved_to(self, text: str) -> "FieldPath":
        """Another path of the same input."""
        path = FieldPath(text)
        path.faults, path._unread = self.faults, self._unread
        return path

    @property
    def is_full(self) -> bool:
        """Nothing more is read or reported, so that junk is refused quickly."""
        return len(self.faults) >= MAX_FIELD_FAULTS

    @property
    def is_read(self) -> bool:
        """Nothing at or under this path was unreadable. A check of anything else would blame what is only missing."""
        if not self.faults:
            return True
        text = str(self)
        return not self.is_full and not any(is_within(unread, text) for unread in self._unread)

    def blame(self, message: str, mend: Mend | None = None) -> None:
        """Report a value that can be read, but that no game could reach."""
        if not self.is_full:
            self.faults.append(FieldFault(str(self), message, mend))

    def pass_over(self, message: str | None = None) -> None:
        """Report a value that can't be read. Without a message, its fault is reported elsewhere."""
        self._unread.append(str(self))
        if message and not self.is_full:
            self.faults.append(FieldFault(str(self), message, is_unreadable=True))


@contextmanager
def collecting_faults(root: str = "") -> Iterator[FieldPath]:
    """The path of a whole input. All the faults that the block finds are raised at its end, in one SnapshotError."""
    path = FieldPath(root)
    yield path
    if path.faults:
        raise SnapshotError(path.faults[0].field, path.faults[0].message, path.faults)


def join_path(outer: str, inner: str) -> str:
    return f"{outer}.{inner}" if outer and inner and inner[0] != "[" else f"{outer}{inner}"


def is_within(inner: str, outer: str) -> bool:
    return inner.startswith(outer) and (not outer or inner[len(outer) : len(outer) + 1] in ("", ".", "["))
