"""What is legal: positions, records and verdicts, for every game."""

from niwashi.engine.catalogue import GameInfo, TableScore, describe_game, list_games, score_table
from niwashi.engine.dealer import Dealer
from niwashi.engine.errors import (
    DeckError,
    Fault,
    IllegalMoveError,
    NiwashiError,
    NotationError,
    RecordError,
    SnapshotError,
)
from niwashi.engine.game import Option
from niwashi.engine.move import Move
from niwashi.engine.position import Position
from niwashi.engine.verdict import Verdict, adjudicate

__all__ = [
    "Dealer",
    "DeckError",
    "Fault",
    "GameInfo",
    "IllegalMoveError",
    "Move",
    "NiwashiError",
    "NotationError",
    "Option",
    "Position",
    "RecordError",
    "SnapshotError",
    "TableScore",
    "Verdict",
    "adjudicate",
    "describe_game",
    "list_games",
    "score_table",
]
