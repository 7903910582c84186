"""Takenoko's table in SVG: the garden between the turn and the supply, and the seats beside it."""

from niwashi.clients.drawing import svg
from niwashi.clients.drawing.scene import Scene, Seat
from niwashi.clients.drawing.seats import seat_panel
from niwashi.clients.drawing.takenoko import captions
from niwashi.clients.drawing.takenoko.pieces import draw_card, draw_garden, draw_tile
from niwashi.engine.game import Json

_SEAT_WIDTH = 384
_CLAIMED_IN_A_ROW = 9


def draw_picture(scene: Scene) -> svg.Picture:
    table, supply = scene.table, scene.table["supply"]
    decks = {f"deck-{deck}": count for deck, count in supply["cards"].items()}
    left = _tally({"plots": supply["plots"], "channel": supply["channels"], **supply["chips"], **decks})
    parts = [_turn(scene), draw_garden(table), svg.column([svg.label("Left to take", fill=svg.FAINT_INK), left])]
    width = max(part.width for part in parts)
    seats = svg.column(_seat(table, *each) for each in zip(scene.seats, table["players"], strict=True))
    return svg.row([svg.column(svg.panel(part, width) for part in parts), seats], svg.GAP, is_centred=False)


def _turn(scene: Scene) -> svg.Picture:
    turn = scene.table["turn"]
    heading = svg.label(captions.round_caption(scene.table), 16, font_weight="bold")
    words = svg.column([heading, svg.label(captions.turn_caption(scene))])
    weather = [_icon(turn["weather"], 1)] if "weather" in turn else []
    return svg.row([*weather, words, *(svg.centred(110, 120, draw_tile(tile), scale=0.45) for tile in turn["drawn"])])


def _seat(table: Json, seat: Seat, player: Json) -> svg.Picture:
    cards = {card["name"]: card for card in table["cards"]}
    hand = [draw_card(cards[name], name in player["met"], 0.65) for name in player["hand"]]
    hand += [_icon(f"deck-{deck}", 1.6) for deck, count in player["hidden"].items() for _ in range(count)]
    claimed = [draw_card(cards[name], False, 0.33) for name in player["claimed"]]
    rows = [hand, *(claimed[at : at + _CLAIMED_IN_A_ROW] for at in range(0, len(claimed), _CLAIMED_IN_A_ROW))]
    content = [_tally({**player["eaten"], "channel": player["channels"], **player["chips"]}), *map(svg.row, rows)]
    return seat_panel(seat, player["score"], captions.claims_caption(table, player), content, _SEAT_WIDTH)


def _icon(name: str, scale: float) -> svg.Picture:
    return svg.centred(40, 40, svg.titled(name.replace("-", ": "), svg.piece(f"tk-{name}")), scale=scale)


def _tally(counts: Json) -> svg.Picture:
    return svg.row((svg.row([_icon(name, 0.65), svg.label(str(count), 14)], 2) for name, count in counts.items()), 14)
