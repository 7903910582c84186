"""Takenoko's actions and draws. A number means the same move in every position."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement

from niwashi.clients.research.encoding import Encoding
from niwashi.clients.research.takenoko.observation import observation_shapes, write_observation
from niwashi.clients.research.takenoko.vocabulary import CARDS, CHIPS, DECKS, REACH, SIDE_STEPS, TILES, WEATHERS
from niwashi.engine import Move, Position

_CELLS = [(q, r) for r in range(-REACH, REACH + 1) for q in range(-REACH, REACH + 1)]
_VERBS_WITH_A_CELL = [
    *(f"place {tile}" for tile in TILES),
    "gardener",
    "panda",
    "rain",
    "storm",
    *(f"improve {chip}" for chip in CHIPS),
]
# First come planes laid out like the observation's board, so that a convolution can rate them.
_MOVES = [
    *(f"{verb} {q},{r}" for verb in _VERBS_WITH_A_CELL for q, r in _CELLS),
    *(f"irrigate {q},{r} {q + dq},{r + dr}" for dq, dr in SIDE_STEPS for q, r in _CELLS),
    "plots",
    "channel",
    *(f"draw {deck}" for deck in DECKS),
    "skip",
    *(f"take {chip}" for chip in CHIPS),
    *(f"choose {weather}" for weather in WEATHERS if weather != "choice"),
    "end",
    *(f"claim {card}" for card in CARDS),
]
_OUTCOMES = [
    *(f"card {card}" for card in CARDS),
    *(f"weather {weather}" for weather in WEATHERS),
    *(f"tiles {' '.join(tiles)}" for count in (1, 2, 3) for tiles in combinations_with_replacement(TILES, count)),
]
_ACTION_OF = {notation: action for action, notation in enumerate(_MOVES)}
# A turn has at most two answers to the weather, three actions and `end`. The rest use up a plot, channel, chip or card.
_MOVES_IN_A_TURN = 6
_ROUNDS = 100
_PIECES = 27 + 20 + 9 + 45


class TakenokoEncoding(Encoding):
    action_count = len(_MOVES)
    outcome_count = len(_OUTCOMES)
    write = staticmethod(write_observation)

    def __init__(self, players: int) -> None:
        super().__init__(players)
        self.longest_game = _ROUNDS * players * _MOVES_IN_A_TURN + _PIECES
        self.shapes = observation_shapes(players)

    def legal_actions(self, position: Position) -> dict[int, Move]:
        return {_ACTION_OF[str(move)]: move for move in position.legal_moves()}

    def draws(self, position: Position, drawn: Sequence[int]) -> dict[int, float]:
        draw_of = _draws_by_outcome()
        return {draw_of[outcome]: probability for outcome, probability in position.chance_outcomes().items()}

    def name_of_draw(self, draw: int) -> str:
        return _OUTCOMES[draw]

    def outcome_of(self, position: Position, drawn: Sequence[int]) -> str | None:
        return _OUTCOMES[drawn[0]]


@cache
def _draws_by_outcome() -> dict[Move, int]:
    opening = Position.start("takenoko")
    return {opening.parse_move(f"* {notation}"): draw for draw, notation in enumerate(_OUTCOMES)}
