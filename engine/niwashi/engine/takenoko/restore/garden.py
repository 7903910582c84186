"""A snapshot's garden. It is laid out by the rules, so it must be one that could have been built."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TypeVar

from niwashi.engine.takenoko.builder import Builder
from niwashi.engine.takenoko.model import POND, Cell, Plot, Side
from niwashi.engine.takenoko.names import IMPROVEMENT_NAMES, TILE_NAMES
from niwashi.engine.takenoko.pieces import CHIP_SUPPLY, ENCLOSURE, PLAIN
from niwashi.engine.takenoko.restore.snapshot import PlotFields, Snapshot
from niwashi.engine.takenoko.table import Table

_Piece = TypeVar("_Piece")

_REMOVE_PLOT = "Remove the plot"
_REMOVE_CHANNEL = "Remove the channel"
# It keeps the place of a plot that can't be read, so that its neighbours are still checked.
_STAND_IN = Plot(0, PLAIN, False, 0)


def restore_garden(builder: Builder, snapshot: Snapshot) -> bool:
    """Whether every plot and channel could be read and laid."""
    sources = _by_cell(snapshot)
    plots = {cell: _take_plot(builder, fields) for cell, fields in sources.items()}
    floating = _left_over(plots, lambda cell: builder.place(cell, plots[cell]))
    if not _has_every_cell(snapshot):
        return False
    for cell in floating:
        message = f"no order of play puts a plot on {cell}: each must touch the pond or two plots laid before it"
        sources[cell].blame("cell", message, _REMOVE_PLOT, "")
    _lay_channels(builder, snapshot, plots, floating)
    if snapshot.at("channels").is_read:
        _grow_bamboo(builder, sources)
    for pawn in ("gardener", "panda"):
        if not builder.put_pawn(pawn, cell := getattr(snapshot, pawn)) and cell not in floating:
            snapshot.blame(pawn, f"the {pawn} can't stand on {cell}: there is no plot there", "Put it on the pond")
    return not floating and snapshot.at("plots").is_read and snapshot.at("channels").is_read


def _has_every_cell(snapshot: Snapshot) -> bool:
    return all(fields and fields.cell for fields in snapshot.plots) if snapshot.plots else snapshot.at("plots").is_read


def _by_cell(snapshot: Snapshot) -> dict[Cell, PlotFields]:
    sources: dict[Cell, PlotFields] = {}
    for _, fields in snapshot.each("plots"):
        if fields.cell == POND:
            fields.blame("cell", f"{POND} is the pond, which isn't listed among the plots", _REMOVE_PLOT, "")
        elif fields.cell and sources.setdefault(fields.cell, fields) is not fields:
            fields.blame("cell", f"there are two plots on {fields.cell}", _REMOVE_PLOT, "")
    return sources


def _take_plot(builder: Builder, fields: PlotFields) -> Plot:
    if not fields.at().is_read:
        return _STAND_IN
    improvement = fields.improvement
    plot = Plot(fields.colour, improvement, fields.chip and improvement != PLAIN, fields.height)
    if fields.chip and improvement == PLAIN:
        fields.blame("improvement", "a plot with a chip needs the chip's improvement", "Remove the chip", "chip")
    if plot.is_chipped and not builder.take_chips(improvement, 1):
        fields.blame("chip", f"there are only {CHIP_SUPPLY} {IMPROVEMENT_NAMES[improvement]} chips")
    if not builder.take_tile(plot.printed_tile):
        copies = Table(builder.finish()).tile_counts[plot.printed_tile]
        too_many = f"too many {TILE_NAMES[plot.printed_tile]} plots: the box has {copies}"
        if improvement == PLAIN or plot.is_chipped:
            fields.blame("colour", too_many)
        else:
            fields.blame("improvement", f"{too_many}; is this improvement a chip?", "Make it a chip", "chip", True)
    return plot


def _lay_channels(builder: Builder, snapshot: Snapshot, plots: Collection[Cell], floating: Collection[Cell]) -> None:
    names: dict[Side, str] = {}
    for name, side in snapshot.each("channels"):
        if side.direction is None:
            snapshot.blame(name, f"{side.first} and {side.second} are not neighbours", _REMOVE_CHANNEL)
        elif gap := next((cell for cell in side if cell not in plots), None):
            snapshot.blame(name, f"a channel lies between two plots, and there is no plot on {gap}", _REMOVE_CHANNEL)
        elif names.setdefault(side, name) != name:
            snapshot.blame(name, f"there are two channels between {side.first} and {side.second}", _REMOVE_CHANNEL)
    builder.take_channels(len(names))
    loose = _left_over([side for side in names if not set(side) & set(floating)], builder.lay)
    for side in loose if snapshot.at("channels").is_read else ():
        message = f"the channel between {side.first} and {side.second} isn't joined to the pond"
        snapshot.blame(names[side], message, _REMOVE_CHANNEL)


def _grow_bamboo(builder: Builder, sources: Mapping[Cell, PlotFields]) -> None:
    laid = Table(builder.finish()).plots
    for cell, fields in sources.items():
        if cell not in laid or not fields.at().is_read:
            continue
        if not builder.set_height(cell, fields.height):
            fields.blame("height", f"the plot on {cell} isn't irrigated, so it can have no bamboo", "Remove the bamboo")
        elif laid[cell].is_irrigated and fields.improvement == ENCLOSURE and not fields.chip and not fields.height:
            message = f"bamboo grew on {cell} when it was irrigated, and can't be eaten"
            fields.blame("height", message, "Add a section", value=1)


def _left_over(pieces: Iterable[_Piece], put: Callable[[_Piece], bool]) -> list[_Piece]:
    """Put down whatever fits until nothing more does. One piece never blocks another, so any order will do."""
    waiting = list(pieces)
    while len(left := [piece for piece in waiting if not put(piece)]) < len(waiting):
        waiting = left
    return left
