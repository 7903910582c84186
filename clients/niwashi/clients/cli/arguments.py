"""Types and flags that several commands share."""

import argparse
import os
from collections.abc import Callable
from typing import TypeVar

from niwashi.engine import NiwashiError
from niwashi.engine.reading.quantities import parse_duration, parse_integer

_API_KEY_VARIABLE = "NIWASHI_API_KEY"
_Value = TypeVar("_Value")


def argument_type(parse: Callable[[str], _Value]) -> Callable[[str], _Value]:
    """Let argparse show a parser's own message."""

    def convert(text: str) -> _Value:
        try:
            return parse(text)
        except NiwashiError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def integer(lowest: int, highest: int = 2**31 - 1) -> Callable[[str], int]:
    """The type of a whole number within these bounds."""
    return argument_type(lambda text: parse_integer(text, lowest, highest))


duration = argument_type(parse_duration)
seed = integer(0, 2**64 - 1)


def add_position(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a record, or a snapshot in JSON; - for standard input")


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


def add_workers(parser: argparse.ArgumentParser) -> None:
    """Read the flags with `executors.open_workers(arguments.workers, arguments.scheduler)`."""
    group = parser.add_argument_group("where the games run")
    group.add_argument("--workers", type=integer(1), metavar="N", help="processes; by default one for each core")
    group.add_argument("--scheduler", metavar="ADDRESS", help="use the Dask cluster at this address instead")
