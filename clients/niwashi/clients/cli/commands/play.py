"""Play in your browser, against the AI or a friend. This runs a server until Ctrl-C, and your games outlast it.

To let a friend on your network join, give this computer's address there as --host. Starting a game then takes a key,
which is in the address that this prints; an invitation needs none. The NIWASHI_ variables of `serve` apply here too.
"""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import TYPE_CHECKING

from niwashi.clients.cli.output import say
from niwashi.clients.cli.status import SUCCESS
from niwashi.clients.web import PAGE_FOLDER
from niwashi.server.settings import Settings, read_settings

if TYPE_CHECKING:
    from niwashi.server.app import Listening

# A browser keeps its seats by port, so the default is a fixed one.
DEFAULT_PORT = 8028


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", metavar="ADDRESS", help="the address to listen on (default: this computer only)")
    parser.add_argument(
        "--port", "--http-port", dest="http_port", metavar="N", help=f"0 takes any free one (default: {DEFAULT_PORT})"
    )
    parser.add_argument("--decks", metavar="FILE", help="your own deck file, for a game that takes one")
    parser.add_argument("--no-browser", action="store_true", help="only print the page's address")


def run(arguments: Namespace) -> int:
    import secrets

    from niwashi.clients.drawing import draw_svg
    from niwashi.server.app import serve

    settings = _for_one_page(read_settings(arguments))
    route = ""
    if settings.host != Settings.host and not (settings.api_key or settings.api_keys):
        settings = replace(settings, api_key=secrets.token_urlsafe(24))
        route = f"#/key/{settings.api_key}"

    def announce(listening: "Listening") -> None:
        address = f"{listening.http}/{route}".replace("//0.0.0.0:", "//127.0.0.1:").replace("//[::]:", "//[::1]:")
        say(f"Play at {address}\nCtrl-C stops the server. Your games are kept.")
        sys.stdout.flush()
        if not arguments.no_browser:
            _open_in_browser(address)

    serve(settings, pages=PAGE_FOLDER, draw=draw_svg, on_ready=announce, reloads=False)
    return SUCCESS


def _for_one_page(settings: Settings) -> Settings:
    """gRPC takes any free port, to stay out of the way of `niwashi serve`, whose retention spares these games."""
    http_port = DEFAULT_PORT if settings.http_port is None else settings.http_port
    settings = replace(settings, match_retention=settings.match_retention or float("inf"))
    return replace(settings, port=0, http_port=http_port, log_level="warning", drain_notice=0.0, drain_time=0.0)


def _open_in_browser(address: str) -> None:
    import threading
    import webbrowser

    # Some browsers don't return until they are closed.
    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
