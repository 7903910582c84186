"""List the legal moves of a position."""

from argparse import ArgumentParser, Namespace

from niwashi.clients.cli.arguments import add_decks, add_json, add_server
from niwashi.clients.cli.connection import asking_about, connect
from niwashi.clients.cli.files import read_decks
from niwashi.clients.cli.output import say, say_json
from niwashi.clients.cli.positions import add_position, read_position
from niwashi.clients.cli.status import SUCCESS
from niwashi.engine.words import counted
from niwashi.v1.common_pb2 import Description


def add_arguments(parser: ArgumentParser) -> None:
    add_position(parser)
    add_json(parser)
    add_decks(parser)
    add_server(parser)


def run(arguments: Namespace) -> int:
    position, decks = read_position(arguments.file), read_decks(arguments.decks)
    with connect(arguments) as client, asking_about(arguments.file):
        description = client.describe_position(position, decks=decks)
    moves = [move.notation for move in description.legal_moves]
    if arguments.json:
        say_json(
            {
                "game": description.game,
                "to_move": description.to_move or None,
                "is_chance": description.is_chance,
                "is_over": description.is_over,
                "moves": moves,
            }
        )
    else:
        say("\n  ".join([_heading(description), *moves]))
    return SUCCESS


def _heading(description: Description) -> str:
    if description.is_over:
        return "No moves: the game is over."
    if description.is_chance:
        return "No moves: a roll or a draw comes next."
    return f"Seat {description.to_move} has {counted(len(description.legal_moves), 'move')}:"
