"""What follows by itself from a snapshot that is being edited, and so may be faulty."""

from niwashi.engine.game import Json
from niwashi.engine.reading.paths import FieldPath
from niwashi.engine.takenoko.cards import typed_card
from niwashi.engine.takenoko.describe import describe
from niwashi.engine.takenoko.names import CARD_NAMES
from niwashi.engine.takenoko.restore import restore
from niwashi.engine.takenoko.restore.snapshot import PlayerFields, Snapshot
from niwashi.engine.takenoko.table import Table


def with_derived(snapshot: Json) -> Json:
    """The pieces stay as they were given, and the rest comes from the table of those that could be laid."""
    given, path = _without(snapshot, (*Snapshot.output_only, "emperor")), FieldPath()
    if (state := restore(given, path)) is None:
        return given
    table = describe(Table(state))
    irrigated = [_cell(plot) for plot in table["plots"] if plot["irrigated"]]
    players = [
        derived | _without(player, PlayerFields.output_only)
        for derived, player in zip(table["players"], given["players"], strict=True)
    ]
    named = {card for player in players for card in (*player["hand"], *player["claimed"])}
    actions_left = 0 if path.faults else table["turn"]["actions_left"]
    return (table | given) | {
        "players": players,
        "turn": given.get("turn", {}) | {"actions_left": actions_left},
        "plots": [plot | {"irrigated": _cell(plot) in irrigated} for plot in given.get("plots", ())],
        "cards": [typed_card(card) for card, name in enumerate(CARD_NAMES) if name in named],
    }


def _without(fields: Json, names: tuple[str, ...]) -> Json:
    return {name: value for name, value in fields.items() if name not in names}


def _cell(plot: Json) -> tuple[int, ...]:
    return tuple(plot.get("cell", {}).get(axis, 0) for axis in "qr")
