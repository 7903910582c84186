"""Draw a position in the terminal or as SVG, or print its snapshot.

It shows what one seat can see: by default the seat to move, or else the one that moved last.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from niwashi.api.messages import viewer_of
from niwashi.clients.cli.arguments import add_decks, add_position, add_server, integer
from niwashi.clients.cli.connection import asking_about, connect, described_position, local_position
from niwashi.clients.cli.files import read_decks, read_file
from niwashi.clients.cli.output import say_json, wants_colour
from niwashi.clients.cli.status import SUCCESS, CommandError
from niwashi.clients.drawing import draw_svg, draw_text

_STANDARD_OUTPUT = "-"


def add_arguments(parser: ArgumentParser) -> None:
    add_position(parser)
    parser.add_argument("--seat", type=integer(0), metavar="N", help="whose view to show; 0 for a spectator's")
    form = parser.add_mutually_exclusive_group()
    form.add_argument(
        "--svg", nargs="?", const=_STANDARD_OUTPUT, metavar="OUT", help="write SVG, to this file or standard output"
    )
    form.add_argument("--json", action="store_true", help="print the snapshot, which serves as a position's FILE")
    add_decks(parser)
    add_server(parser)


def run(arguments: Namespace) -> int:
    source, decks = read_file(arguments.file), read_decks(arguments.decks)
    with asking_about(arguments.file):
        if arguments.server is None:
            position = local_position(source, decks)
            viewer = viewer_of(position, arguments.seat)
        else:
            with connect(arguments) as client:
                description = client.describe_position(source, viewer=arguments.seat, decks=decks)
            position, viewer = described_position(description, decks), description.viewer or None
    if arguments.json:
        say_json(position.snapshot(viewer))
    elif arguments.svg is not None:
        _write_svg(draw_svg(position, viewer), arguments.svg)
    else:
        print(draw_text(position, viewer, colour=wants_colour()))
    return SUCCESS


def _write_svg(svg: str, file: str) -> None:
    path = Path(file)
    if file == _STANDARD_OUTPUT:
        print(svg, end="")
    elif path.is_file() and path.suffix.lower() != ".svg":
        raise CommandError("is there already, and --svg replaces only a file that ends in .svg", source=file)
    else:
        path.write_text(svg, encoding="ascii")
