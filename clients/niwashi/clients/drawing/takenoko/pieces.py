"""Where the pieces of Takenoko's art go: in the garden, on a drawn plot and on a card."""

import math
from xml.etree.ElementTree import Element

from niwashi.clients.drawing import svg
from niwashi.clients.drawing.takenoko.captions import POND, cell_name, tile_name
from niwashi.engine.game import Json

_RADIUS, _SECTION_HEIGHT = 60, 15
_DECK_COLOURS = {"plot": "#2f679f", "gardener": "#b0422f", "panda": "#6d4d9a"}


def draw_garden(table: Json) -> svg.Picture:
    cells = [POND, *table["sites"], *(plot["cell"] for plot in table["plots"])]
    site = svg.piece("tk-hex", fill="none", stroke=svg.EDGE, stroke_width=2, stroke_dasharray="5 6")
    return _around(
        cells,
        *(_on(cell, site) for cell in table["sites"]),
        svg.titled("the pond", svg.piece("tk-pond")),
        *(_on(plot["cell"], _plot(plot)) for plot in table["plots"]),
        *map(_channel, table["channels"]),
        _on(table["panda"], svg.titled("panda", svg.piece("tk-panda", -31, 8, 1.1))),
        _on(table["gardener"], svg.titled("gardener", svg.piece("tk-gardener", 31, 8, 1.1))),
        *(_on(cell, svg.text(cell_name(cell), 28, -22, 12, **svg.OVER_ART)) for cell in cells),
    )


def draw_tile(tile: Json) -> Element:
    if tile.get("unseen"):
        return svg.titled("?", svg.piece("tk-slab", color=svg.EDGE), svg.text("?", 0, 0, 50))
    colour, improvement = tile["colour"], tile.get("improvement", "plain")
    marks = [svg.piece(f"tk-{colour}", -21, -12, 1.1), svg.piece(f"tk-{improvement}", 15, 13, 1.5)]
    face = [svg.piece(f"tk-{colour}", scale=1.6)] if improvement == "plain" else marks
    return svg.titled(tile_name(tile | {"improvement": improvement}), svg.piece(f"tk-ground-{colour}"), *face)


def draw_card(card: Json, is_met: bool, scale: float) -> svg.Picture:
    colour = _DECK_COLOURS[card["deck"]]
    blank = svg.element("rect", x=-53, y=-73, width=106, height=146, rx=10, fill="white", stroke=colour, stroke_width=4)
    points = svg.text(f"{card['points']}{', met' * is_met}", 0, -54, 26, font_weight="bold", fill=colour)
    face = svg.titled(f"{card['name']}: {card['text']}", blank, points, svg.at(0, 14, *_goal(card)))
    return svg.centred(110, 150, face, scale=scale)


def _goal(card: Json) -> list[Element]:
    if plots := card.get("pattern"):
        tiles = _around([plot["cell"] for plot in plots], *(_on(plot["cell"], draw_tile(plot)) for plot in plots))
        scale = 96 / max(tiles.width, tiles.height)
        return [svg.at(-scale * tiles.width / 2, -scale * tiles.height / 2, tiles.element, scale=scale)]
    if goal := card.get("bamboo"):
        times = svg.text(f"\N{MULTIPLICATION SIGN}{goal['plots']}", -26, 6, 26, font_weight="bold")
        condition = svg.piece(f"tk-{goal['improvement']}", -26, 6) if "improvement" in goal else times
        return [svg.at(16, 0, *_bamboo(goal["colour"], goal["height"])), condition]
    meal = [colour for colour, count in card["sections"].items() for _ in range(count)]
    portions = [svg.piece(f"tk-portion-{colour}", 32 * at - 16 * (len(meal) - 1)) for at, colour in enumerate(meal)]
    return [svg.piece("tk-panda", 0, -26, 1.2), *portions]


def _plot(plot: Json) -> Element:
    state = f"height {plot['height']}" if plot["irrigated"] else "not irrigated"
    return svg.titled(
        f"{cell_name(plot['cell'])}: {tile_name(plot)}, {state}",
        svg.piece(f"tk-ground-{plot['colour']}"),
        svg.piece("tk-soil", 0, 21) if plot["irrigated"] else svg.piece("tk-dry"),
        *_bamboo(plot["colour"], plot["height"]),
        *([] if plot["improvement"] == "plain" else [svg.piece(f"tk-{plot['improvement']}", -26, -25, 0.85)]),
    )


def _bamboo(colour: str, height: int) -> list[Element]:
    sections = [svg.piece(f"tk-section-{colour}", 0, 21 - _SECTION_HEIGHT * level) for level in range(height)]
    return [*sections, svg.piece(f"tk-plaque-{colour}", 0, 37), svg.text(height, 9, 37, 18, font_weight="bold")]


def _channel(side: Json) -> Element:
    """A side crosses the line between its two cells' centres, in the middle and at a right angle."""
    (x1, y1), (x2, y2) = _centre(side["first"]), _centre(side["second"])
    angle = 90 + math.degrees(math.atan2(y2 - y1, x2 - x1))
    return svg.piece("tk-laid-channel", (x1 + x2) / 2, (y1 + y2) / 2, transform=f"rotate({angle:.0f})")


def _centre(cell: Json) -> tuple[float, float]:
    return _RADIUS * math.sqrt(3) * (cell["q"] + cell["r"] / 2), _RADIUS * 1.5 * cell["r"]


def _on(cell: Json, element: Element) -> Element:
    return svg.at(*_centre(cell), element)


def _around(cells: list[Json], *elements: Element) -> svg.Picture:
    xs, ys = zip(*map(_centre, cells), strict=True)
    left, top = min(xs) - _RADIUS, min(ys) - _RADIUS
    return svg.Picture(max(xs) + _RADIUS - left, max(ys) + _RADIUS - top, svg.at(-left, -top, *elements))
