"""Building SVG as a tree, so that whatever a user wrote is escaped."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from niwashi.engine.reading.words import printable

PAPER = "#f7f1e1"
PANEL = "#fffdf6"
EDGE = "#dccfae"
INK = "#33302a"
FAINT_INK = "#6f6755"
ACCENT = "#b5402f"

Value = str | float

_CHARACTER_WIDTH = 0.58  # in ems, on the generous side for a sans-serif face


class Picture(NamedTuple):
    """Elements that lie between 0,0 and `width`,`height`."""

    width: float
    height: float
    elements: list[Element]


def element(tag: str, children: Iterable[Element] = (), /, **attributes: Value) -> Element:
    """An attribute's underscores are written as hyphens."""
    made = Element(tag, {name.replace("_", "-"): _written(value) for name, value in attributes.items()})
    made.extend(children)
    return made


def group(children: Iterable[Element], x: float = 0, y: float = 0, scale: float = 1, **attributes: Value) -> Element:
    transform = f"translate({_written(x)} {_written(y)})" + (f" scale({_written(scale)})" if scale != 1 else "")
    return element("g", children, transform=transform, **attributes)


def text(words: str, x: float, y: float, size: float, max_width: float | None = None, **attributes: Value) -> Element:
    """One line, on the baseline `y`. It is set smaller if it might not fit in `max_width`."""
    words = printable(words)
    if max_width is not None and text_width(words, size) > max_width:
        size *= max_width / text_width(words, size)
    made = element("text", x=x, y=y, font_size=size, **attributes)
    made.text = words
    return made


def text_width(words: str, size: float) -> float:
    """An estimate, since the reader's machine chooses the font."""
    return size * sum(1 if unicodedata.east_asian_width(each) in "WF" else _CHARACTER_WIDTH for each in words)


def line(path: str, colour: str, width: float, cap: str = "round") -> Element:
    return element("path", d=path, fill="none", stroke=colour, stroke_width=width, stroke_linecap=cap)


def titled(title: str, children: Iterable[Element]) -> Element:
    """A group with a name, for a tooltip and for screen readers."""
    name = element("title")
    name.text = printable(title)
    return element("g", [name, *children])


def panel(width: float, height: float, is_marked: bool = False) -> Element:
    stroke, stroke_width = (ACCENT, 2) if is_marked else (EDGE, 1)
    return element("rect", width=width, height=height, rx=10, fill=PANEL, stroke=stroke, stroke_width=stroke_width)


def points(corners: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{_written(x)},{_written(y)}" for x, y in corners)


def document(picture: Picture, title: str) -> str:
    root = element(
        "svg",
        titled(title, picture.elements),
        xmlns="http://www.w3.org/2000/svg",
        width=picture.width,
        height=picture.height,
        viewBox=f"0 0 {_written(picture.width)} {_written(picture.height)}",
        role="img",
        font_family="system-ui, 'Segoe UI', Helvetica, Arial, sans-serif",
        fill=INK,
    )
    # In ASCII, with character references, the document reads the same however it is saved.
    return tostring(root, encoding="unicode").encode("ascii", "xmlcharrefreplace").decode() + "\n"


def _written(value: Value) -> str:
    return value if isinstance(value, str) else f"{round(value, 2):g}"
