"""Text for a terminal: optional colour, and a grid to write on. Nothing is told by colour alone."""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal

Style = Literal["plain", "bold", "dim", "red", "green", "yellow", "blue", "pink", "cyan"]

_CODES: dict[Style, int] = {
    "bold": 1,
    "dim": 2,
    "red": 31,
    "green": 32,
    "yellow": 33,
    "blue": 94,
    "pink": 95,
    "cyan": 36,
}


@dataclass(frozen=True)
class Paint:
    enabled: bool

    def __call__(self, text: str, style: Style) -> str:
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if self.enabled and style != "plain" else text


class Canvas:
    """A grid of characters with no edge. Later writing covers earlier."""

    def __init__(self) -> None:
        self._rows: dict[int, dict[int, tuple[str, Style]]] = {}

    def write(self, column: int, row: int, text: str, style: Style = "plain") -> None:
        self._rows.setdefault(row, {}).update({column + at: (character, style) for at, character in enumerate(text)})

    def centre(self, column: int, row: int, text: str, style: Style = "plain") -> None:
        self.write(column - len(text) // 2, row, text, style)

    def lines(self, paint: Paint) -> list[str]:
        """The smallest rectangle that holds what was written."""
        left = min((column for row in self._rows.values() for column in row), default=0)
        lines = []
        for index in range(min(self._rows, default=0), max(self._rows, default=-1) + 1):
            row = self._rows.get(index, {})
            cells = [row.get(column, (" ", "plain")) for column in range(left, max(row, default=left) + 1)]
            runs = groupby(cells, key=lambda cell: cell[1])
            lines.append("".join(paint("".join(character for character, _ in run), style) for style, run in runs))
        return lines
