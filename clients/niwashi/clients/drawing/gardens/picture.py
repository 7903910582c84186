"""The table of The Gardens in SVG: the display, and beside it the gardens."""

from xml.etree.ElementTree import Element

from niwashi.clients.drawing import svg
from niwashi.clients.drawing.gardens import captions
from niwashi.clients.drawing.scene import Scene, Seat
from niwashi.clients.drawing.seats import seat_panel
from niwashi.engine.game import Json
from niwashi.engine.reading.words import counted

_CARD, _SCALE = 100, 0.66
_TURNS = {"north": 0, "east": 90, "south": 180, "west": 270}
# The corners that a path leaves free. The visitor has the fourth.
_SPOTS = [(24, -23), (-24, 23), (-24, -23)]


def draw_picture(scene: Scene) -> svg.Picture:
    table = scene.table
    gardens = svg.column(_garden(table, *each) for each in zip(scene.seats, table["gardens"], strict=True))
    rows = [_row(row, [_card(card) for card in row["cards"]]) for row in table["display"]]
    display = svg.panel(svg.column([svg.label(captions.round_caption(table), 16, font_weight="bold"), *rows]))
    return gardens if table["is_over"] else svg.row([display, gardens], svg.GAP, is_centred=False)


def _row(row: Json, squares: list[Element]) -> svg.Picture:
    letter = svg.centred(20, _CARD * _SCALE, svg.text(row["row"].upper(), 0, 0, 14, font_weight="bold"))
    return svg.row([letter, *(svg.centred(_CARD, _CARD, square, scale=_SCALE) for square in squares)], gap=0)


def _garden(table: Json, seat: Seat, garden: Json) -> svg.Picture:
    rows = svg.column((_row(row, [_square(row, at) for at in captions.COLUMNS]) for row in garden["rows"]), gap=0)
    points = [svg.label(f"{when.capitalize()}: {what}") for when, what in captions.points_captions(table, garden)]
    return seat_panel(seat, garden["score"], counted(garden["statue_count"], "statue"), [rows, *points])


def _square(row: Json, column: int) -> Element:
    if place := captions.places_by_column(row).get(column):
        square = _card(place["card"], place["in_complete_pathway"])
    else:
        square = (
            svg.piece("gd-lawn", opacity=0.2) if column else svg.titled("the centre board", svg.piece("gd-terrace"))
        )
    if column == row["visitor"]:
        square.append(svg.titled("the visitor", svg.piece("gd-visitor", 30 * bool(column), 30, 0.85, color=svg.ACCENT)))
    return square


def _card(card: Json, in_complete_pathway: bool = False) -> Element:
    ground = [svg.piece("gd-lawn"), *([svg.piece("gd-stream")] if card["stream"] else [])]
    for layer in ("gd-kerb", "gd-path-complete" if in_complete_pathway else "gd-path"):
        ground += [svg.piece(layer, transform=f"rotate({_TURNS[edge]})") for edge in card["path"]]
    things = [feature for feature in card["name"].split("+") if not feature.startswith(("stream", "path"))]
    for thing, (x, y) in zip(things, _SPOTS, strict=False):
        # A move names a tree by its number.
        number = svg.text("".join(filter(str.isdigit, thing)), x + 17, y + 15, 17, **svg.OVER_ART)
        ground += [svg.piece(f"gd-{thing}", x, y, 1.15), number]
    return svg.titled(card["name"], *ground)
