"""The words of the notation. Each list is in the order of the numbers in `pieces.pxd` or `state.pxd`."""

from niwashi.engine.takenoko.pieces import UNSEEN_CARD, UNSEEN_TILE

UNSEEN = "?"

COLOUR_NAMES = ("green", "yellow", "pink")
IMPROVEMENT_NAMES = ("plain", "watershed", "enclosure", "fertilizer")
CHIP_NAMES = IMPROVEMENT_NAMES[1:]
WEATHER_NAMES = ("sun", "rain", "wind", "storm", "clouds", "choice")
DECK_NAMES = ("plot", "gardener", "panda")
SHAPE_NAMES = ("line", "curve", "triangle", "rhombus")
PHASE_NAMES = (
    *("acting", "placing", "raining", "storming", "taking_chip", "choosing_weather"),
    *("awaiting_card", "awaiting_tiles", "awaiting_weather", "finished"),
)

ACTION_NAMES = ("plots", "channel", "gardener", "panda", "draw")
MOVE_NAMES = (*ACTION_NAMES, "place", "irrigate", "improve", "claim", "rain", "storm", "skip", "take", "choose", "end")
CHANCE_NAMES = ("card", "weather", "tiles")
KIND_NAMES = MOVE_NAMES + CHANCE_NAMES

TILE_NAMES = tuple(
    colour if improvement == "plain" else f"{colour}+{improvement}"
    for colour in COLOUR_NAMES
    for improvement in IMPROVEMENT_NAMES
)
CARD_NAMES = (
    *(f"plot-{colour}-{shape}" for colour in COLOUR_NAMES for shape in SHAPE_NAMES),
    *("plot-green-yellow", "plot-green-pink", "plot-yellow-pink"),
    *(f"gardener-{colour}-{improvement}" for colour in COLOUR_NAMES for improvement in IMPROVEMENT_NAMES),
    *(f"gardener-{colour}-grove" for colour in COLOUR_NAMES),
    *(f"panda-{colour}" for colour in (*COLOUR_NAMES, "mixed")),
)


def tile_name(tile: int) -> str:
    return UNSEEN if tile == UNSEEN_TILE else TILE_NAMES[tile]


def card_name(card: int) -> str:
    return UNSEEN if card == UNSEEN_CARD else CARD_NAMES[card]
