"""A table as a typed snapshot: all that a client needs to draw it."""

from collections.abc import Sequence

from niwashi.engine.game import Json
from niwashi.engine.takenoko import names
from niwashi.engine.takenoko.cards import typed_card
from niwashi.engine.takenoko.details import typed_cell, typed_side, typed_tile
from niwashi.engine.takenoko.model import Cell, Player, Plot, Returned
from niwashi.engine.takenoko.options import green_plots_of
from niwashi.engine.takenoko.pieces import NO_WEATHER
from niwashi.engine.takenoko.table import Table


def describe(table: Table) -> Json:
    supply = table.supply
    players = [table.player(seat) for seat in range(table.state.players)]
    named_cards = {card for player in players for card in player.hand + player.claimed}
    return {
        "options": {"mirror": table.mirror, "green_plots": green_plots_of(table), "max_rounds": table.max_rounds},
        "players": [_player(table, seat, player) for seat, player in enumerate(players)],
        "turn": _turn(table),
        "plots": [_plot(cell, plot) for cell, plot in sorted(table.plots.items())],
        "channels": [typed_side(side) for side in table.channels],
        "gardener": typed_cell(table.gardener),
        "panda": typed_cell(table.panda),
        "returned": [_returned(returned) for returned in table.returned],
        "emperor": 0 if table.emperor is None else table.emperor + 1,
        "claims_for_emperor": table.claims_for_emperor,
        "supply": {
            "plots": supply.plots,
            "channels": supply.channels,
            "chips": _counts(names.CHIP_NAMES, supply.chips[1:]),
            "cards": _counts(names.DECK_NAMES, supply.cards),
        },
        "sites": [typed_cell(cell) for cell in table.sites] if supply.plots or table.drawn else [],
        "open_sides": [typed_side(side) for side in table.open_sides],
        "cards": [typed_card(card) for card in sorted(named_cards)],
    }


def _player(table: Table, seat: int, player: Player) -> Json:
    return {
        "seat": seat + 1,
        "hand": [names.CARD_NAMES[card] for card in player.hand],
        "hidden": _counts(names.DECK_NAMES, player.hidden),
        "claimed": [names.CARD_NAMES[card] for card in player.claimed],
        "eaten": _counts(names.COLOUR_NAMES, player.eaten),
        "chips": _counts(names.CHIP_NAMES, player.chips[1:]),
        "channels": player.channels,
        "score": table.state.scores[seat],
        "panda_points": table.state.tie_breaks[seat],
        "met": [names.CARD_NAMES[card] for card in table.met_cards(seat) if card in player.hand],
    }


def _turn(table: Table) -> Json:
    turn = table.turn
    typed: Json = {
        "seat": turn.seat + 1,
        "phase": turn.phase,
        "round": turn.round,
        "actions": [names.ACTION_NAMES[action] for action in turn.actions],
        "drawn": [typed_tile(tile) for tile in table.drawn],
        "actions_left": table.actions_left if turn.round and turn.phase != "finished" else 0,
    }
    if turn.weather != NO_WEATHER:
        typed["weather"] = names.WEATHER_NAMES[turn.weather]
    if turn.phase == "awaiting_card":
        typed["deck"] = names.DECK_NAMES[turn.deck]
    return typed


def _plot(cell: Cell, plot: Plot) -> Json:
    return {
        "cell": typed_cell(cell),
        "colour": names.COLOUR_NAMES[plot.colour],
        "improvement": names.IMPROVEMENT_NAMES[plot.improvement],
        "chip": plot.is_chipped,
        "height": plot.height,
        "irrigated": plot.is_irrigated,
    }


def _returned(returned: Returned) -> Json:
    typed = {"draw": returned.draw + 1, "seat": returned.seat + 1, "tiles": list(map(typed_tile, returned.tiles))}
    return typed | ({"candidates": list(map(typed_tile, returned.candidates))} if returned.candidates else {})


def _counts(words: Sequence[str], counts: Sequence[int]) -> Json:
    return dict(zip(words, counts, strict=True))
