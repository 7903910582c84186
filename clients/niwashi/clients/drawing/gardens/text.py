"""The Gardens in a terminal, in ASCII."""

import textwrap

from niwashi.clients.drawing.gardens import captions
from niwashi.clients.drawing.scene import Scene, Seat
from niwashi.clients.drawing.seats import seat_line
from niwashi.clients.drawing.terminal import Canvas, Paint, Style
from niwashi.engine.game import Json
from niwashi.engine.reading.words import counted

_WIDTH = 80
_MARGIN = 2
_CARD_WIDTH, _CENTRE_WIDTH = 8, 3
_STYLES: dict[str, Style] = {"tree": "green", "foun": "cyan", "stre": "blue", "path": "yellow", "stat": "pink"}
_LEGEND = "V: the row's visitor   ###: the centre board   *: in a pathway that is complete"


def draw_lines(scene: Scene, paint: Paint) -> list[str]:
    table = scene.table
    lines = [f"{captions.round_caption(table)}."]
    if any(row["cards"] for row in table["display"]):
        lines += ["", paint("Display", "bold"), *(line for row in table["display"] for line in _display_row(row))]
    for seat, garden in zip(scene.seats, table["gardens"], strict=True):
        lines += ["", *_standing(table, seat, garden, paint), *_garden(garden).lines(paint)]
    return [*lines, "", paint(_LEGEND, "dim")]


def _display_row(row: Json) -> list[str]:
    """Each card by its name, as a move gives it."""
    names = "  ".join(card["name"] for card in row["cards"]) or "-"
    indent = f"  {row['row'].upper()}  "
    return textwrap.wrap(
        names, _WIDTH, initial_indent=indent, subsequent_indent=" " * len(indent), break_on_hyphens=False
    )


def _standing(table: Json, seat: Seat, garden: Json, paint: Paint) -> list[str]:
    return [
        seat_line(seat, garden["score"], counted(garden["statue_count"], "statue"), paint),
        *(f"  {label:<17}{points}" for label, points in captions.points_captions(table, garden)),
    ]


def _garden(garden: Json) -> Canvas:
    canvas, top = Canvas(), 0
    for row in garden["rows"]:
        places = captions.places_by_column(row)
        height = max((len(_words(place["card"])) for place in places.values()), default=1)
        canvas.write(0, top + 1, row["row"].upper(), "bold")
        for column in captions.COLUMNS:
            _box(canvas, column, top, height)
        for column, place in places.items():
            _card(canvas, place, _left_edge(column), top)
        canvas.centre(_left_edge(row["visitor"]) + 1 + _width(row["visitor"]) // 2, top, "V", "red")
        top += height + 1
    return canvas


def _width(column: int) -> int:
    return _CARD_WIDTH if column else _CENTRE_WIDTH


def _left_edge(column: int) -> int:
    return _MARGIN + sum(_width(earlier) + 1 for earlier in range(captions.COLUMNS[0], column))


def _box(canvas: Canvas, column: int, top: int, height: int) -> None:
    width = _width(column)
    rule, inside = f"+{'-' * width}+", f"|{(' ' if column else '#') * width}|"
    for down, line in enumerate([rule, *[inside] * height, rule]):
        canvas.write(_left_edge(column), top + down, line, "dim")


def _card(canvas: Canvas, place: Json, left: int, top: int) -> None:
    for down, word in enumerate(_words(place["card"]), 1):
        canvas.write(left + 1, top + down, word, _STYLES.get(word[:4], "plain"))
    if place["in_complete_pathway"]:
        canvas.write(left + 1, top, "*", "yellow")


def _words(card: Json) -> list[str]:
    """One for each feature, none wider than a card."""
    name: str = card["name"]
    return name.replace("path-nesw", "path-all").split("+")
