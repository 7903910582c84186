"""Measures the arena, and prints each figure beside its target. It needs two idle cores, for about three minutes.

Exits with 1 if a target is missed.
"""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator

from bench.scripts.arena import cost, strength
from bench.scripts.figures import Figure, run_parts

PARTS = {
    "scaling": cost.scaling,
    "overhead": cost.overhead,
    "memory": cost.memory,
    "fairness": strength.fairness,
    "textbook": strength.best_against_textbook,
}


def measure(part: Callable[[cost.Scaled], Iterator[Figure]], scale: float) -> Iterator[Figure]:
    return part(lambda games: max(2, round(games * scale)))


if __name__ == "__main__":
    raise SystemExit(run_parts(ArgumentParser("python -m bench.scripts.arena", description=__doc__), PARTS, measure))
