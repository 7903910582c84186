"""A bot as a program that speaks JSON lines. It needs nothing from Niwashi, and would be as short in any language.

niwashi arena "cmd:python3 examples/bots/program.py" random
"""

import json
import random
import sys


def choose(moves: list[str], record: str) -> str:
    """Claim a card if that is possible, and otherwise play at random."""
    claims = [move for move in moves if move.startswith("claim")]
    return random.Random(record).choice(claims or moves)


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"ready": True}), flush=True)
    elif message["type"] == "move":
        print(json.dumps({"move": choose(message["moves"], message["record"])}), flush=True)
