"""The state of a typed snapshot. Whatever the core couldn't hold, or counting rules out, is blamed on its field.

A faulty piece is left off the table, and the checks go on with the rest.
"""

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.reading.paths import FieldPath
from niwashi.engine.takenoko.builder import Builder
from niwashi.engine.takenoko.options import GREEN_PLOTS, MAX_ROUNDS
from niwashi.engine.takenoko.pieces import TILE_COUNTS
from niwashi.engine.takenoko.restore.garden import restore_garden
from niwashi.engine.takenoko.restore.pile import restore_pile
from niwashi.engine.takenoko.restore.players import restore_players
from niwashi.engine.takenoko.restore.progress import restore_progress
from niwashi.engine.takenoko.restore.snapshot import Snapshot
from niwashi.engine.takenoko.restore.turn import is_deal, read_turn
from niwashi.engine.takenoko.rules import opening


def restore(typed: object, path: FieldPath) -> FrozenState | None:
    snapshot = Snapshot(typed, path)
    if not (snapshot.players and snapshot.at("options").is_read):
        return None
    players, options = len(snapshot.players), snapshot.options
    tile_counts = TILE_COUNTS[GREEN_PLOTS.values[options.green_plots]]
    builder = Builder(opening(players, tile_counts, options.mirror, options.max_rounds or MAX_ROUNDS))
    turn = read_turn(snapshot.turn, players) if snapshot.turn else None
    is_garden_whole = restore_garden(builder, snapshot)
    restore_players(builder, snapshot, turn if turn and is_deal(turn) else None, is_garden_whole)
    if turn and is_garden_whole:
        restore_pile(builder, snapshot, turn.phase)
    if turn:
        restore_progress(builder, snapshot, turn)
    return builder.finish()
