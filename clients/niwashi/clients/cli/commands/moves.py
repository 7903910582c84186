"""List the legal moves of a position."""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from typing import NamedTuple

from niwashi.clients.cli.arguments import add_decks, add_json, add_server
from niwashi.clients.cli.files import read_decks
from niwashi.clients.cli.output import say, say_json
from niwashi.clients.cli.positions import add_position, read_position
from niwashi.clients.cli.status import SUCCESS
from niwashi.engine import Position, RecordError
from niwashi.engine.reading.words import counted


class _Choice(NamedTuple):
    game: str
    to_move: int | None
    is_chance: bool
    is_over: bool
    moves: list[str]


def add_arguments(parser: ArgumentParser) -> None:
    add_position(parser)
    add_json(parser)
    add_decks(parser)
    add_server(parser)


def run(arguments: Namespace) -> int:
    choice = _find_choice(arguments)
    if arguments.json:
        say_json(choice._asdict())
    elif choice.is_over:
        say("No moves: the game is over.")
    elif choice.is_chance:
        say("No moves: a roll or a draw comes next.")
    else:
        say("\n  ".join([f"Seat {choice.to_move} has {counted(len(choice.moves), 'move')}:", *choice.moves]))
    return SUCCESS


def _find_choice(arguments: Namespace) -> _Choice:
    source, decks = read_position(arguments.file), read_decks(arguments.decks)
    # Scripts call this once for each move, and importing protobuf would take longer than all the rest.
    if isinstance(source, bytes) and arguments.server is None:
        with suppress(RecordError):
            position = Position.from_record(source, decks)
            moves = list(map(str, position.legal_moves()))
            return _Choice(position.game, position.to_move, position.is_chance, position.is_over, moves)
    from niwashi.clients.cli.connection import asking_about, connect

    with connect(arguments) as client, asking_about(arguments.file):
        table = client.describe_position(source, decks=decks)
    moves = [move.notation for move in table.legal_moves]
    return _Choice(table.game, table.to_move or None, table.is_chance, table.is_over, moves)
