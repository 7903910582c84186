"""The state of a typed snapshot. Whatever the core couldn't hold, or counting rules out, is refused at its field."""

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.takenoko.builder import Builder
from niwashi.engine.takenoko.options import GREEN_PLOTS, MAX_ROUNDS
from niwashi.engine.takenoko.pieces import TILE_COUNTS
from niwashi.engine.takenoko.restore.garden import restore_garden
from niwashi.engine.takenoko.restore.pile import restore_pile
from niwashi.engine.takenoko.restore.players import restore_players
from niwashi.engine.takenoko.restore.progress import restore_progress
from niwashi.engine.takenoko.restore.snapshot import ReturnedFields, Snapshot, TurnFields
from niwashi.engine.takenoko.restore.turn import is_deal, read_turn
from niwashi.engine.takenoko.rules import opening


def restore(typed: object) -> FrozenState:
    snapshot = Snapshot(typed, "takenoko")
    players, options = len(snapshot.players), snapshot.options
    seated: list[TurnFields | ReturnedFields] = [snapshot.turn, *snapshot.returned]
    for fields in seated:
        if fields.seat > players:
            raise fields.error("seat", f"there is no seat {fields.seat} in a game for {players}")
    tile_counts = TILE_COUNTS[GREEN_PLOTS.values[options.green_plots]]
    builder = Builder(opening(players, tile_counts, options.mirror, options.max_rounds or MAX_ROUNDS))
    turn = read_turn(snapshot.turn)
    restore_garden(builder, snapshot)
    restore_players(builder, snapshot.players, deal=turn if is_deal(turn) else None)
    restore_pile(builder, snapshot, turn.phase)
    restore_progress(builder, snapshot, turn)
    return builder.finish()
