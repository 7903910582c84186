"""What a search may spend."""

import math
from numbers import Integral, Real
from typing import NamedTuple

from niwashi.engine import NiwashiError

DEFAULT_TIME = 0.1
DEFAULT_MEMORY = 64 * 2**20
MAX_TIME = 24 * 3600.0
MAX_ITERATIONS = 2 * 10**9
MAX_THREADS = 256
MIN_MEMORY = 2**20
MAX_MEMORY = 2**36
# Only the size of the tree depends on this guess.
_ITERATIONS_PER_SECOND = 200_000


class Budget(NamedTuple):
    time: float = math.inf
    iterations: int = MAX_ITERATIONS
    threads: int = 1
    memory: int = DEFAULT_MEMORY

    @property
    def counts_iterations(self) -> bool:
        return self.iterations < MAX_ITERATIONS

    @property
    def expected_iterations(self) -> float:
        """It ignores the time when there is a count, so that a count gives the same search under any deadline."""
        return self.iterations if self.counts_iterations else self.time * self.threads * _ITERATIONS_PER_SECOND


def checked_budget(time: float | None, iterations: int | None, threads: int, memory: int) -> Budget:
    return Budget(
        seconds("time", time) if time is not None else DEFAULT_TIME if iterations is None else math.inf,
        MAX_ITERATIONS if iterations is None else whole_number("iterations", iterations, 1, MAX_ITERATIONS),
        whole_number("threads", threads, 1, MAX_THREADS),
        whole_number("memory, in bytes,", memory, MIN_MEMORY, MAX_MEMORY),
    )


def seconds(name: str, value: float) -> float:
    if isinstance(value, bool) or not isinstance(value, float | Real) or not 0 < value <= MAX_TIME:
        raise NiwashiError(f"{name} is a number of seconds above 0 and up to {MAX_TIME:g}")
    return float(value)


def whole_number(name: str, value: int, lowest: int, highest: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int | Integral) or not lowest <= value <= highest:
        raise NiwashiError(f"{name} is a whole number from {lowest} to {highest}")
    return int(value)
