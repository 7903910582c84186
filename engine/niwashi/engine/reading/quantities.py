"""Times and whole numbers as users type them, in a flag or in a player's name."""

import re

from niwashi.engine.errors import NiwashiError
from niwashi.engine.reading.words import quoted

_DURATION = re.compile(r"(\d{1,12}(?:\.\d*)?|\.\d+) ?(us|µs|ms|s|m|min|h|d)")
_SECONDS_IN = {"us": 1e-6, "µs": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}


def parse_duration(text: str) -> float:
    """Seconds, from `250ms`, `1.5s`, `10m`, `2h` or `7d`. A bare number is refused: 250 could be either of two."""
    found = _DURATION.fullmatch(text.strip().lower())
    if not found or not float(found[1]):
        raise NiwashiError(f"{quoted(text)} is not a time above zero with its unit, such as 250ms or 2s")
    return float(found[1]) * _SECONDS_IN[found[2]]


def format_duration(seconds: float) -> str:
    """To three digits, in a form that `parse_duration` reads."""
    unit = "s" if seconds >= 1 else "ms" if seconds >= 1e-3 else "us"
    return f"{float(f'{seconds / _SECONDS_IN[unit]:.3g}'):g}{unit}"


def parse_integer(text: str, lowest: int, highest: int) -> int:
    if not re.fullmatch(r"-?\d(_?\d){0,99}", text.strip()) or not lowest <= int(text) <= highest:
        raise NiwashiError(f"{quoted(text)} is not a whole number from {lowest} to {highest}")
    return int(text)
