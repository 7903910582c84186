"""A snapshot's garden. It is laid out by the rules, so it must be one that could have been built."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from niwashi.engine.takenoko.builder import Builder
from niwashi.engine.takenoko.model import POND, Cell, Plot, Side
from niwashi.engine.takenoko.names import IMPROVEMENT_NAMES, TILE_NAMES
from niwashi.engine.takenoko.pieces import CHIP_SUPPLY, ENCLOSURE, PLAIN
from niwashi.engine.takenoko.restore.snapshot import PlotFields, Snapshot
from niwashi.engine.takenoko.table import Table

_Piece = TypeVar("_Piece")


def restore_garden(builder: Builder, snapshot: Snapshot) -> None:
    plots: dict[Cell, Plot] = {}
    sources: dict[Cell, PlotFields] = {}
    for fields in snapshot.plots:
        if (cell := fields.cell) == POND:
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
        if not builder.put_pawn(pawn, cell := getattr(snapshot, pawn)):
            raise snapshot.error(pawn, f"the {pawn} can't stand on {cell}: there is no plot there")


def _take_plot(builder: Builder, fields: PlotFields) -> Plot:
    plot = Plot(fields.colour, improvement := fields.improvement, fields.chip, fields.height)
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


def _lay_channels(builder: Builder, snapshot: Snapshot, plots: dict[Cell, Plot]) -> None:
    paths: dict[Side, str] = {}
    for index, side in enumerate(snapshot.channels):
        path = f"channels[{index}]"
        if side.direction is None:
            raise snapshot.error(path, f"{side.first} and {side.second} are not neighbours")
        for cell in side:
            if cell not in plots:
                raise snapshot.error(path, f"a channel lies between two plots, and there is no plot on {cell}")
        if paths.setdefault(side, path) != path:
            raise snapshot.error(path, f"there are two channels between {side.first} and {side.second}")
    builder.take_channels(len(paths))
    for side in _left_over(paths, builder.lay):
        raise snapshot.error(
            paths[side], f"the channel between {side.first} and {side.second} isn't joined to the pond"
        )


def _left_over(pieces: Iterable[_Piece], put: Callable[[_Piece], bool]) -> list[_Piece]:
    """Put down whatever fits until nothing more does. One piece never blocks another, so any order will do."""
    waiting = list(pieces)
    while len(left := [piece for piece in waiting if not put(piece)]) < len(waiting):
        waiting = left
    return left
