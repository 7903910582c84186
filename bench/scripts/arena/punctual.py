"""A bot that thinks for exactly 10 ms, as a function and as a program."""

import json
import random
import sys
from collections.abc import Sequence
from time import perf_counter
from typing import TypeVar

SECONDS = 0.01
_Move = TypeVar("_Move")


def play(view: object, moves: Sequence[_Move], time: float) -> _Move:
    end = perf_counter() + SECONDS
    while perf_counter() < end:
        pass
    return random.choice(moves)


if __name__ == "__main__":
    for message in map(json.loads, sys.stdin):
        answer = {"ready": True} if message["type"] == "hello" else {"move": play(None, message["moves"], SECONDS)}
        print(json.dumps(answer), flush=True)
