"""The public consequences of an event, found by comparing the table before and after it."""

from collections.abc import Iterator

from niwashi.engine.game import Json
from niwashi.engine.takenoko import pieces
from niwashi.engine.takenoko.cards import GOALS
from niwashi.engine.takenoko.details import typed_cell, typed_side, typed_tile
from niwashi.engine.takenoko.events import PARTS, EventParts
from niwashi.engine.takenoko.names import CARD_NAMES, COLOUR_NAMES, DECK_NAMES, IMPROVEMENT_NAMES, WEATHER_NAMES
from niwashi.engine.takenoko.table import Table


def effects_of(before: Table, event: EventParts, after: Table) -> list[Json]:
    found = list(_direct_effects(before, event, after))
    if {"cell", "side"} & set(PARTS[event.kind]):
        found += _garden_changes(before, after)
    seat = before.turn.seat + 1
    return [{"kind": kind, "seat": seat} | fields for kind, fields in found] + _next_turn(before, after)


def _direct_effects(before: Table, event: EventParts, after: Table) -> Iterator[tuple[str, Json]]:
    at = {"cell": typed_cell(event.cell)}
    match event.kind:
        case pieces.CHANNEL:
            yield "channel_taken", {}
        case pieces.GARDENER:
            yield "gardener_moved", at | {"from_cell": typed_cell(before.gardener)}
        case pieces.PANDA | pieces.STORM_TO:
            yield "panda_moved", at | {"from_cell": typed_cell(before.panda)}
        case pieces.PLACE:
            yield "placed", at | typed_tile(event.detail)
        case pieces.IRRIGATE:
            yield "channel_laid", {"side": typed_side(event.side)}
        case pieces.IMPROVE:
            yield "improved", at | {"improvement": IMPROVEMENT_NAMES[event.detail]}
        case pieces.TAKE:
            yield "chip_taken", {"improvement": IMPROVEMENT_NAMES[event.detail]}
        case pieces.CLAIM:
            yield from _claim_effects(event.detail, takes_emperor=before.emperor != after.emperor)
        case pieces.CHOOSE | pieces.WEATHER_ROLLED:
            yield "weather", {"weather": WEATHER_NAMES[event.detail]}
        case pieces.CARD_DRAWN:
            yield "card_drawn", {"deck": DECK_NAMES[before.turn.deck]}
        case pieces.TILES_DRAWN:
            yield "tiles_drawn", {"count": len(event.tiles)}


def _claim_effects(card: int, takes_emperor: bool) -> Iterator[tuple[str, Json]]:
    yield "scored", {"card": CARD_NAMES[card], "points": pieces.POINTS[card]}
    for colour, count in zip(COLOUR_NAMES, GOALS[card].sections, strict=True):
        if count:
            yield "spent", {"colour": colour, "count": count}
    if takes_emperor:
        yield "emperor", {"points": pieces.EMPEROR_POINTS}


def _garden_changes(before: Table, after: Table) -> Iterator[tuple[str, Json]]:
    old_plots = before.plots
    for cell, plot in sorted(after.plots.items()):
        old = old_plots.get(cell) or plot._replace(height=0, is_irrigated=False)
        if plot.is_irrigated and not old.is_irrigated:
            yield "irrigated", {"cell": typed_cell(cell)}
        if change := plot.height - old.height:
            bamboo = {"cell": typed_cell(cell), "colour": COLOUR_NAMES[plot.colour], "height": plot.height}
            yield "grew" if change > 0 else "eaten", bamboo | {"count": abs(change)}


def _next_turn(before: Table, after: Table) -> list[Json]:
    old, new = before.turn, after.turn
    if new.phase == "finished":
        return [{"kind": "game_over"}]
    if new.round and (new.round, new.seat) != (old.round, old.seat):
        return [{"kind": "new_turn", "seat": new.seat + 1, "round": new.round}]
    return []
