"""The garden in SVG: plots, channels and pawns."""

import math
from xml.etree.ElementTree import Element

from niwashi.clients.drawing import svg
from niwashi.clients.drawing.takenoko import art
from niwashi.clients.drawing.takenoko.captions import cell_name, tile_name
from niwashi.engine.game import Json

_POND = {"q": 0, "r": 0}
_PAWN_SPOTS = {"gardener": (-23, 12), "panda": (23, 13)}


def draw_garden(table: Json) -> svg.Picture:
    elements = [
        *(_on(site, _site(site)) for site in table["sites"]),
        _on(_POND, [svg.titled("the pond", [*art.pond(), _coordinates(_POND)])]),
        *(_on(plot["cell"], [_plot(plot)]) for plot in table["plots"]),
        *art.channel("".join(map(_side_path, table["channels"]))),
        _on(table["gardener"], [svg.group([art.gardener()], *_PAWN_SPOTS["gardener"])]),
        _on(table["panda"], [svg.group([art.panda()], *_PAWN_SPOTS["panda"])]),
    ]
    cells = [_POND, *table["sites"], *(plot["cell"] for plot in table["plots"])]
    xs, ys = zip(*map(_centre, cells), strict=True)
    left, top = min(xs) - art.RADIUS, min(ys) - art.RADIUS
    return svg.Picture(max(xs) + art.RADIUS - left, max(ys) + art.RADIUS - top, [svg.group(elements, -left, -top)])


def draw_tile(tile: Json) -> list[Element]:
    """A drawn plot. Its marks are large, as it is shown small."""
    if tile.get("unseen"):
        back = art.hexagon(art.RADIUS - 1.5, fill=svg.EDGE, stroke=svg.FAINT_INK, stroke_width=1.5)
        return [back, svg.text("?", 0, 14, 40, text_anchor="middle", fill=svg.FAINT_INK)]
    if tile["improvement"] == "plain":
        return [_ground(tile["colour"], True), art.initial(tile["colour"], 0, 12, 32)]
    mark = svg.group([art.improvement(tile["improvement"])], 16, 0, 1.8)
    return [_ground(tile["colour"], True), art.initial(tile["colour"], -21, 12, 32), mark]


def _ground(colour: str, is_irrigated: bool) -> Element:
    return art.hexagon(
        art.RADIUS - 1.5,
        fill=(art.GROUND if is_irrigated else art.DRY_GROUND)[colour],
        stroke=art.OUTLINE[colour],
        stroke_opacity=0.55,
        stroke_width=1.5,
    )


def _centre(cell: Json) -> tuple[float, float]:
    return art.centre_of(cell["q"], cell["r"])


def _on(cell: Json, elements: list[Element]) -> Element:
    return svg.group(elements, *_centre(cell))


def _coordinates(cell: Json) -> Element:
    return svg.text(cell_name(cell), 0, 35, 10, text_anchor="middle", fill_opacity=0.8)


def _site(cell: Json) -> list[Element]:
    outline = art.hexagon(art.RADIUS - 6, fill="none", stroke=svg.EDGE, stroke_width=1.5, stroke_dasharray="4 5")
    return [outline, svg.text(cell_name(cell), 0, 4, 11, text_anchor="middle", fill=svg.FAINT_INK, fill_opacity=0.7)]


def _plot(plot: Json) -> Element:
    colour, height = plot["colour"], plot["height"]
    state = f"height {height}" if plot["irrigated"] else "not irrigated"
    if plot["irrigated"]:
        soil = svg.element("ellipse", cy=20, rx=11, ry=3.5, fill=art.OUTLINE[colour], fill_opacity=0.25)
        growth = [soil, svg.group(art.bamboo(colour, height), 0, 20)]
    else:
        growth = [svg.text("dry", 0, 0, 12, text_anchor="middle", font_style="italic", fill=svg.FAINT_INK)]
    tag = colour[0].upper() + (str(height) if plot["irrigated"] else "")
    label = svg.text(tag, -27, -12, 12, text_anchor="middle", font_weight="bold", fill=art.OUTLINE[colour])
    mark = [] if plot["improvement"] == "plain" else [svg.group([art.improvement(plot["improvement"])], 26, -14)]
    return svg.titled(
        f"{cell_name(plot['cell'])}: {tile_name(plot)}, {state}",
        [_ground(colour, plot["irrigated"]), *growth, *mark, label, _coordinates(plot["cell"])],
    )


def _side_path(side: Json) -> str:
    """A side crosses the line between its two cells' centres, in the middle and at a right angle."""
    (x1, y1), (x2, y2) = _centre(side["first"]), _centre(side["second"])
    reach = art.RADIUS / 2 / math.hypot(x2 - x1, y2 - y1)
    x, y, across, down = (x1 + x2) / 2, (y1 + y2) / 2, (y1 - y2) * reach, (x2 - x1) * reach
    return "M" + svg.points([(x - across, y - down), (x + across, y + down)])
