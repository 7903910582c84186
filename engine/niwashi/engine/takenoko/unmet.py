"""What a card that isn't met is lacking, in a player's words."""

from collections.abc import Iterator, Mapping

from niwashi.engine.reading.words import listed
from niwashi.engine.takenoko.cards import GOALS, Goal
from niwashi.engine.takenoko.model import Cell, Plot
from niwashi.engine.takenoko.names import COLOUR_NAMES, IMPROVEMENT_NAMES
from niwashi.engine.takenoko.pieces import DIRECTIONS
from niwashi.engine.takenoko.table import Table


def why_unmet(table: Table, seat: int, card: int) -> str:
    goal = GOALS[card]
    lack = _pattern_lack(table, goal) if goal.pattern else _bamboo_lack(table, goal) or _section_lack(table, seat, goal)
    return f"it needs {goal.text}, {lack}"


def _pattern_lack(table: Table, goal: Goal) -> str:
    plots = table.plots

    def dry(cells: list[Cell]) -> list[Cell]:
        return sorted(cell for cell in cells if not plots[cell].is_irrigated)

    mirrored = list(_matches(plots, [(Cell(cell.r, cell.q), colour) for cell, colour in goal.pattern]))
    if any(not dry(cells) for cells in mirrored):
        return "and the garden has only its mirror image; a pattern may be rotated, not mirrored"
    matches = [*_matches(plots, list(goal.pattern)), *(mirrored if table.mirror else ())]
    if not matches:
        return "and the garden has no such pattern"
    lacking = min(map(dry, matches), key=len)
    return f"and in that pattern {listed(lacking, 'and')} {'is' if len(lacking) == 1 else 'are'} not irrigated"


def _matches(plots: Mapping[Cell, Plot], pattern: list[tuple[Cell, int]]) -> Iterator[list[Cell]]:
    """The cells of each shift and rotation that has the right colours. Every pattern includes the cell 0,0."""
    for _ in range(DIRECTIONS):
        pattern = [(Cell(-cell.r, cell.q + cell.r), colour) for cell, colour in pattern]
        for origin in plots:
            shifted = {Cell(origin.q + cell.q, origin.r + cell.r): colour for cell, colour in pattern}
            if all(cell in plots and plots[cell].colour == colour for cell, colour in shifted.items()):
                yield list(shifted)


def _bamboo_lack(table: Table, goal: Goal) -> str | None:
    if (bamboo := goal.bamboo) is None:
        return None
    of_colour = {cell: plot for cell, plot in sorted(table.plots.items()) if plot.colour == bamboo.colour}
    at_height = [cell for cell, plot in of_colour.items() if plot.height == bamboo.height]
    if bamboo.improvement is None:
        taller = [cell for cell, plot in of_colour.items() if plot.height > bamboo.height]
        found = f"and the garden has {len(at_height) or 'none'}"
        return f"{found}; the bamboo on {listed(taller, 'and')} is too tall" if taller else found
    if at_height:
        improvement = of_colour[at_height[0]].improvement
        has = f"the improvement {IMPROVEMENT_NAMES[improvement]}" if improvement else "no improvement"
        return f"and the one of that height on {at_height[0]} has {has}"
    heights = [plot.height for plot in of_colour.values() if bamboo.suits(plot)]
    return f"and the tallest on such a plot has height {max(heights)}" if heights else "and there is no such plot"


def _section_lack(table: Table, seat: int, goal: Goal) -> str:
    eaten = table.player(seat).eaten
    held = [f"{eaten[colour]} {name}" for colour, name in enumerate(COLOUR_NAMES) if goal.sections[colour]]
    return f"and seat {seat + 1} has {listed(held, 'and')} unspent"
