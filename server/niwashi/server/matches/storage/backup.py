"""A consistent copy of a data folder, which may be in use."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import NamedTemporaryFile

from niwashi.server.matches.storage.database import StorageError
from niwashi.server.matches.storage.sqlite import BUSY_SECONDS, FILE_NAME


def back_up(folder: Path, destination: Path) -> int:
    """Makes `destination` a data folder, whole or not at all, and counts its matches. `folder` is only read."""
    source, target = folder / FILE_NAME, destination / FILE_NAME
    if not source.is_file():
        raise StorageError(f"there is no {source}; give the server's data folder as --data-dir")
    if any(destination.glob(f"{FILE_NAME}*")):
        raise StorageError(f"{destination} holds a {FILE_NAME} already; choose another folder")
    destination.mkdir(mode=0o700, parents=True, exist_ok=True)
    # A temporary file is for its owner alone, as the seeds in it must be.
    with NamedTemporaryFile(dir=destination, prefix="unfinished-", delete=False) as draft:
        try:
            with closing(_reading(source)) as original:
                # The backup API would start again at each write of the server's.
                original.execute("VACUUM INTO ?", [str(Path(draft.name).absolute())])
            with closing(_reading(Path(draft.name))) as copy:
                count: int = copy.execute("SELECT count(*) FROM matches").fetchone()[0]
            os.fsync(draft.fileno())
            Path(draft.name).rename(target)
        except sqlite3.Error as error:
            raise StorageError(f"can't copy {source} to {destination}: {error}") from None
        finally:
            Path(draft.name).unlink(missing_ok=True)
    return count


def _reading(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", BUSY_SECONDS, uri=True)
