"""Bots that go wrong: as functions, and as a program whose argument names its fault."""

import json
import os
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

FOR_EVER = 600


def raises(view, moves, seconds):
    raise RuntimeError("the bamboo is on fire")


def aborts(view, moves, seconds):
    os.kill(os.getpid(), 9)


def returns_nothing(view, moves, seconds):
    pass


def hangs(view, moves, seconds):
    if sign := os.environ.get("SIGN_OF_HANGING"):
        subprocess.Popen(["sleep", str(FOR_EVER)], start_new_session=True)
        Path(sign).touch()
    time.sleep(FOR_EVER)


def chatters(view, moves, seconds):
    print("thinking \x1b[2J" * 10_000)
    return moves[0]


def tells(view, moves, seconds):
    print(json.dumps([view.to_move, view.to_record()]))
    return moves[0]


def crashes_in_the_first_seat(view, moves, seconds):
    return moves[0] if view.to_move == 2 else 1 / 0


def works_hard(view, moves, seconds):
    end = time.process_time() + 0.01
    while time.process_time() < end:
        pass
    return moves[0]


def answer(fault, message):
    if message["type"] == "hello":
        time.sleep({"mute": FOR_EVER, "slow-start": 1.5}.get(fault, 0))
        greetings = {"bad-hello": {"ready": "sure"}, "tells": {"ready": True, "view": ["record", "snapshot"]}}
        greetings |= {"bad-wish": {"ready": True, "wants": ["cake"]}, "sore": {"ready": True, "wants": ["result"]}}
        return json.dumps(greetings.get(fault, {"ready": True})) + "\n"
    if message["type"] == "result":
        sys.exit("I don't want to know")
    if fault == "exits" or (fault == "quits-in-round-two" and message["record"].count("* display") > 3):
        sys.exit("out of channels")
    if fault == "tells":
        print(json.dumps(message), file=sys.stderr)
    move = json.dumps({"move": message["moves"][0]})
    return {
        "illegal": '{"move": "take A bench left"}\n',
        "debug-print": f"thinking\n{move}\n",
        "no-line-end": move,
        "longest-line": move.ljust(2**16 - 1) + "\n",
        "too-long-line": move.ljust(2**16) + "\n",
        "floods": "x" * 10**7,
        "nests": "[" * 30_000 + "\n",
        "windows": f"\ufeff{move}\r\n",
    }.get(fault, move + "\n")


if __name__ == "__main__":
    for line in islice(sys.stdin, 2 if sys.argv[1] == "quits-after-a-move" else None):
        sys.stdout.buffer.write(answer(sys.argv[1], json.loads(line)).encode())
        sys.stdout.flush()
