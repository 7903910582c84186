"""A snapshot's pile: the plots just drawn, and what is remembered of those that went under it."""

from niwashi.engine.takenoko.builder import Builder
from niwashi.engine.takenoko.events import DRAW_SIZE
from niwashi.engine.takenoko.model import Returned
from niwashi.engine.takenoko.names import TILE_NAMES
from niwashi.engine.takenoko.pieces import PILE_SIZE, UNSEEN_TILE
from niwashi.engine.takenoko.restore.snapshot import ReturnedFields, Snapshot, TurnFields
from niwashi.engine.takenoko.table import Table


def restore_pile(builder: Builder, snapshot: Snapshot, phase: str) -> None:
    left = Table(builder.finish()).supply.plots
    if phase in ("placing", "awaiting_tiles") and not left:
        raise snapshot.turn.error("phase", "no plot can be drawn: all of them are in the garden")
    builder.set_pile(_take_drawn(builder, snapshot.turn, min(left, DRAW_SIZE)) if phase == "placing" else ())
    placed, draws = PILE_SIZE - left, set()
    for fields in snapshot.returned:
        if fields.draw > placed:
            raise fields.error("draw", f"draw {fields.draw} has put nothing back yet: the garden has {placed} plots")
        if fields.draw in draws:
            raise fields.error("draw", f"draw {fields.draw} is given twice")
        draws.add(fields.draw)
        _remember(builder, fields)


def _take_drawn(builder: Builder, turn: TurnFields, size: int) -> tuple[int, ...]:
    drawn = turn.drawn or (UNSEEN_TILE,) * size
    if len(drawn) != size:
        raise turn.error("drawn", f"this draw takes {size} from the pile, not {len(drawn)}")
    for index, tile in enumerate(drawn):
        if tile != UNSEEN_TILE and not builder.take_tile(tile):
            raise turn.error(f"drawn[{index}]", f"no {TILE_NAMES[tile]} plot is left to draw")
    return drawn


def _remember(builder: Builder, fields: ReturnedFields) -> None:
    """Plots that have been drawn again are passed over, so a client may list all that its seat ever put back."""
    returned = Returned(fields.draw - 1, fields.seat - 1, fields.tiles, fields.candidates)
    left = builder.plots_left_of(returned.draw)
    if not left or set(returned.tiles) <= {UNSEEN_TILE}:
        return
    if UNSEEN_TILE in returned.tiles:
        raise fields.error("tiles", "the plots of a draw are either all seen or all unseen")
    put_back = min(DRAW_SIZE, PILE_SIZE - returned.draw) - 1
    if not left <= len(returned.tiles) <= put_back:
        raise fields.error("tiles", f"draw {returned.draw + 1} put back {put_back}, not {len(returned.tiles)}")
    if returned.candidates and not {*returned.tiles} < {*returned.candidates} - {UNSEEN_TILE}:
        raise fields.error("candidates", "these are two plots, one of which is the plot that is left")
    if not builder.remember(returned):
        raise fields.error("tiles", "these plots can't be in the pile: the other fields account for every copy")
