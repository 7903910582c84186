"""The objective cards: what each asks for, as data and in words."""

from collections.abc import Iterable
from typing import NamedTuple

from niwashi.engine.game import Json
from niwashi.engine.takenoko import pieces
from niwashi.engine.takenoko.details import typed_cell
from niwashi.engine.takenoko.model import Cell, Plot
from niwashi.engine.takenoko.names import CARD_NAMES, COLOUR_NAMES, DECK_NAMES, IMPROVEMENT_NAMES

_RHOMBUS = (Cell(0, 0), Cell(0, 1), Cell(1, 0), Cell(1, -1))
_SHAPES = {
    "in a straight line": (Cell(-1, 0), Cell(0, 0), Cell(1, 0)),
    "in a curve": (Cell(-1, 1), Cell(0, 0), Cell(1, 0)),
    "in a triangle": (Cell(0, 0), Cell(1, 0), Cell(0, 1)),
    "in a rhombus": _RHOMBUS,
}
_COLOUR_PAIRS = ((pieces.GREEN, pieces.YELLOW), (pieces.GREEN, pieces.PINK), (pieces.YELLOW, pieces.PINK))
_GROVE_SIZES = (4, 3, 2)
_WITH_IMPROVEMENT = ("no improvement", "a watershed", "an enclosure", "fertilizer")


class BambooGoal(NamedTuple):
    colour: int
    plots: int
    height: int
    improvement: int | None

    def suits(self, plot: Plot) -> bool:
        """Whether the plot would count at the right height."""
        return plot.colour == self.colour and self.improvement in (None, plot.improvement)


class Goal(NamedTuple):
    """Of the last three fields, a card has its deck's."""

    deck: int
    text: str
    pattern: tuple[tuple[Cell, int], ...] = ()
    """Each cell with its colour."""
    bamboo: BambooGoal | None = None
    sections: tuple[int, ...] = (0,) * pieces.COLOURS


def _pattern_goals() -> list[Goal]:
    goals = [
        Goal(pieces.PLOT_DECK, f"{len(cells)} irrigated {name} plots {shape}", tuple((cell, colour) for cell in cells))
        for colour, name in enumerate(COLOUR_NAMES)
        for shape, cells in _SHAPES.items()
    ]
    for one, other in _COLOUR_PAIRS:
        text = f"2 {COLOUR_NAMES[one]} and 2 {COLOUR_NAMES[other]} irrigated plots, side by side in a rhombus"
        goals.append(Goal(pieces.PLOT_DECK, text, tuple(zip(_RHOMBUS, (one, one, other, other), strict=True))))
    return goals


def _bamboo_goals() -> list[Goal]:
    tall = [
        Goal(
            pieces.GARDENER_DECK,
            f"bamboo of height {pieces.FULL_HEIGHT} on a {name} plot with {words}",
            bamboo=BambooGoal(colour, 1, pieces.FULL_HEIGHT, improvement),
        )
        for colour, name in enumerate(COLOUR_NAMES)
        for improvement, words in enumerate(_WITH_IMPROVEMENT)
    ]
    groves = [
        Goal(
            pieces.GARDENER_DECK,
            f"{size} {COLOUR_NAMES[colour]} plots with bamboo of height exactly {pieces.GROVE_HEIGHT}",
            bamboo=BambooGoal(colour, size, pieces.GROVE_HEIGHT, None),
        )
        for colour, size in enumerate(_GROVE_SIZES)
    ]
    return tall + groves


def _section_goals() -> list[Goal]:
    pairs = [
        Goal(pieces.PANDA_DECK, f"2 eaten {name} sections", sections=tuple(2 * (name == each) for each in COLOUR_NAMES))
        for name in COLOUR_NAMES
    ]
    return [*pairs, Goal(pieces.PANDA_DECK, "1 eaten section of each colour", sections=(1,) * pieces.COLOURS)]


GOALS = (*_pattern_goals(), *_bamboo_goals(), *_section_goals())


def typed_card(card: int) -> Json:
    goal = GOALS[card]
    typed: Json = {
        "name": CARD_NAMES[card],
        "deck": DECK_NAMES[goal.deck],
        "copies": pieces.COPIES[card],
        "text": goal.text,
        "points": pieces.POINTS[card],
    }
    if goal.pattern:
        typed["pattern"] = [{"cell": typed_cell(cell), "colour": COLOUR_NAMES[colour]} for cell, colour in goal.pattern]
    elif goal.bamboo:
        colour, plots, height, improvement = goal.bamboo
        typed["bamboo"] = {"colour": COLOUR_NAMES[colour], "plots": plots, "height": height}
        if improvement is not None:
            typed["bamboo"]["improvement"] = IMPROVEMENT_NAMES[improvement]
    else:
        typed["sections"] = dict(zip(COLOUR_NAMES, goal.sections, strict=True))
    return typed


def breakdown_of(claimed: Iterable[int], has_emperor: bool) -> dict[str, int]:
    points = dict.fromkeys(DECK_NAMES, 0)
    for card in claimed:
        points[DECK_NAMES[GOALS[card].deck]] += pieces.POINTS[card]
    return points | {"emperor": pieces.EMPEROR_POINTS * has_emperor}
