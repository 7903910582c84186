"""Objective cards in SVG, each as a picture of its goal."""

from xml.etree.ElementTree import Element

from niwashi.clients.drawing import svg
from niwashi.clients.drawing.takenoko import art
from niwashi.engine.game import Json

CARD_WIDTH, CARD_HEIGHT = 66, 90

_DECK_COLOURS = {"plot": "#3f74a8", "gardener": "#b0562f", "panda": "#77549c"}
_PATTERN_RADIUS = 11
_MET = "#2f7d32"


def draw_card(card: Json, is_met: bool = False) -> Element:
    colour = _DECK_COLOURS[card["deck"]]
    elements = [
        _blank("white", _MET if is_met else colour, 3 if is_met else 1.3),
        svg.group(_goal(card), CARD_WIDTH / 2, 52),
        svg.element("circle", cx=13, cy=13, r=9.5, fill=colour),
        svg.text(str(card["points"]), 13, 17.5, 13, text_anchor="middle", font_weight="bold", fill="white"),
    ]
    if is_met:
        elements.append(svg.text("met", CARD_WIDTH - 7, 17, 12, text_anchor="end", font_weight="bold", fill=_MET))
    return svg.titled(f"{card['name']}: {card['text']}", elements)


def draw_back(deck: str) -> Element:
    leaves = [art.hexagon(12, fill="none", stroke="white", stroke_width=1.5), art.hexagon(5, fill="white")]
    return svg.titled(
        f"a hidden {deck} card",
        [
            _blank(_DECK_COLOURS[deck], _DECK_COLOURS[deck], 1.3),
            svg.group(leaves, CARD_WIDTH / 2, 36, opacity=0.7),
            svg.text(deck, CARD_WIDTH / 2, 72, 11.5, text_anchor="middle", fill="white"),
        ],
    )


def _blank(fill: str, stroke: str, stroke_width: float) -> Element:
    return svg.element(
        "rect", width=CARD_WIDTH, height=CARD_HEIGHT, rx=7, fill=fill, stroke=stroke, stroke_width=stroke_width
    )


def _goal(card: Json) -> list[Element]:
    if "pattern" in card:
        return _pattern(card["pattern"])
    return _bamboo(card["bamboo"]) if "bamboo" in card else _sections(card["sections"])


def _pattern(plots: list[Json]) -> list[Element]:
    centres = [art.centre_of(plot["cell"]["q"], plot["cell"]["r"], _PATTERN_RADIUS) for plot in plots]
    middle_x, middle_y = ((min(axis) + max(axis)) / 2 for axis in zip(*centres, strict=True))
    return [
        svg.group(
            [
                art.hexagon(_PATTERN_RADIUS - 0.6, fill=art.GROUND[plot["colour"]], stroke=art.OUTLINE[plot["colour"]]),
                art.initial(plot["colour"], 0, 3.5, 10),
            ],
            x - middle_x,
            y - middle_y,
        )
        for plot, (x, y) in zip(plots, centres, strict=True)
    ]


def _bamboo(goal: Json) -> list[Element]:
    colour = goal["colour"]
    stalk = art.bamboo(colour, goal["height"])
    label = art.initial(colour, -10, 33, 10)
    if "improvement" in goal:
        return [svg.group(stalk, -10, 21, 0.9), label, svg.group([art.improvement(goal["improvement"])], 17, 14, 0.95)]
    times = svg.text(f"\N{MULTIPLICATION SIGN}{goal['plots']}", 16, 18, 15, text_anchor="middle", font_weight="bold")
    return [svg.group(stalk, -10, 21, 0.9), label, times]


def _sections(sections: Json) -> list[Element]:
    colours = [colour for colour, count in sections.items() for _ in range(count)]
    wanted = [
        svg.group([art.section(colour), art.initial(colour, 0, 12, 10)], 17 * (index - (len(colours) - 1) / 2), 21)
        for index, colour in enumerate(colours)
    ]
    return [svg.group([art.panda()], 0, -11, 0.95), *wanted]
