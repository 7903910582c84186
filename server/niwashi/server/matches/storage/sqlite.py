"""The database in a data folder. Servers on one machine may share it."""

import asyncio
import errno
import sqlite3
import threading
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import Any

from niwashi.server.matches.storage.database import (
    DamagedStorageError,
    NewerSchemaError,
    Sql,
    StorageError,
    UnusableStorageError,
)
from niwashi.server.matches.storage.sqlite_schema import MIGRATIONS, SCHEMA_VERSION

FILE_NAME = "matches.sqlite"
BUSY_SECONDS = 10
_BUSY_PAUSE = 0.01
_POLL_INTERVAL = 0.1
_WRITES_PER_CHECKPOINT = 200
_PASSING_FAULTS = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_PROTOCOL)
_PRAGMAS = """
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;  -- On macOS a plain sync stops at the drive's cache.
    PRAGMA foreign_keys = ON;
    PRAGMA wal_autocheckpoint = 0;  -- See `_checkpoint`.
    PRAGMA journal_size_limit = 16777216;  -- The log grows during a long backup, and by default never shrinks.
"""


class SqliteDatabase:
    """Reads have their own connection, so that they never wait for the disk to sync."""

    writers = 1

    def __init__(self, folder: Path, now: Callable[[], float] = time.time) -> None:
        self.path = folder / FILE_NAME
        self._now = now
        self._write_lock, self._read_lock = threading.Lock(), threading.Lock()
        self._connections = ExitStack()
        self._files: tuple[int, ...] | None = None
        self._was_open = False
        self._writes = count(1)

    @contextmanager
    def reading(self) -> Iterator[Sql]:
        with self._read_lock:
            self._check_files()
            yield partial(self._run, self._reader)

    @contextmanager
    def writing(self) -> Iterator[Sql]:
        with self._write_lock, self._explaining():
            if self._files is None:
                self._open()
            elif self._inodes() != self._files:
                self._disconnect()
            self._check_files()
            if next(self._writes) % _WRITES_PER_CHECKPOINT == 0:
                self._checkpoint()
            with self._transaction():
                yield partial(self._run, self._writer)
            self._check_files()

    async def changes(self) -> AsyncGenerator[None, None]:
        known = None
        while True:
            if known != (known := await asyncio.to_thread(self._data_version)):
                yield None
            await asyncio.sleep(_POLL_INTERVAL)

    def close(self) -> None:
        with self._write_lock:
            self._disconnect()

    def _data_version(self) -> list[Any]:
        """It changes when any other connection commits."""
        with self._write_lock:
            self._check_files()
            return self._run(self._writer, "PRAGMA data_version")

    def _disconnect(self) -> None:
        with self._read_lock:
            self._files = None
            self._connections.close()

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            yield

    def _checkpoint(self) -> None:
        """Before SQLite 3.51.3, a commit beside a checkpoint can damage the file. Our write lock rules that out."""
        with self._transaction(), closing(self._connect()) as connection:
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _open(self) -> None:
        """A file that has vanished is waited for. An empty one in its place would deny the matches that it held."""
        self._disconnect()
        if not self.path.exists():
            if self._was_open:
                raise StorageError(f"{self.path} has vanished; put it back, or restart the server to begin a new one")
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.path.touch(mode=0o600)  # It holds the seeds.
        self._writer = self._connections.enter_context(closing(self._connect()))
        self._use_write_ahead_log()
        self._migrate()
        self._reader = self._connections.enter_context(closing(self._connect()))
        self._files, self._was_open = self._inodes() or None, True

    def _connect(self) -> sqlite3.Connection:
        address = f"{self.path.absolute().as_uri()}?mode=rw"
        connection = sqlite3.connect(address, BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
        connection.text_factory = partial(bytes.decode, errors="replace")
        connection.create_function("unix_time", 0, self._now)
        connection.executescript(_PRAGMAS)
        return connection

    def _use_write_ahead_log(self) -> None:
        """When two servers make this switch at once, SQLite fails one of them without waiting."""
        give_up = time.monotonic() + BUSY_SECONDS
        while True:
            try:
                self._writer.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
            time.sleep(_BUSY_PAUSE)

    def _migrate(self) -> None:
        with self._transaction():
            version = self._writer.execute("PRAGMA user_version").fetchone()[0]
            if version > SCHEMA_VERSION:
                raise NewerSchemaError(self.path, version, SCHEMA_VERSION)
            for statement in chain(*MIGRATIONS[version:]):
                self._writer.execute(statement)
            # Always written, so that a full disk shows at once.
            self._writer.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")

    def _inodes(self) -> tuple[int, ...]:
        with suppress(OSError):
            return tuple(Path(f"{self.path}{suffix}").stat().st_ino for suffix in ("", "-wal", "-shm"))
        return ()

    def _check_files(self) -> None:
        """Writes to a file that was deleted still succeed, and are lost."""
        if self._inodes() != self._files:
            raise StorageError(f"{self.path} has been deleted or replaced, or isn't open yet")

    def _run(self, connection: sqlite3.Connection, statement: str, *parameters: object) -> list[Any]:
        with self._explaining():
            # A transaction has the whole file, so no row needs a lock.
            return connection.execute(statement.partition(" FOR UPDATE")[0], parameters).fetchall()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except FileExistsError:
            message = f"can't keep matches in {self.path.parent}: it is a file, not a folder"
            raise UnusableStorageError(message) from None
        except (OSError, sqlite3.Error) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF  # The low byte is the primary code.
            is_passing = code in _PASSING_FAULTS or getattr(error, "errno", 0) in (errno.ENOSPC, errno.EDQUOT)
            lasting = DamagedStorageError if code == sqlite3.SQLITE_CORRUPT else UnusableStorageError
            message = f"can't keep matches in {self.path}: {getattr(error, 'strerror', error)}"
            raise (StorageError if is_passing else lasting)(message) from None
