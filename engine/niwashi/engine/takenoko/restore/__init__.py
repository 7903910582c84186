"""The state of a typed snapshot. Whatever the core couldn't hold, or counting rules out, is refused at its field."""

from collections.abc import Mapping
from typing import Any

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.fields import Fields
from niwashi.engine.takenoko.builder import Builder
from niwashi.engine.takenoko.options import GREEN_PLOTS, MAX_ROUNDS
from niwashi.engine.takenoko.pieces import TILE_COUNTS
from niwashi.engine.takenoko.restore.garden import restore_garden
from niwashi.engine.takenoko.restore.pile import restore_pile
from niwashi.engine.takenoko.restore.players import read_seats, restore_players
from niwashi.engine.takenoko.restore.progress import restore_progress
from niwashi.engine.takenoko.restore.turn import TURN_FIELDS, is_deal, read_turn
from niwashi.engine.takenoko.rules import opening

_INPUT_FIELDS = ("options", "players", "turn", "plots", "channels", "gardener", "panda", "returned", "emperor")
_OUTPUT_FIELDS = ("claims_for_emperor", "supply", "sites", "open_sides", "cards")


def restore(snapshot: Mapping[str, Any]) -> FrozenState:
    fields = Fields(snapshot, _INPUT_FIELDS + _OUTPUT_FIELDS)
    seats = read_seats(fields)
    builder = Builder(_opening(fields, len(seats)))
    turn_fields = fields.message("turn", TURN_FIELDS)
    turn = read_turn(turn_fields, len(seats))
    restore_garden(builder, fields)
    restore_players(builder, seats, deal=turn if is_deal(turn) else None)
    restore_pile(builder, fields, turn_fields, turn.phase)
    restore_progress(builder, fields, turn)
    return builder.finish()


def _opening(fields: Fields, players: int) -> FrozenState:
    options = fields.message("options", ("mirror", "green_plots", "max_rounds"))
    return opening(
        players,
        TILE_COUNTS[options.word("green_plots", GREEN_PLOTS.values, GREEN_PLOTS.default)],
        options.boolean("mirror"),
        options.integer("max_rounds", 0, MAX_ROUNDS) or MAX_ROUNDS,
    )
