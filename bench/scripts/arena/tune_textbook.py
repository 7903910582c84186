"""Rates `textbook` at several exploration constants: `python -m bench.scripts.arena.tune_textbook GAME`."""

import argparse

from niwashi.clients.cli import main

CONSTANTS = (0.1, 0.25, 0.5, 0.7, 1.4)

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m bench.scripts.arena.tune_textbook", description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--iterations", type=int, default=1000)
    arguments, arena_flags = parser.parse_known_args()
    players = [f"textbook:iterations={arguments.iterations},exploration={constant}" for constant in CONSTANTS]
    raise SystemExit(main(["arena", *players, "--game", arguments.game, "--seed", "1", *arena_flags]))
