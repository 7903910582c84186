"""A snapshot's pile: the plots just drawn, and what is remembered of those that went under it."""

from niwashi.engine.fields import Fields
from niwashi.engine.takenoko.builder import Builder
from niwashi.engine.takenoko.details import read_draw, read_tiles
from niwashi.engine.takenoko.events import DRAW_SIZE
from niwashi.engine.takenoko.model import Returned
from niwashi.engine.takenoko.names import TILE_NAMES
from niwashi.engine.takenoko.pieces import PILE_SIZE, UNSEEN_TILE
from niwashi.engine.takenoko.table import Table


def restore_pile(builder: Builder, snapshot: Fields, turn: Fields, phase: str) -> None:
    table = Table(builder.finish())
    left = table.supply.plots
    if phase in ("placing", "awaiting_tiles") and not left:
        raise turn.error("phase", "no plot can be drawn: all of them are in the garden")
    builder.set_pile(_take_drawn(builder, turn, min(left, DRAW_SIZE)) if phase == "placing" else ())
    placed, draws = PILE_SIZE - left, set()
    for fields in snapshot.messages("returned", ("draw", "seat", "tiles", "candidates"), PILE_SIZE):
        draw = fields.integer("draw", 1, PILE_SIZE)
        if draw > placed:
            raise fields.error("draw", f"draw {draw} has put nothing back yet: the garden has {placed} plots")
        if draw in draws:
            raise fields.error("draw", f"draw {draw} is given twice")
        draws.add(draw)
        seat = fields.integer("seat", 1, table.state.players)
        tiles, candidates = (tuple(read_tiles(fields, name, DRAW_SIZE - 1)) for name in ("tiles", "candidates"))
        _remember(builder, fields, Returned(draw - 1, seat - 1, tiles, candidates))


def _take_drawn(builder: Builder, turn: Fields, size: int) -> tuple[int, ...]:
    drawn = read_draw(turn, "drawn") if turn.raw("drawn") else (UNSEEN_TILE,) * size
    if len(drawn) != size:
        raise turn.error("drawn", f"this draw takes {size} from the pile, not {len(drawn)}")
    for index, tile in enumerate(drawn):
        if tile != UNSEEN_TILE and not builder.take_tile(tile):
            raise turn.error(f"drawn[{index}]", f"no {TILE_NAMES[tile]} plot is left to draw")
    return drawn


def _remember(builder: Builder, fields: Fields, returned: Returned) -> None:
    """Plots that have been drawn again are passed over, so a client may list all that its seat ever put back."""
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
