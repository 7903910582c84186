"""Measured numbers beside their targets, and the frame of a script that prints them."""

import math
import os
import platform
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

_Part = TypeVar("_Part")


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    under: float | None = None
    at_least: float | None = None

    @property
    def is_met(self) -> bool | None:
        """None for a figure with no target."""
        if self.under is not None:
            return self.value < self.under
        return None if self.at_least is None else self.value >= self.at_least

    def __str__(self) -> str:
        value = f"{self.value:,}" if isinstance(self.value, int) else f"{self.value:,.2f}"
        line = f"  {self.name:<58}{value:>9} {self.unit:<4}"
        if self.is_met is None:
            return line.rstrip()
        target = f"under {self.under:g}" if self.under is not None else f"at least {self.at_least:g}"
        return f"{line} {'met' if self.is_met else 'MISSED'}: {target}"


def milliseconds_at(share: float, seconds: Sequence[float]) -> float:
    """The nearest-rank percentile."""
    return 1000 * sorted(seconds)[math.ceil(share * len(seconds)) - 1]


def report(figures: Iterable[Figure]) -> int:
    """Print each as it comes, and return the exit status: 1 if a target is missed."""
    has_missed = False
    for figure in figures:
        print(figure, flush=True)
        has_missed |= figure.is_met is False
    return int(has_missed)


def run_parts(
    parser: ArgumentParser, parts: Mapping[str, _Part], measure: Callable[[_Part, float], Iterable[Figure]]
) -> int:
    """Report the parts that the command line picks, each under its docstring. `measure` is given the scale."""
    parser.add_argument("--only", action="append", choices=parts, help="run this part alone; repeatable")
    parser.add_argument("--scale", type=float, default=1, help="run this many times as long: 0.05 for a smoke test")
    arguments = parser.parse_args()
    print(f"{os.cpu_count()} cores, {platform.machine()}, load average {os.getloadavg()[0]:.1f} at the start")
    status = 0
    for name in arguments.only or parts:
        print(f"\n{name}: {parts[name].__doc__}", flush=True)
        status |= report(measure(parts[name], arguments.scale))
    return status
