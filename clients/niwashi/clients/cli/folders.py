"""Finding the records in files, folders and the arena's runs."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from niwashi.clients.cli.files import STANDARD_INPUT, read_file
from niwashi.clients.cli.output import warn
from niwashi.clients.cli.status import CommandError
from niwashi.engine import NiwashiError
from niwashi.engine.reading.text import MAX_TEXT_BYTES
from niwashi.engine.reading.words import counted, printable

_RUN_GAMES, _RUN_LOGS = "games.jsonl", "errors"
# Notepad adds ".txt" to a name that it doesn't know.
_RECORD_ENDINGS = (".game", ".game.txt")


class Source(NamedTuple):
    name: str
    record: str | bytes
    occasion: str | None = None
    """What sets a game of the arena apart from the others of its run."""
    decks: str | None = None
    """Its run's, if that has its own."""


def find_records(
    paths: Iterable[str], fail: Callable[[CommandError], None], also: str = ".game", limit: int = MAX_TEXT_BYTES
) -> Iterator[Source]:
    """One at a time, in the order given and then by name. Whatever can't be read goes to `fail`, and the rest go on.

    `also` is one more ending to look for in folders.
    """
    for path in paths:
        is_folder = path != STANDARD_INPUT and os.path.isdir(path)  # noqa: PTH112 - it never raises
        is_empty = True
        for file in _files_under(path, (*_RECORD_ENDINGS, also), fail) if is_folder else [path]:
            is_empty = False
            try:
                yield from (
                    _run_games(file, fail) if Path(file).name == _RUN_GAMES else [Source(file, read_file(file, limit))]
                )
            except CommandError as error:
                fail(error)
        if is_empty:
            fail(CommandError('this folder holds no file that ends in ".game", and no run of the arena', source=path))


def holds_many(path: str) -> bool:
    return os.path.isdir(path) or Path(path).name == _RUN_GAMES  # noqa: PTH112 - it never raises


def _files_under(top: str, endings: tuple[str, ...], fail: Callable[[CommandError], None]) -> Iterator[str]:
    def unreadable(error: OSError) -> None:
        fail(CommandError(f"can't be read: {error.strerror}", source=error.filename))

    for folder, subfolders, names in os.walk(top, onerror=unreadable):
        skipped = (_RUN_LOGS,) if _RUN_GAMES in names else ()
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(".") and name not in skipped)
        if is_run := _RUN_GAMES in names:
            yield str(Path(folder, _RUN_GAMES))
        names.sort()
        others = [name for name in subfolders if Path(folder, name).is_symlink()]
        for name in (name for name in names if not name.startswith(".")):
            # Not a pipe, which would wait for a writer.
            if name.lower().endswith(endings) and not (path := Path(folder, name)).is_fifo():
                yield str(path)
            else:
                others.append(name)
        if others and not is_run:
            some = printable(", ".join(others[:3])) + (", ..." if len(others) > 3 else "")
            warn(f'{printable(folder)}: passed over {counted(len(others), "name")} other than ".game" files: {some}')


def _run_games(file: str, fail: Callable[[CommandError], None]) -> Iterator[Source]:
    from niwashi.bench.storage.folder import stored_terms
    from niwashi.bench.storage.records import stored_games

    try:
        terms = stored_terms(Path(file).parent)
        for game in stored_games(Path(file)):
            if game.record is None:
                fail(CommandError("this game is damaged", source=f"{file}:{game.line}"))
            else:
                yield Source(f"{file}:{game.line}", game.record, game.occasion, terms.decks if terms else None)
    except OSError as error:
        raise CommandError(f"can't be read: {error.strerror}", source=file) from error
    except NiwashiError as error:
        raise CommandError(str(error)) from error
