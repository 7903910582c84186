"""Types and flags that several commands share."""

import argparse
import os
import re
from collections.abc import Callable

from niwashi.engine.words import quoted

_DURATION = re.compile(r"(\d{1,12}(?:\.\d*)?|\.\d+) ?(us|µs|ms|s|m|min|h|d)")
_SECONDS_IN = {"us": 1e-6, "µs": 1e-6, "ms": 1e-3, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}
_API_KEY_VARIABLE = "NIWASHI_API_KEY"


def duration(text: str) -> float:
    """Seconds, from `250ms`, `1.5s`, `10m`, `2h` or `7d`. A bare number is refused: 250 could be either of two."""
    found = _DURATION.fullmatch(text.strip().lower())
    if not found or not float(found[1]):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a time above zero with its unit, such as 250ms or 2s")
    return float(found[1]) * _SECONDS_IN[found[2]]


def integer(lowest: int, highest: int = 2**31 - 1) -> Callable[[str], int]:
    """The type of a whole number within these bounds."""

    def parse(text: str) -> int:
        if not re.fullmatch(r"-?\d(_?\d){0,99}", text.strip()) or not lowest <= int(text) <= highest:
            raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number from {lowest} to {highest}")
        return int(text)

    return parse


seed = integer(0, 2**64 - 1)


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, one object a line")


def add_decks(parser: argparse.ArgumentParser) -> None:
    """Read the flag with `files.read_decks(arguments.decks)`."""
    parser.add_argument("--decks", metavar="FILE", help="your own deck file, for a game that takes one")


def add_server(parser: argparse.ArgumentParser) -> None:
    """Read the flags with `connection.connect(arguments)`."""
    group = parser.add_argument_group("through a server")
    group.add_argument("--server", metavar="HOST:PORT", help="ask this server instead of working in the process")
    group.add_argument("--tls", action="store_true", help="connect with TLS")
    group.add_argument("--tls-ca", metavar="FILE", help="trust the certificates in this PEM file; implies --tls")
    group.add_argument(
        "--api-key",
        metavar="KEY",
        default=os.environ.get(_API_KEY_VARIABLE),
        help=f"the server's API key; by default ${_API_KEY_VARIABLE}",
    )
