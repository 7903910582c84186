"""Reading the files that a command is given."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from niwashi.clients.cli.output import fault_lines
from niwashi.clients.cli.status import BAD_INPUT, WRONG_CALL, CommandError
from niwashi.engine import DeckError, RecordError
from niwashi.engine.reading.text import MAX_TEXT_BYTES, read_text

STANDARD_INPUT = "-"


def read_file(file: str, limit: int = MAX_TEXT_BYTES) -> bytes:
    """A file, or standard input for `-`. It stops one byte past the limit, so that a reader can refuse it."""
    if file == STANDARD_INPUT:
        if sys.stdin is None:
            raise CommandError("standard input is closed")
        return sys.stdin.buffer.read(limit + 1)
    try:
        with Path(file).open("rb") as stream:
            return stream.read(limit + 1)
    except OSError as error:
        raise CommandError(f"can't be read: {error.strerror}", source=file) from error


@contextmanager
def blaming_file(file: str, status: int = BAD_INPUT) -> Iterator[None]:
    """Report a faulty line as one of this file."""
    try:
        yield
    except DeckError:
        raise
    except RecordError as error:
        raise CommandError(fault_lines(file, error.faults), status, source=None) from error


def read_decks(file: str | None) -> str | None:
    """The text of the `--decks` file. The frame blames any later DeckError on that file."""
    if file is None:
        return None
    with blaming_file(file, WRONG_CALL):
        return read_text(read_file(file), "deck file")
