"""Takenoko's words, in the orders that number its actions and lay out its observations."""

from niwashi.engine import describe_game

REACH = 14
"""No plot can be placed more steps from the pond."""
GRID = 2 * REACH + 1
SIDE_STEPS = ((0, 1), (1, -1), (1, 0))
"""From the first cell of a side, which is the one with the smaller (q, r), to the second."""

COLOURS = ("green", "yellow", "pink")
CHIPS = ("watershed", "enclosure", "fertilizer")
IMPROVEMENTS = ("plain", *CHIPS)
TILES = tuple(f"{colour}+{improvement}".removesuffix("+plain") for colour in COLOURS for improvement in IMPROVEMENTS)
DECKS = ("plot", "gardener", "panda")
CARDS = tuple(sorted(card["name"] for card in describe_game("takenoko").cards()))
WEATHERS = ("sun", "rain", "wind", "storm", "clouds", "choice")
ACTIONS = ("plots", "channel", "gardener", "panda", "draw")
PHASES = ("acting", "placing", "raining", "storming", "taking_chip", "choosing_weather")
