"""List the legal moves of a position."""

from argparse import ArgumentParser, Namespace
from typing import Any

from niwashi.clients.cli.arguments import add_decks, add_json, add_position, add_server
from niwashi.clients.cli.connection import asking_about, connect, local_position
from niwashi.clients.cli.files import read_decks, read_file
from niwashi.clients.cli.output import say, say_json
from niwashi.clients.cli.status import SUCCESS
from niwashi.engine.reading.words import counted


def add_arguments(parser: ArgumentParser) -> None:
    add_position(parser)
    add_json(parser)
    add_decks(parser)
    add_server(parser)


def run(arguments: Namespace) -> int:
    source, decks = read_file(arguments.file), read_decks(arguments.decks)
    table: Any
    with asking_about(arguments.file):
        if arguments.server is None:
            table = local_position(source, decks)
            moves = list(map(str, table.legal_moves()))
        else:
            with connect(arguments) as client:
                table = client.describe_position(source, decks=decks)
            moves = [move.notation for move in table.legal_moves]
    if arguments.json:
        state = {"to_move": table.to_move or None, "is_chance": table.is_chance, "is_over": table.is_over}
        say_json({"game": table.game, **state, "moves": moves})
    elif table.is_over:
        say("No moves: the game is over.")
    elif table.is_chance:
        say("No moves: a roll or a draw comes next.")
    else:
        say("\n  ".join([f"Seat {table.to_move} has {counted(len(moves), 'move')}:", *moves]))
    return SUCCESS
