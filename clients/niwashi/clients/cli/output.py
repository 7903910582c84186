"""Writing to a terminal or a pipe. Whatever passes through here can't act as a terminal's escape."""

import io
import json
import os
import sys
import textwrap
from collections.abc import Iterable, Sequence

from niwashi.engine import Fault
from niwashi.engine.reading.words import printable

_LISTED_ALTERNATIVES = 12


def prepare_streams() -> None:
    """A closed standard output takes anything, and a character that the locale can't encode is spelt out."""
    if sys.stdout is None:
        sys.stdout = io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def say(text: str = "") -> None:
    """Print lines on standard output. Pass a name or a path through `printable` first, to keep it on one line."""
    print(_printable_lines(text))


def warn(text: str) -> None:
    """Print lines on standard error."""
    print(_printable_lines(text), file=sys.stderr)


def say_json(value: object) -> None:
    """Print a value on one line of ASCII."""
    print(json.dumps(value, allow_nan=False))


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def table(rows: Sequence[Sequence[object]], align: str) -> str:
    """Rows in columns. `align` has a `<` or a `>` for each column."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True)).rstrip()
        for row in cells
    )


def fault_lines(file: str, faults: Iterable[Fault]) -> str:
    """Each fault as a compiler reports one, so that an editor can jump to it, with its cause underneath."""
    lines = []
    for fault in faults:
        lines.append(f"{printable(file)}:{fault.line}: {fault.kind}: {fault.text}".removesuffix(": "))
        lines.append(textwrap.indent(fault.message, "  "))
        if fault.alternatives:
            lines.append(f"  legal here: {some_of(fault.alternatives)}")
    return "\n".join(lines)


def some_of(moves: Sequence[str]) -> str:
    return "; ".join(moves[:_LISTED_ALTERNATIVES]) + ("; and others" if len(moves) > _LISTED_ALTERNATIVES else "")


def _printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))
