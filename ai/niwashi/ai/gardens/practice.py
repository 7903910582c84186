"""Made-up decks for self-play, so that the net is ready for a user's own."""

import math
import random

from niwashi.engine.gardens.cards import card_name
from niwashi.engine.gardens.decks import read_decks
from niwashi.engine.gardens.pieces import DECK_SIZE

_LEANINGS = (0.3, 0.6, 1, 1, 1.6, 2.5)


def practice_decks(chooser: random.Random) -> str:
    """A deck file of the stand-in cards, in any row. Each deck has more of some features, and less of others."""
    cards = [card_name(card) for deck in read_decks(None) for card in deck]
    features = sorted({feature for card in cards for feature in card.split("+")})
    lines = []
    for row in "ABC":
        leanings = {feature: chooser.choice(_LEANINGS) for feature in features}
        weights = [math.prod(leanings[feature] for feature in card.split("+")) for card in cards]
        lines += [f"deck: {row}", *chooser.choices(cards, weights, k=DECK_SIZE)]
    return "\n".join(lines)
