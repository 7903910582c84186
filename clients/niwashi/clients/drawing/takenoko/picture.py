"""Takenoko's table in SVG: the garden, with the turn and the supply around it and the seats beside it."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from niwashi.clients.drawing import svg
from niwashi.clients.drawing.scene import Scene, Seat
from niwashi.clients.drawing.seats import seat_panel
from niwashi.clients.drawing.takenoko import art, captions
from niwashi.clients.drawing.takenoko.cards import CARD_HEIGHT, CARD_WIDTH, draw_back, draw_card
from niwashi.clients.drawing.takenoko.garden import draw_garden, draw_tile
from niwashi.engine.game import Json

_GAP = 14
_GARDEN_WIDTH = 560
_STRIP_HEIGHT = 60
_CARD_STEP = CARD_WIDTH + 6
_SEAT_WIDTH = 5 * _CARD_STEP - 6 + 2 * _GAP
_CLAIMED_SCALE = 0.5
_CLAIMED_IN_A_ROW = 10


def draw_picture(scene: Scene) -> svg.Picture:
    garden = draw_garden(scene.table)
    width = max(garden.width, _GARDEN_WIDTH)
    elements, seats_height = [], -float(_GAP)
    for seat, player in zip(scene.seats, scene.table["players"], strict=True):
        panel = _seat(scene.table, seat, player)
        elements.append(svg.group(panel.elements, width + 2 * _GAP, seats_height + _GAP))
        seats_height += _GAP + panel.height
    height = max(seats_height, garden.height + 2 * (_STRIP_HEIGHT + _GAP))
    elements += [
        *_turn(scene, width),
        svg.group(garden.elements, (width - garden.width) / 2, (height - garden.height) / 2),
        svg.group(_supply(scene.table["supply"], width), 0, height - _STRIP_HEIGHT),
    ]
    return svg.Picture(width + 2 * _GAP + _SEAT_WIDTH, height, elements)


def _turn(scene: Scene, width: float) -> list[Element]:
    turn = scene.table["turn"]
    has_weather = "weather" in turn
    left = 60 if has_weather else _GAP
    drawn = [
        svg.group([svg.titled(captions.tile_name(tile), draw_tile(tile))], width - 34 - 50 * index, 30, 0.52)
        for index, tile in enumerate(reversed(turn["drawn"]))
    ]
    return [
        svg.panel(width, _STRIP_HEIGHT),
        svg.group(art.weather(turn["weather"]) if has_weather else [], 31, 30),
        svg.text(captions.round_caption(scene.table), left, 26, 16, font_weight="bold"),
        svg.text(captions.turn_caption(scene), left, 46, 13, width - left - 50 * len(drawn) - _GAP, fill=svg.FAINT_INK),
        *drawn,
    ]


def _supply(supply: Json, width: float) -> list[Element]:
    plot = art.hexagon(11, fill=svg.EDGE, stroke=svg.FAINT_INK)
    pieces = [(svg.titled("plots", [plot]), supply["plots"]), *_channels_and_chips(supply)]
    decks = ", ".join(f"{count} {deck}" for deck, count in supply["cards"].items())
    return [
        svg.panel(width, _STRIP_HEIGHT),
        svg.text("Left to take", _GAP, 19, 12, fill=svg.FAINT_INK),
        svg.group(_tally(pieces, 54), _GAP + 11, 39),
        svg.text("Cards in the decks", width - _GAP, 19, 12, text_anchor="end", fill=svg.FAINT_INK),
        svg.text(decks, width - _GAP, 44, 14, text_anchor="end"),
    ]


def _channels_and_chips(holder: Json) -> list[tuple[Element, int]]:
    channel = svg.titled("channels", art.channel("M-6,6L6,-6"))
    return [(channel, holder["channels"]), *((art.improvement(kind), count) for kind, count in holder["chips"].items())]


def _tally(pieces: Iterable[tuple[Element, int]], step: float) -> list[Element]:
    """A row of pieces, each with its number. Those of which there are none are faint."""
    return [
        svg.group([piece, svg.text(str(count), 14, 5, 14)], step * index, opacity=1 if count else 0.35)
        for index, (piece, count) in enumerate(pieces)
    ]


def _seat(table: Json, seat: Seat, player: Json) -> svg.Picture:
    cards = {card["name"]: card for card in table["cards"]}
    hand = [draw_card(cards[name], name in player["met"]) for name in player["hand"]]
    hand += [draw_back(deck) for deck, count in player["hidden"].items() for _ in range(count)]
    eaten = [(_eaten(colour), count) for colour, count in player["eaten"].items()]
    elements = [svg.group(_tally([*eaten, *_channels_and_chips(player)], 51), _GAP + 12, 68)]
    top = 90.0
    elements += [svg.group([card], _GAP + _CARD_STEP * index, top) for index, card in enumerate(hand)]
    top += (CARD_HEIGHT + 8) * bool(hand)
    for start in range(0, len(player["claimed"]), _CLAIMED_IN_A_ROW):
        for index, name in enumerate(player["claimed"][start : start + _CLAIMED_IN_A_ROW]):
            left = _GAP + _CARD_STEP * _CLAIMED_SCALE * index
            elements.append(svg.group([draw_card(cards[name])], left, top, _CLAIMED_SCALE))
        top += CARD_HEIGHT * _CLAIMED_SCALE + 4
    height = top + 6
    panel = seat_panel(seat, player["score"], captions.claims_caption(table, player), _SEAT_WIDTH, height)
    return svg.Picture(_SEAT_WIDTH, height, [*panel, *elements])


def _eaten(colour: str) -> Element:
    piece = [svg.group([art.section(colour)], 4, 7, 1.15), art.initial(colour, -9, 4, 10)]
    return svg.titled(f"eaten {colour} sections", piece)
