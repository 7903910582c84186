"""The rules of The Gardens that an event can break. Apps translate by these names, so a released one never changes."""

from enum import Enum, unique


@unique
class Rule(Enum):
    DISPLAY_ORDER = "The rows are turned up in the order A, B, C."
    DISPLAY_SIZE = "A row of the display has one card for each player, or four with two players."
    ROW_ALREADY_TAKEN = "In a round, a seat takes one card of each row, or two with two players."
    CARD_NOT_IN_DISPLAY = "The card must be in the display of its row."
    SIDE_FULL = "A side of a row holds four cards."
