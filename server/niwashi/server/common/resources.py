"""What an operation may use besides its request. The defaults suit a call in the process: no limits."""

import os
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from niwashi.engine import Position

if TYPE_CHECKING:
    from niwashi.ai import StopFlag, Weights

MIB = 2**20

Draw = Callable[[Position, int | None], str]
"""A seat's view as SVG. The art belongs to the clients, so whoever starts the server brings it."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Resources:
    decks: str | None = None
    """The text of the deck file for a request that brings none."""
    weights: "Mapping[str, Weights]" = field(default_factory=dict)
    """By game: the weights that replace the shipped ones."""
    max_time: float | None = None
    """The most seconds that one call may search."""
    max_threads: int | None = None
    search_memory: int = 64 * MIB
    draw: Draw | None = None


@dataclass(frozen=True)
class Cutoff:
    """What can end a search early."""

    stop: "StopFlag | None" = None
    deadline: float | None = None
    """When the search must be over, on the clock of `time.monotonic`."""

    def share(self, parts: int) -> "Cutoff":
        """One of `parts` equal shares of the time that is left."""
        now = time.monotonic()
        return self if self.deadline is None else Cutoff(self.stop, now + (self.deadline - now) / parts)


IN_PROCESS = Resources()
UNHURRIED = Cutoff()
