"""Serve the referee, the advisor and hosted matches over gRPC and, with --http-port, as JSON and a web page.

Every flag can also be set in the environment: --http-port is NIWASHI_HTTP_PORT. Logs go to standard error, as JSON.
SIGTERM or Ctrl-C lets the open calls finish, and exits with 0. SIGHUP rereads the keys and the certificate.
"""

import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from niwashi.clients.cli.output import say
from niwashi.clients.cli.status import SUCCESS
from niwashi.clients.web import PAGE_FOLDER
from niwashi.server.settings import add_flags, read_settings

if TYPE_CHECKING:
    from niwashi.server.app import Listening


def add_arguments(parser: ArgumentParser) -> None:
    add_flags(parser)


def run(arguments: Namespace) -> int:
    settings = read_settings(arguments)
    from niwashi.clients.drawing import draw_svg
    from niwashi.server.app import serve

    serve(settings, pages=PAGE_FOLDER, draw=draw_svg, on_ready=_announce)
    return SUCCESS


def _announce(listening: "Listening") -> None:
    say(f"Serving gRPC on {listening.grpc}" + (f" and JSON on {listening.http}" if listening.http else ""))
    sys.stdout.flush()
