"""The flags for a table's rules and clocks, which `arena`, `rate` and `check-bot` share."""

from argparse import ArgumentParser, ArgumentTypeError, _ActionsContainer

from niwashi.bench.config import DEFAULT_GRACE
from niwashi.clients.cli.arguments import add_decks, duration, integer
from niwashi.engine.reading.quantities import format_duration
from niwashi.engine.reading.words import quoted


def add_terms(parser: ArgumentParser, time: float) -> None:
    add_decks(parser)
    group = parser.add_argument_group("rules and clocks")
    add_seats(group)
    group.add_argument(
        "--option", type=_option, action="append", default=[], metavar="NAME=VALUE", help="a table option; repeatable"
    )
    add_clocks(group, time)


def add_seats(group: _ActionsContainer) -> None:
    group.add_argument("--seats", type=integer(1), default=2, metavar="N", help="2 by default")


def add_clocks(group: _ActionsContainer, time: float) -> None:
    group.add_argument(
        "--time",
        type=duration,
        default=time,
        help=f"for a decision, unless a player's name sets its limit; {format_duration(time)} by default",
    )
    group.add_argument(
        "--grace",
        type=duration,
        default=DEFAULT_GRACE,
        metavar="TIME",
        help=f"how late a bot may answer before it forfeits; {format_duration(DEFAULT_GRACE)} by default",
    )


def _option(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"{quoted(text)} is not NAME=VALUE, such as max-rounds=30")
    return name.strip(), value.strip()
