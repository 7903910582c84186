"""The rules that every game shares. Apps translate by these names, so a released one never changes."""

from enum import Enum, unique

Refusal = tuple[Enum, str]
"""A broken rule, and how it was broken, in a player's words."""


@unique
class CommonRule(Enum):
    NOTATION = "Each line must follow the notation."
    GAME_OVER = "Nothing can be played after the end of the game."
    NO_SUCH_SEAT = "The seat must be one of the game's."
    ALREADY_LEFT = "A seat can leave only once."
    OUT_OF_TURN = "Only the seat to move may move."
    CHANCE_DUE = "The roll or draw that is due comes first."
    CHANCE_NOT_DUE = "Chance acts only when a roll or a draw is due."
    NOT_A_LEGAL_MOVE = "The move must be one of the legal moves."
    IMPOSSIBLE_SETUP = "A set-up must be a position that a game could reach."
    WRONG_RESULT = "A stated result must be the true scores."
