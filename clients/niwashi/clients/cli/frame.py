"""Finds the command, runs it, and turns whatever ends it into a message and an exit status."""

import argparse
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from niwashi.clients.cli.commands import SUMMARIES
from niwashi.clients.cli.output import fault_lines, prepare_streams, warn
from niwashi.clients.cli.status import BAD_INPUT, BROKEN_PIPE, INTERRUPTED, SUCCESS, WRONG_CALL, CommandError
from niwashi.engine import DeckError, NiwashiError, RecordError, SnapshotError
from niwashi.engine.reading.words import unknown

_DESCRIPTION = "An AI opponent and referee for Takenoko and The Gardens."


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    prepare_streams()
    try:
        status = _run_reporting_errors(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except KeyboardInterrupt:
        warn("niwashi: interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return BROKEN_PIPE
    except OSError as error:
        warn(
            f"niwashi: {error.filename}: {error.strerror}" if error.filename else f"niwashi: {error.strerror or error}"
        )
        _flush_or_discard_output()
        return WRONG_CALL
    return status


def command_parser(name: str) -> argparse.ArgumentParser:
    """The parser of one command. What it parses has the command's `run`."""
    command = import_module(f"niwashi.clients.cli.commands.{name.replace('-', '_')}")
    parser = _Parser(f"niwashi {name}", command.__doc__)
    command.add_arguments(parser)
    parser.set_defaults(run=command.run)
    return parser


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str | None) -> None:
        # An abbreviation that works today would break when a flag is added.
        super().__init__(
            prog, description=description, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
        )

    def error(self, message: str) -> NoReturn:
        message = re.sub(r"(postgres\w*://).*", r"\1...", message)  # A misplaced URL may hold a password.
        raise CommandError(f'{message}\nSee "{self.prog} --help".', source=self.prog)


def _run_reporting_errors(words: list[str]) -> int:
    try:
        return _dispatch(words)
    except SystemExit as after_help:
        if not isinstance(after_help.code, int):
            raise
        return after_help.code
    except CommandError as error:
        warn(str(error))
        return error.status
    except NiwashiError as error:
        warn(f"niwashi: {error}")
        return BAD_INPUT if isinstance(error, RecordError | SnapshotError) else WRONG_CALL


def _dispatch(words: list[str]) -> int:
    match words:
        case []:
            warn(_overview())
            return WRONG_CALL
        case ["-h" | "--help", *_] | ["help"]:
            print(_overview())
            return SUCCESS
        case ["--version", *_]:
            from importlib.metadata import version

            print(f"niwashi {version('niwashi')}")
            return SUCCESS
        case ["help", name, *_]:
            return _run_command(name, ["--help"])
    return _run_command(words[0], words[1:])


def _run_command(name: str, words: list[str]) -> int:
    if name not in SUMMARIES:
        raise CommandError(f'{unknown("command", name, SUMMARIES)}\nSee "niwashi --help".')
    arguments = command_parser(name).parse_intermixed_args(words)
    try:
        status: int = arguments.run(arguments)
    except DeckError as error:
        file = getattr(arguments, "decks", None) or "the deck file"
        raise CommandError(fault_lines(str(file), error.faults), source=None) from error
    return status


def _overview() -> str:
    commands = "\n".join(f"  {name:<14}{summary}" for name, summary in SUMMARIES.items())
    return (
        f"usage: niwashi COMMAND [ARGUMENT ...]\n\n{_DESCRIPTION}\n\ncommands:\n{commands}\n\n"
        '"niwashi COMMAND --help" explains a command, and "niwashi --version" gives the version.'
    )


def _flush_or_discard_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        _discard_output()


def _discard_output() -> None:
    """Python flushes once more on its way out, and would report the failure a second time."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
