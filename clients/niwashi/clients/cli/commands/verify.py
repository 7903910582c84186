"""Check a hosted match's record against the commitment that was saved when the match began.

It proves that the options and the decks are the promised ones, and that no deal or roll was changed. It can't prove
that the seed was chosen fairly. It asks no server. The exit status is 1 if the record fails the check.
"""

import argparse

from niwashi.clients.cli.arguments import add_decks, add_json
from niwashi.clients.cli.files import read_decks, read_file
from niwashi.clients.cli.output import say, say_json
from niwashi.clients.cli.status import BAD_INPUT, SUCCESS
from niwashi.engine import DeckError, Position, RecordError
from niwashi.engine.reading.words import printable
from niwashi.server.matches.commitment import VerificationError, read_commitment, verify_deal, verify_view


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the full record, revealed at the end; - for standard input")
    parser.add_argument(
        "--commitment", required=True, metavar="TEXT", help="the commitment that you saved at the start"
    )
    parser.add_argument("--view", metavar="FILE", help="a record that you saved during play, which FILE must continue")
    add_decks(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    commitment, decks = read_commitment(arguments.commitment), read_decks(arguments.decks)
    try:
        position = _read_position(arguments.file, decks, "the record")
        view = _read_position(arguments.view, decks, "the saved view") if arguments.view else None
        outcomes = verify_deal(position, commitment, decks)
        if view is not None:
            verify_view(position, view)
    except VerificationError as error:
        _report(arguments, False, str(error))
        return BAD_INPUT
    caveat = "" if position.is_over else ", but the record stops before the end of the game"
    _report(arguments, True, f"all {outcomes} chance outcomes follow from the committed seed{caveat}")
    return SUCCESS


def _read_position(file: str, decks: str | None, name: str) -> Position:
    """A changed card often makes a later move illegal, so a faulty record fails the check like any other."""
    try:
        return Position.from_record(read_file(file), decks)
    except DeckError:
        raise
    except RecordError as error:
        raise VerificationError(f"line {error.line} of {name} is {error.kind}: {error.message}") from error


def _report(arguments: argparse.Namespace, verified: bool, message: str) -> None:
    if arguments.json:
        say_json({"file": arguments.file, "verified": verified, "message": message})
    else:
        say(f"{printable(arguments.file)}: {'verified' if verified else 'NOT verified'}: {message}")
