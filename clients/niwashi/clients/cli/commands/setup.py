"""Print a position as a set-up: a short record that starts from it, to which events can be added.

It keeps all that the file shows, which may be every hand.
"""

from argparse import ArgumentParser, Namespace

from niwashi.clients.cli.arguments import add_decks, add_position, add_server, integer
from niwashi.clients.cli.connection import asking_about, connect
from niwashi.clients.cli.files import read_decks, read_file
from niwashi.clients.cli.output import say
from niwashi.clients.cli.status import SUCCESS


def add_arguments(parser: ArgumentParser) -> None:
    add_position(parser)
    parser.add_argument("--seat", type=integer(0), metavar="N", help="keep only this seat's view; 0 for a spectator's")
    add_decks(parser)
    add_server(parser)


def run(arguments: Namespace) -> int:
    source, decks, seat = read_file(arguments.file), read_decks(arguments.decks), arguments.seat
    with connect(arguments) as client, asking_about(arguments.file):
        table = client.describe_position(source, viewer=seat, show_all=seat is None, include_setup=True, decks=decks)
    say(table.setup.removesuffix("\n"))
    return SUCCESS
