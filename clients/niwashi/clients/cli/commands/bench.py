"""Measure the rules and the search on one core of this machine.

Steps and playouts are those of whole two-player games of uniformly random legal moves, hashing included. The signature
changes only when the search's behaviour does, so it should be the same on every machine.
"""

import argparse

from niwashi.clients.cli.arguments import add_json, duration
from niwashi.clients.cli.output import say, say_json, table
from niwashi.clients.cli.status import SUCCESS
from niwashi.engine.registry import GAME_NAMES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--time", type=duration, default=1.0, help="for each measurement; by default 1s")
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    from niwashi.bench.benchmark import benchmark

    results = {game: benchmark(game, arguments.time) for game in GAME_NAMES}
    if arguments.json:
        say_json({game: result._asdict() for game, result in results.items()})
    else:
        rows = [[game, *(f"{rate:,}" for rate in rates), signature] for game, (*rates, signature) in results.items()]
        say(table([["game", "steps/s", "playouts/s", "iterations/s", "signature"], *rows], "<>>><"))
    return SUCCESS
