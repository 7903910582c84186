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
        snapshot.turn.blame("phase", "no plot can be drawn: all of them are in the garden")
    builder.set_pile(_take_drawn(builder, snapshot.turn, min(left, DRAW_SIZE)) if phase == "placing" and left else ())
    placed, draws = PILE_SIZE - left, set()
    for _, fields in snapshot.each("returned"):
        if not fields.at().is_read:
            continue
        if fields.seat > len(snapshot.players):
            _forget(fields, "seat", f"there is no seat {fields.seat} in a game for {len(snapshot.players)}")
        elif fields.draw > placed:
            _forget(fields, "draw", f"draw {fields.draw} has put nothing back yet: the garden has {placed} plots")
        elif fields.draw in draws:
            _forget(fields, "draw", f"draw {fields.draw} is given twice")
        else:
            _remember(builder, fields)
        draws.add(fields.draw)


def _take_drawn(builder: Builder, turn: TurnFields, size: int) -> tuple[int, ...]:
    unseen = (UNSEEN_TILE,) * size
    if turn.drawn and len(turn.drawn) != size:
        turn.blame("drawn", f"this draw takes {size} from the pile, not {len(turn.drawn)}")
        return unseen
    for name, tile in turn.each("drawn"):
        if tile != UNSEEN_TILE and not builder.take_tile(tile):
            turn.blame(name, f"no {TILE_NAMES[tile]} plot is left to draw")
    return turn.drawn or unseen


def _remember(builder: Builder, fields: ReturnedFields) -> None:
    """Plots that have been drawn again are passed over, so a client may list all that its seat ever put back."""
    returned = Returned(fields.draw - 1, fields.seat - 1, fields.tiles, fields.candidates)
    left, put_back = builder.plots_left_of(returned.draw), min(DRAW_SIZE, PILE_SIZE - returned.draw) - 1
    if not left or set(returned.tiles) <= {UNSEEN_TILE}:
        return
    if UNSEEN_TILE in returned.tiles:
        _forget(fields, "tiles", "the plots of a draw are either all seen or all unseen")
    elif not left <= len(returned.tiles) <= put_back:
        _forget(fields, "tiles", f"draw {fields.draw} put back {put_back}, not {len(returned.tiles)}")
    elif returned.candidates and not {*returned.tiles} < {*returned.candidates} - {UNSEEN_TILE}:
        _forget(fields, "candidates", "these are two plots, one of which is the plot that is left")
    elif not builder.remember(returned):
        _forget(fields, "tiles", "these plots can't be in the pile: every copy is elsewhere")


def _forget(fields: ReturnedFields, name: str, message: str) -> None:
    fields.blame(name, message, "Forget these plots", "")
