"""The table of The Gardens in SVG: the display, and beside it the gardens."""

from xml.etree.ElementTree import Element

from niwashi.clients.drawing import svg
from niwashi.clients.drawing.gardens import captions
from niwashi.clients.drawing.gardens.cards import CARD_SIZE, draw_card
from niwashi.clients.drawing.scene import Scene, Seat
from niwashi.clients.drawing.seats import heading, seat_panel
from niwashi.engine.game import Json
from niwashi.engine.reading.words import counted

_GAP = 14
_STEP = CARD_SIZE + 2
_LEFT, _TOP = 32, 54
_HEIGHT = _TOP + 3 * _STEP + 50
_DISPLAY_WIDTH = _LEFT + 4 * _STEP + _GAP
_GARDEN_WIDTH = _LEFT + len(captions.COLUMNS) * _STEP + _GAP


def draw_picture(scene: Scene) -> svg.Picture:
    table = scene.table
    left = 0 if table["is_over"] else _DISPLAY_WIDTH + _GAP
    elements = [] if table["is_over"] else _display(table)
    for index, (seat, garden) in enumerate(zip(scene.seats, table["gardens"], strict=True)):
        elements.append(svg.group(_garden(table, seat, garden), left, index * (_HEIGHT + _GAP)))
    return svg.Picture(left + _GARDEN_WIDTH, len(scene.seats) * (_HEIGHT + _GAP) - _GAP, elements)


def _row(index: int, row: Json, squares: list[Element]) -> Element:
    letter = svg.text(row["row"].upper(), _GAP - _LEFT, CARD_SIZE / 2 + 5, 14, font_weight="bold", fill=svg.FAINT_INK)
    placed = [svg.group([square], at * _STEP) for at, square in enumerate(squares)]
    return svg.group([letter, *placed], _LEFT, _TOP + index * _STEP)


def _display(table: Json) -> list[Element]:
    return [
        svg.panel(_DISPLAY_WIDTH, _HEIGHT),
        *heading("Display", captions.round_caption(table), _DISPLAY_WIDTH - 2 * _GAP),
        *(_row(index, row, [draw_card(card) for card in row["cards"]]) for index, row in enumerate(table["display"])),
    ]


def _garden(table: Json, seat: Seat, garden: Json) -> list[Element]:
    return [
        *seat_panel(seat, garden["score"], counted(garden["statue_count"], "statue"), _GARDEN_WIDTH, _HEIGHT),
        *(_row(index, row, _squares(row)) for index, row in enumerate(garden["rows"])),
        *(
            svg.text(f"{label.capitalize()}: {points}", _LEFT, _HEIGHT - 30 + 17 * line, 12, fill=svg.FAINT_INK)
            for line, (label, points) in enumerate(captions.points_captions(table, garden))
        ),
    ]


def _squares(row: Json) -> list[Element]:
    places = captions.places_by_column(row)
    return [
        svg.group([_square(column, places.get(column)), *([_visitor()] if column == row["visitor"] else [])])
        for column in captions.COLUMNS
    ]


def _square(column: int, place: Json | None) -> Element:
    if place:
        return draw_card(place["card"], place["in_complete_pathway"])
    if column == 0:
        return svg.titled("the centre board", [svg.element("rect", width=CARD_SIZE, height=CARD_SIZE, fill=svg.EDGE)])
    return svg.element("rect", width=CARD_SIZE, height=CARD_SIZE, rx=5, fill="none", stroke=svg.EDGE)


def _visitor() -> Element:
    """In the corner that no feature takes."""
    pawn = [
        svg.element("path", d="M-5,8Q0,-8 5,8Z", fill=svg.ACCENT, stroke="white"),
        svg.element("circle", cy=-2, r=3.5, fill=svg.ACCENT, stroke="white"),
    ]
    return svg.group([svg.titled("the visitor", pawn)], 9, CARD_SIZE - 12)
