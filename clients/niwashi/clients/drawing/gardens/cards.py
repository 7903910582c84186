"""A card of The Gardens in SVG. Its path runs from the middle, and its other features stand in the corners."""

from xml.etree.ElementTree import Element

from niwashi.clients.drawing import svg
from niwashi.engine.game import Json

CARD_SIZE = 58

_LAWN = "#d5e6b5"
_WATER = "#3f8fd0"
_STONE = "#8d8d94"
_WOOD = "#8a5a2b"
_GRAVEL, _COMPLETE_GRAVEL = "#c9bda0", "#e9ae2e"
_TREE_COLOURS = {1: "#2f7d3b", 2: "#c2487f", 3: "#c9621b", 4: "#6b4fa8"}
_STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
# By the number of features: where each stands, from the card's middle, and how large.
_SPOTS = {
    0: [],
    1: [(0, 0, 1.6)],
    2: [(-13, -12, 1.15), (13, 12, 1.15)],
    3: [(-14, -14, 1.0), (14, -14, 1.0), (0, 14, 1.0)],
}
_SPOTS_BESIDE_PATH = [(-16.5, -16.5, 1.0), (16.5, 16.5, 1.0)]


def draw_card(card: Json, in_complete_pathway: bool = False) -> Element:
    features = [
        *(_tree(kind) for kind in card["trees"]),
        *(draw() for feature, draw in _SINGLE_FEATURES.items() if card[feature]),
        *(_statue() for _ in range(card["statues"])),
    ]
    spots = _SPOTS_BESIDE_PATH if card["path"] else _SPOTS[len(features)]
    face = [
        *_path(card["path"], _COMPLETE_GRAVEL if in_complete_pathway else _GRAVEL),
        *(svg.group(feature, *spot) for feature, spot in zip(features, spots, strict=False)),
    ]
    lawn = svg.element("rect", width=CARD_SIZE, height=CARD_SIZE, rx=5, fill=_LAWN)
    return svg.titled(card["name"], [lawn, svg.group(face, CARD_SIZE / 2, CARD_SIZE / 2)])


def _path(edges: list[str], colour: str) -> list[Element]:
    reach = CARD_SIZE // 2
    course = "".join(f"M0,0l{_STEPS[edge][0] * reach},{_STEPS[edge][1] * reach}" for edge in edges)
    return [svg.line(course, colour, 9, "butt"), svg.element("circle", r=6, fill=colour)] if edges else []


def _tree(kind: int) -> list[Element]:
    return [
        svg.line("M0,4V10", _WOOD, 3),
        svg.element("circle", cy=-2.5, r=8.5, fill=_TREE_COLOURS[kind]),
        svg.text(str(kind), 0, 1.5, 11, text_anchor="middle", font_weight="bold", fill="white"),
    ]


def _fountain() -> list[Element]:
    basin = svg.element("path", d="M-10,3H10Q9,10 0,10Q-9,10 -10,3Z", fill=_STONE)
    return [svg.line("M0,2V-9M0,-2Q-4,-11 -8,-2M0,-2Q4,-11 8,-2", _WATER, 2), basin]


def _bench() -> list[Element]:
    return [svg.line("M-8,-6H8M-8,-2H8M-10,3H10", _WOOD, 2.8), svg.line("M-6,-6V9M6,-6V9", _WOOD, 2)]


def _stream() -> list[Element]:
    return [svg.line("".join(f"M{x},-9q-4,4.5 0,9t0,9" for x in (-6, 0, 6)), _WATER, 2.8)]


def _statue() -> list[Element]:
    outline = {"fill": "#fbfbfb", "stroke": svg.FAINT_INK}
    return [
        svg.element("path", d="M-5,-4H5L2.5,5H-2.5ZM-6.5,5H6.5V10H-6.5Z", **outline),
        svg.element("circle", cy=-7.5, r=3.2, **outline),
    ]


_SINGLE_FEATURES = {"fountain": _fountain, "bench": _bench, "stream": _stream}
