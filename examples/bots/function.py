"""A bot as a Python function. It takes the move that scores most at once.

niwashi arena examples/bots/function.py:play random
"""

import random

from niwashi.engine import Move, Position


def play(view: Position, moves: list[Move], time: float) -> Move:
    """`view` is the game as this seat has seen it, and `time` is in seconds."""
    assert view.to_move
    seat = view.to_move - 1
    # Luck that comes from the position lets a seed reproduce the run.
    luck = random.Random(view.public_key)
    return max(moves, key=lambda move: (view.play(move).scores[seat], luck.random()))
