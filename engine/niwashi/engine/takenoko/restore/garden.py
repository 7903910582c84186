"""A snapshot's garden. It is laid out by the rules, so it must be one that could have been built."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from niwashi.engine.fields import Fields
from niwashi.engine.takenoko.builder import Builder
from niwashi.engine.takenoko.details import SIDE_FIELDS, read_cell, read_colour_and_improvement, read_side
from niwashi.engine.takenoko.model import POND, Cell, Plot, Side
from niwashi.engine.takenoko.names import IMPROVEMENT_NAMES, TILE_NAMES
from niwashi.engine.takenoko.pieces import CHANNEL_SUPPLY, CHIP_SUPPLY, ENCLOSURE, FULL_HEIGHT, PILE_SIZE, PLAIN
from niwashi.engine.takenoko.table import Table

_PLOT_FIELDS = ("cell", "colour", "improvement", "chip", "height", "irrigated")
_Piece = TypeVar("_Piece")


def restore_garden(builder: Builder, snapshot: Fields) -> None:
    plots: dict[Cell, Plot] = {}
    sources: dict[Cell, Fields] = {}
    for fields in snapshot.messages("plots", _PLOT_FIELDS, PILE_SIZE):
        cell = read_cell(fields, "cell")
        if cell == POND:
            raise fields.error("cell", f"{POND} is the pond, which isn't listed among the plots")
        if cell in plots:
            raise fields.error("cell", f"there are two plots on {cell}")
        plots[cell], sources[cell] = _take_plot(builder, fields), fields
    for cell in _left_over(plots, lambda cell: builder.place(cell, plots[cell])):
        raise sources[cell].error(
            "cell", f"no order of play puts a plot on {cell}: each must touch the pond or two plots laid before it"
        )
    _lay_channels(builder, snapshot, plots)
    for cell, plot in plots.items():
        if not builder.set_height(cell, plot.height):
            raise sources[cell].error("height", f"the plot on {cell} isn't irrigated, so it can have no bamboo")
    for cell, plot in Table(builder.finish()).plots.items():
        if plot.is_irrigated and plot.improvement == ENCLOSURE and not plot.is_chipped and not plot.height:
            raise sources[cell].error("height", f"bamboo grew on {cell} when it was irrigated, and can't be eaten")
    for pawn in ("gardener", "panda"):
        if not builder.put_pawn(pawn, cell := read_cell(snapshot, pawn, required=False)):
            raise snapshot.error(pawn, f"the {pawn} can't stand on {cell}: there is no plot there")


def _take_plot(builder: Builder, fields: Fields) -> Plot:
    colour, improvement = read_colour_and_improvement(fields)
    plot = Plot(colour, improvement, fields.boolean("chip"), fields.integer("height", 0, FULL_HEIGHT))
    if plot.is_chipped and improvement == PLAIN:
        raise fields.error("improvement", "a plot with a chip needs the chip's improvement")
    if plot.is_chipped and not builder.take_chips(improvement, 1):
        raise fields.error("chip", f"there are only {CHIP_SUPPLY} {IMPROVEMENT_NAMES[improvement]} chips")
    if not builder.take_tile(plot.printed_tile):
        copies = Table(builder.finish()).tile_counts[plot.printed_tile]
        too_many = f"too many {TILE_NAMES[plot.printed_tile]} plots: the box has {copies}"
        if improvement == PLAIN or plot.is_chipped:
            raise fields.error("colour", too_many)
        raise fields.error("improvement", f'{too_many}; if this improvement is a chip, set "chip"')
    return plot


def _lay_channels(builder: Builder, snapshot: Fields, plots: dict[Cell, Plot]) -> None:
    sources: dict[Side, Fields] = {}
    for fields in snapshot.messages("channels", SIDE_FIELDS, CHANNEL_SUPPLY):
        side = read_side(fields)
        if side.direction is None:
            raise fields.error("", f"{side.first} and {side.second} are not neighbours")
        for cell in side:
            if cell not in plots:
                raise fields.error("", f"a channel lies between two plots, and there is no plot on {cell}")
        if side in sources:
            raise fields.error("", f"there are two channels between {side.first} and {side.second}")
        sources[side] = fields
    builder.take_channels(len(sources))
    for side in _left_over(sources, builder.lay):
        raise sources[side].error("", f"the channel between {side.first} and {side.second} isn't joined to the pond")


def _left_over(pieces: Iterable[_Piece], put: Callable[[_Piece], bool]) -> list[_Piece]:
    """Put down whatever fits until nothing more does. One piece never blocks another, so any order will do."""
    waiting = list(pieces)
    while len(left := [piece for piece in waiting if not put(piece)]) < len(waiting):
        waiting = left
    return left
