"""Positions of The Gardens for tests."""

import random

from niwashi.engine import Dealer, Position
from niwashi.engine.gardens.cards import all_cards, card_name

CARD_NAMES = [card_name(card) for card in all_cards()]
ROWS = "ABC"
# Alone, a statue scores nothing.
BLANK = "statue"


def solo(**rows):
    """A game for one. Each row is its picks in order, such as `"tree1 left, bench right"`; the rest are blank."""
    picks = {row: [pick.split() for pick in rows.get(row, "").split(",") if pick] for row in ROWS}
    position = Position.start("gardens", 1)
    for index in range(max(map(len, picks.values()))):
        takes = [picks[row][index] if index < len(picks[row]) else (BLANK, _side(index)) for row in ROWS]
        for row, (card, _) in zip(ROWS, takes, strict=True):
            position = position.play(f"display {row} {card}")
        for row, (card, side) in zip(ROWS, takes, strict=True):
            position = position.play(f"take {row} {card} {side}")
    return position


def turned_up(players, *displays):
    position = Position.start("gardens", players)
    for row, cards in zip(ROWS, displays, strict=False):
        position = position.play(f"display {row} {cards}")
    return position


def typed_garden(*rows, track=None):
    """Each row is its cards from the left; `.` and whatever is missing are benches, which score nothing at the end."""
    padded = [(row.replace(".", "bench").split() + ["bench"] * 8)[:8] for row in (*rows, "", "", "")]
    lines = [f"{letter}: {' '.join(row)}" for letter, row in zip(ROWS, padded, strict=False)]
    return "\n".join([*lines, "" if track is None else f"track: {track}\n"])


def deck_file(*decks):
    return "\n".join(f"deck: {row}\n{deck}" for row, deck in zip(ROWS, decks, strict=True)) + "\n"


def random_decks(seed):
    chooser = random.Random(seed)
    return deck_file(*(" ".join(chooser.choices(CARD_NAMES, k=32)) for _ in ROWS))


def played_until(cards_left, players, seed=0, decks=None):
    """A random game, when so many cards are still to be taken."""
    chooser, dealer = random.Random(seed), Dealer(seed)
    position = Position.start("gardens", players, decks=decks).deal(dealer)
    for _ in range(24 * players - cards_left):
        position = position.play(chooser.choice(position.legal_moves())).deal(dealer)
    return position


def _side(index):
    return "left" if index < 4 else "right"
