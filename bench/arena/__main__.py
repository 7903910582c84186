"""Measures the arena, and prints each figure beside its target. It needs two idle cores, for about three minutes.

Exits with 1 if a target is missed.
"""

import argparse
import os
import platform

from bench.arena import cost, strength

PARTS = {
    "scaling": cost.scaling,
    "overhead": cost.overhead,
    "memory": cost.memory,
    "fairness": strength.fairness,
    "textbook": strength.best_against_textbook,
}


def main() -> int:
    parser = argparse.ArgumentParser("python -m bench.arena", description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part alone; repeatable")
    parser.add_argument("--scale", type=float, default=1, help="play this many times the games: 0.05 for a smoke test")
    arguments = parser.parse_args()
    print(f"{os.cpu_count()} cores, {platform.machine()}, load average {os.getloadavg()[0]:.1f} at the start")
    has_missed = False
    for name in arguments.only or PARTS:
        print(f"\n{name}: {PARTS[name].__doc__}", flush=True)
        for figure in PARTS[name](lambda games: max(2, round(games * arguments.scale))):
            print(figure, flush=True)
            has_missed |= figure.is_met is False
    return int(has_missed)


if __name__ == "__main__":
    raise SystemExit(main())
