"""Takenoko's pieces in SVG. Each is drawn about 0,0, at the size that it has in the garden."""

import math
from xml.etree.ElementTree import Element

from niwashi.clients.drawing import svg
from niwashi.clients.drawing.svg import Value, element, group, line

RADIUS = 48
WATER, DEEP_WATER = "#8fd0e6", "#2b86b8"
# A plot's ground when irrigated and when dry, its bamboo, and the outline of both.
GROUND = {"green": "#b3d98c", "yellow": "#f7e186", "pink": "#f6bccb"}
DRY_GROUND = {"green": "#d9e3c0", "yellow": "#f1e9c4", "pink": "#f0dcd9"}
STALK = {"green": "#4f9d45", "yellow": "#e3ae1c", "pink": "#df6390"}
OUTLINE = {"green": "#2c6129", "yellow": "#86630a", "pink": "#8f2d54"}

SECTION_HEIGHT = 12
_DARK = "#2b2a28"


def centre_of(q: int, r: int, radius: float = RADIUS) -> tuple[float, float]:
    return radius * math.sqrt(3) * (q + r / 2), radius * 1.5 * r


def hexagon(radius: float, **attributes: Value) -> Element:
    corners = [(radius * math.sin(math.tau * turn / 6), radius * math.cos(math.tau * turn / 6)) for turn in range(6)]
    return element("polygon", points=svg.points(corners), stroke_linejoin="round", **attributes)


def initial(colour: str, x: float, y: float, size: float) -> Element:
    """A colour's letter, for readers who can't tell the colours apart."""
    return svg.text(colour[0].upper(), x, y, size, text_anchor="middle", font_weight="bold", fill=OUTLINE[colour])


def section(colour: str, y: float = 0) -> Element:
    """One section of bamboo, standing on `y`."""
    return element(
        "rect",
        x=-5.5,
        y=y - SECTION_HEIGHT,
        width=11,
        height=SECTION_HEIGHT,
        rx=3,
        fill=STALK[colour],
        stroke=OUTLINE[colour],
        stroke_width=1.2,
    )


def bamboo(colour: str, height: int) -> list[Element]:
    """A stalk standing on 0,0, with a leaf to each section."""
    leaves = [
        element(
            "path",
            d=f"M0,{4 - SECTION_HEIGHT * level}q{9 * side},-11 {17 * side},-7q{-6 * side},8 {-17 * side},7",
            fill="#5fae52",
            stroke=OUTLINE["green"],
            stroke_width=0.7,
        )
        for level, side in zip(range(1, height + 1), (1, -1, 1, -1), strict=False)
    ]
    return [*leaves, *(section(colour, -SECTION_HEIGHT * level) for level in range(height))]


def improvement(kind: str) -> Element:
    """A drop for a watershed, a fence for an enclosure, a double arrow for fertilizer."""
    signs = {
        "watershed": element("path", d="M0,-7.5C3,-3 5,-1 5,2A5,5 0 0 1 -5,2C-5,-1 -3,-3 0,-7.5", fill=DEEP_WATER),
        "enclosure": line("M-4.5,-5v10M0,-6.5v12M4.5,-5v10M-6.5,-2h13M-6.5,2.5h13", svg.ACCENT, 1.6),
        "fertilizer": line("M-5,0L0,-5L5,0M-5,5.5L0,0.5L5,5.5", "#7a4b21", 2.2),
        "plain": line("M-6.5,6.5L6.5,-6.5", svg.FAINT_INK, 1.6),
    }
    return svg.titled(kind, [element("circle", r=10.5, fill=svg.PANEL, stroke=svg.FAINT_INK), signs[kind]])


def channel(path: str) -> list[Element]:
    return [line(path, DEEP_WATER, 8), line(path, "#c4ecf8", 2.5)]


def pond() -> list[Element]:
    return [
        hexagon(RADIUS - 1.5, fill=WATER, stroke=DEEP_WATER, stroke_width=1.5),
        line("M-28,-14q5,-5 10,0t10,0M6,-26q4,-4 8,0t8,0M-8,16q4,-4 8,0t8,0", "#eaf9fd", 2),
        element("path", d="M20,-6l9,-4a10,7 0 1 0 1,6z", fill=STALK["green"]),
        element("circle", cx=17, cy=-9, r=3.2, fill="#fbd3de"),
    ]


def panda() -> Element:
    return svg.titled(
        "panda",
        [
            *(element("circle", cx=10 * side, cy=-10, r=5.2, fill=_DARK) for side in (-1, 1)),
            element("ellipse", rx=14, ry=12.5, fill="white", stroke=_DARK, stroke_width=1.3),
            *(element("ellipse", cx=5.2 * side, cy=-0.5, rx=3.3, ry=4.2, fill=_DARK) for side in (-1, 1)),
            *(element("circle", cx=4.7 * side, cy=-1.2, r=1.2, fill="white") for side in (-1, 1)),
            element("ellipse", cy=4.6, rx=2.2, ry=1.5, fill=_DARK),
            line("M-2.6,8q2.6,1.8 5.2,0", _DARK, 1),
        ],
    )


def gardener() -> Element:
    return svg.titled(
        "gardener",
        [
            element("path", d="M-12,15q0,-11 12,-11t12,11z", fill="#34568b", stroke=_DARK, stroke_width=1.1),
            element("circle", cy=-1, r=8.5, fill="#f6d2ab", stroke=_DARK, stroke_width=1.1),
            *(element("circle", cx=3.2 * side, cy=0, r=1.1, fill=_DARK) for side in (-1, 1)),
            line("M-2.5,3.6q2.5,2 5,0", _DARK, 1),
            element("path", d="M-16,-4L0,-17L16,-4q-16,2 -32,0z", fill="#dba94d", stroke=_DARK, stroke_width=1.1),
        ],
    )


def weather(kind: str) -> list[Element]:
    def cloud(fill: str) -> Element:
        outline = "M-11,5a6.5,6.5 0 0 1 0,-13a9,9 0 0 1 17,-2a7.6,7.6 0 1 1 4,15z"
        return element("path", d=outline, fill=fill, stroke=svg.FAINT_INK, stroke_width=1.2)

    rays = "M0,-17v4M0,17v-4M-17,0h4M17,0h-4M-12,-12l3,3M12,12l-3,-3M-12,12l3,-3M12,-12l-3,3"
    return {
        "sun": [line(rays, "#e8920e", 2.2), element("circle", r=9, fill="#f8bf33")],
        "rain": [cloud("#e4ecf1"), line("M-7,9l-2,6M1,9l-2,6M9,9l-2,6", DEEP_WATER, 2.2)],
        "wind": [line("M-16,-5h18a5,5 0 1 0 -5,-5M-16,2h27a4,4 0 1 0 -4,-4M-12,9h13a4,4 0 1 1 -4,4", "#5c8a9c", 2.2)],
        "storm": [cloud("#aab2c0"), element("path", d="M2,-2l-7,11h4l-2,9l9,-12h-4l3,-8z", fill="#f3ae12")],
        "clouds": [group([cloud("#e4ecf1")], 4, -3, 0.8), group([cloud("white")], -2, 6)],
        "choice": [svg.text("?", 0, 11, 30, text_anchor="middle", font_weight="bold", fill=svg.ACCENT)],
    }[kind]
