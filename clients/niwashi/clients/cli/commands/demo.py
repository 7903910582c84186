"""Start a server on loopback, ask it over gRPC for the best move in a game, and show the board and the advice."""

import os
import re
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from niwashi.clients import Client
from niwashi.clients.cli.advice import advice_text
from niwashi.clients.cli.connection import asking_about, described_position
from niwashi.clients.cli.files import read_file
from niwashi.clients.cli.output import say, wants_colour
from niwashi.clients.cli.status import SUCCESS, CommandError
from niwashi.clients.drawing import draw_text

_EXAMPLE = Path(__file__).with_suffix(".game")
_THINKING_TIME = 0.25


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default=str(_EXAMPLE), metavar="FILE", help="a record or a snapshot; by default an example"
    )


def run(arguments: Namespace) -> int:
    source = read_file(arguments.file)
    with _own_server() as address, Client(address) as client, asking_about(arguments.file):
        say(f"Started a server at {address}. Asking it over gRPC for the best move here:\n")
        description = client.describe_position(source)
        print(draw_text(described_position(description), description.viewer or None, colour=wants_colour()))
        say(f"\n{advice_text(client.get_best_move(source, time=_THINKING_TIME))}")
    say('\n"niwashi play" starts a game in the browser, and "niwashi --help" lists the other commands.')
    return SUCCESS


@contextmanager
def _own_server() -> Iterator[str]:
    """The address of a server that has none of the user's settings or matches, and ends with the block."""
    command = [sys.executable, "-m", "niwashi.clients.cli", "serve", "--port", "0", "--log-level", "error"]
    command += ["--drain-notice", "1ms"]
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("NIWASHI_")}
    with TemporaryDirectory() as folder:
        environment = {**inherited, "NIWASHI_DATA_DIR": folder}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment, cwd=folder) as server:
            try:
                announcement = re.search(r"gRPC on (\S+)", server.stdout.readline() if server.stdout else "")
                if announcement is None:
                    raise CommandError("the server didn't start")
                yield announcement[1]
            finally:
                server.terminate()
