"""Building SVG as a tree, so that whatever a user wrote is escaped. The art is the web page's."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element, parse, tostring

from niwashi.clients.web import PAGE_FOLDER
from niwashi.engine.reading.words import printable

PAPER, PANEL, EDGE = "#f7f1e1", "#fffdf6", "#dccfae"
INK, FAINT_INK, ACCENT = "#33302a", "#6f6755", "#b5402f"
GAP = 14
OVER_ART = {"font_weight": "bold", "stroke": PANEL, "stroke_width": "3", "paint_order": "stroke"}

_CHARACTER_WIDTH = 0.6  # in ems: an estimate, since the reader's machine chooses the font


class Picture(NamedTuple):
    """An element that lies between 0,0 and `width`,`height`."""

    width: float
    height: float
    element: Element


def element(tag: str, *children: Element, **attributes: str | float) -> Element:
    """An attribute's underscores are written as hyphens."""
    made = Element(tag, {name.replace("_", "-"): str(value) for name, value in attributes.items()})
    made.extend(children)
    return made


def at(x: float, y: float, *children: Element, scale: float = 1) -> Element:
    return element("g", *children, transform=f"translate({x:.1f} {y:.1f}) scale({scale:.3g})")


def piece(name: str, x: float = 0, y: float = 0, scale: float = 1, **attributes: str | float) -> Element:
    """A piece of the game's `art.svg`, where each is drawn around its own origin."""
    return at(x, y, element("use", href=f"#{name}", **attributes), scale=scale)


def text(words: object, x: float, y: float, size: float, **attributes: str | float) -> Element:
    """One line, centred on `x`,`y`."""
    made = element("text", x=x, y=round(y + 0.35 * size), font_size=size, **attributes)
    made.text = printable(str(words))
    return made


def titled(title: str, *children: Element) -> Element:
    """A group with a name, for a tooltip and for screen readers."""
    name = element("title")
    name.text = printable(title)
    return element("g", name, *children)


def centred(width: float, height: float, *children: Element, scale: float = 1) -> Picture:
    """A picture of elements that are drawn around 0,0."""
    return Picture(width * scale, height * scale, at(width * scale / 2, height * scale / 2, *children, scale=scale))


def label(words: str, size: float = 13, **attributes: str | float) -> Picture:
    ems = sum(1 if unicodedata.east_asian_width(each) in "WF" else _CHARACTER_WIDTH for each in words)
    return Picture(size * ems, size * 1.2, text(words, 0, size * 0.6, size, text_anchor="start", **attributes))


def row(pictures: Iterable[Picture], gap: float = 6, is_centred: bool = True) -> Picture:
    parts = list(pictures)
    left, height, group = 0.0, max((part.height for part in parts), default=0), element("g")
    for part in parts:
        group.append(at(left, (height - part.height) / 2 if is_centred else 0, part.element))
        left += part.width + gap
    return Picture(max(left - gap, 0), height, group)


def column(pictures: Iterable[Picture], gap: float = 6) -> Picture:
    top, width, group = 0.0, 0.0, element("g")
    for part in pictures:
        group.append(at(0, top, part.element))
        top, width = top + part.height + gap, max(width, part.width)
    return Picture(width, max(top - gap, 0), group)


def panel(content: Picture, least_width: float = 0, fill: str = PANEL, edge: str = EDGE) -> Picture:
    width, height = round(max(content.width, least_width) + 2 * GAP), round(content.height + 2 * GAP)
    frame = element("rect", x=1, y=1, width=width - 2, height=height - 2, rx=10, fill=fill, stroke=edge, stroke_width=2)
    return Picture(width, height, element("g", frame, at(GAP, GAP, content.element)))


def document(picture: Picture, title: str, game: str) -> str:
    art = parse(PAGE_FOLDER / "games" / game / "art.svg").getroot()
    for each in art.iter():
        each.tag = each.tag.rpartition("}")[2]
    size = {"width": f"{picture.width}", "height": f"{picture.height}"}
    lettering = {"font_family": "system-ui, Helvetica, Arial, sans-serif", "text_anchor": "middle", "fill": INK}
    root = element("svg", *art, titled(title, picture.element), role="img", **size, **lettering)
    root.set("viewBox", f"0 0 {picture.width} {picture.height}")
    root.set("xmlns", "http://www.w3.org/2000/svg")
    # In ASCII, with character references, the document reads the same however it is saved.
    return tostring(root, encoding="unicode").encode("ascii", "xmlcharrefreplace").decode() + "\n"
