"""A roster: a CSV file that names the players of a tournament and their versions."""

import csv
from collections.abc import Iterator

from niwashi.bench.config import MAX_ENTRANTS, Entrant, text_key
from niwashi.engine import NiwashiError
from niwashi.engine.reading.text import read_text
from niwashi.engine.reading.words import quoted, resembles, unknown

_COLUMNS = ("name", "player", "version")
_SEPARATORS = ",;\t|"


def read_roster(source: str | bytes) -> list[Entrant]:
    """The entrants under a heading of `name,player,version`, in any order. Other columns are ignored.

    It may be saved by a spreadsheet: with semicolons or tabs, a title, empty rows, or in another encoding.
    """
    lines = read_text(source, "roster").replace("\xa0", " ").split("\n")
    heading, separator, columns = _find_heading(lines)
    entrants: dict[str, Entrant] = {}
    for number, row in _rows(lines, heading):
        try:
            entrant = _read_row(_cells(row, separator), columns)
            if entrant and entrants.setdefault(text_key(entrant.name), entrant) is not entrant:
                raise NiwashiError(f"the name {quoted(entrant.name)} is given twice")
            if len(entrants) > MAX_ENTRANTS:
                raise NiwashiError(f"a run takes at most {MAX_ENTRANTS} players")
        except NiwashiError as error:
            raise NiwashiError(f"line {number}: {error}") from error
    if not entrants:
        raise NiwashiError("the roster names no players")
    return list(entrants.values())


def _rows(lines: list[str], start: int) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line. A row goes on while a quote is open, as a cell with a line break does."""
    row: list[str] = []
    is_open = False
    for number, line in enumerate(lines[start:], start + 1):
        if is_open or (line and not line.lstrip().startswith("#")):
            row.append(line)
            is_open ^= line.count('"') % 2 == 1
        if row and (not is_open or number == len(lines)):
            yield number - len(row) + 1, "\n".join(row)
            row = []


def _cells(row: str, separator: str) -> list[str]:
    if row.count('"') % 2:
        raise NiwashiError("a quote is left open")
    try:
        return [cell.strip() for cell in next(csv.reader([row], delimiter=separator, skipinitialspace=True), [])]
    except csv.Error:
        raise NiwashiError("a quote is out of place, or a cell is far too long") from None


def _find_heading(lines: list[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(map(str.lower, lines), 1):
        for separator in _SEPARATORS if "player" in line else ():
            columns = [cell.strip(' \t"') for cell in line.split(separator)]
            if "name" in columns and "player" in columns:
                _check_columns(columns, number)
                return number, separator, columns
    raise NiwashiError('a roster needs a heading line, "name,player,version", above its players')


def _check_columns(columns: list[str], line: int) -> None:
    for column in _COLUMNS:
        if columns.count(column) > 1:
            raise NiwashiError(f'line {line}: the column "{column}" is given twice')
    if "version" not in columns and (misspelt := next((each for each in columns if resembles(each, "version")), None)):
        raise NiwashiError(f"line {line}: {unknown('column', misspelt, _COLUMNS)}")


def _read_row(cells: list[str], columns: list[str]) -> Entrant | None:
    if not any(cells) or [cell.lower() for cell in cells] == columns:
        return None
    values = dict(zip(columns, cells, strict=False))
    if any("\n" in values.get(column, "") for column in _COLUMNS):
        raise NiwashiError("a quote is left open, or a name, player or version holds a line break")
    spills_over = "=" in values.get("version", "") and "=" in values.get("player", "")
    if any(cells[len(columns) :]) or spills_over:
        raise NiwashiError('this row has too many cells; put a player that holds a comma in "double quotes"')
    if not values.get("name") or not values.get("player"):
        raise NiwashiError("a row needs a name and a player")
    return Entrant(values["name"], values["player"], values.get("version", ""), sandboxed=True)
