"""What is legal: positions, records and verdicts, for every game."""

from niwashi.engine.dealer import Dealer
from niwashi.engine.errors import Fault, IllegalMoveError, NiwashiError, NotationError, RecordError, SnapshotError
from niwashi.engine.move import Move
from niwashi.engine.position import Position

__all__ = [
    "Dealer",
    "Fault",
    "IllegalMoveError",
    "Move",
    "NiwashiError",
    "NotationError",
    "Position",
    "RecordError",
    "SnapshotError",
]
