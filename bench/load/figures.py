"""A measured number and its target."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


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
