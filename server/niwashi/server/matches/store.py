"""Matches in SQLite. A transaction is on disk when it ends, and servers on one machine may share the file."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from niwashi.engine import NiwashiError
from niwashi.server.matches.match import Charter, Match
from niwashi.server.matches.schema import MIGRATIONS, SCHEMA_VERSION
from niwashi.server.matches.terms import Event, Terms

FILE_NAME = "matches.sqlite"
_BUSY_SECONDS = 10
_BUSY_PAUSE = 0.01
_PRAGMAS = """
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;  -- On macOS a plain sync stops at the drive's cache.
    PRAGMA foreign_keys = ON;
    PRAGMA journal_size_limit = 16777216;  -- The log grows during a long backup, and by default never shrinks.
"""


class StoreError(NiwashiError):
    """A data folder that can't hold matches."""


class Grant(NamedTuple):
    """What a seat token or an invitation opens."""

    match_id: str
    seat: int
    is_invitation: bool = False


class Store:
    """Any thread may call it. Reads have their own connection, so that they never wait for the disk to sync."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._write_lock, self._read_lock = threading.Lock(), threading.Lock()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)  # It holds the seeds.
            self._writer = self._connect()
            self._use_write_ahead_log()
            self._migrate()
            self._reader = self._connect()
        except FileExistsError:
            raise StoreError(f"can't keep matches in {folder}: it is a file, not a folder") from None
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"can't keep matches in {self.path}: {getattr(error, 'strerror', error)}") from None

    def close(self) -> None:
        with self._write_lock, self._read_lock:
            self._reader.close()
            self._writer.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Shuts out every other writer. The methods that write need it, and reads inside it see what came before it."""
        with self._write_lock, self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            yield

    def add_match(self, charter: Charter) -> None:
        self._writer.execute(
            "INSERT INTO matches (id, owner, terms, seed, commitment, create_time, retention)"
            " VALUES (:id, :owner, :terms, :seed, :commitment, :create_time, :retention)",
            asdict(charter) | {"terms": charter.terms.to_json()},
        )

    def add_events(self, match: Match, stored: int) -> None:
        """Write the match's events, but for the first `stored`."""
        rows = [(match.id, number, *event) for number, event in enumerate(match.events[stored:], stored + 1)]
        self._writer.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        self._writer.execute(
            "UPDATE matches SET sequence = ?, is_over = ?, expire_time = ? WHERE id = ?",
            (match.sequence, match.is_over, match.expire_time, match.id),
        )

    def add_grant(self, secret_hash: bytes, grant: Grant) -> None:
        self._writer.execute("INSERT INTO secrets VALUES (?, ?, ?, ?)", (secret_hash, *grant))

    def set_due_time(self, match_id: str, due_time: float | None) -> None:
        self._writer.execute("UPDATE matches SET due_time = ? WHERE id = ?", (due_time, match_id))

    def delete(self, match_ids: Sequence[str]) -> None:
        self._writer.executemany("DELETE FROM matches WHERE id = ?", [(match_id,) for match_id in match_ids])

    def grant(self, secret_hash: bytes) -> Grant | None:
        rows = self._read("SELECT match_id, seat, is_invitation FROM secrets WHERE hash = ?", secret_hash)
        return Grant(*rows[0]) if rows else None

    def sequence(self, match_id: str) -> int | None:
        """None if there is no such match."""
        rows = self._read("SELECT sequence FROM matches WHERE id = ?", match_id)
        return rows[0][0] if rows else None

    def charter(self, match_id: str) -> Charter | None:
        query = "SELECT owner, terms, seed, commitment, create_time, retention FROM matches WHERE id = ?"
        if not (rows := self._read(query, match_id)):
            return None
        owner, terms, *rest = rows[0]
        return Charter(match_id, owner, Terms.from_json(terms), *rest)

    def events(self, match_id: str, after: int) -> list[Event]:
        query = (
            "SELECT kind, seat, detail, time, thought FROM events WHERE match_id = ? AND sequence > ? ORDER BY sequence"
        )
        return [Event(*row) for row in self._read(query, match_id, after)]

    def owned_by(self, owner: str, is_over: bool | None, before: int | None, limit: int) -> list[tuple[int, str]]:
        """The numbers and ids of an owner's matches, the newest first."""
        query = (
            "SELECT number, id FROM matches WHERE owner = ?1 AND (?2 IS NULL OR is_over = ?2)"
            " AND (?3 IS NULL OR number < ?3) ORDER BY number DESC LIMIT ?4"
        )
        return self._read(query, owner, is_over, before, limit)

    def count_open(self, owner: str) -> int:
        return int(self._read("SELECT count(*) FROM matches WHERE owner = ? AND is_over = 0", owner)[0][0])

    def due(self, now: float, limit: int) -> list[str]:
        """The matches that need the server to look at them, the longest overdue first."""
        query = "SELECT id FROM matches WHERE due_time <= ? ORDER BY due_time LIMIT ?"
        return [match_id for (match_id,) in self._read(query, now, limit)]

    def expired(self, now: float, limit: int) -> list[str]:
        query = "SELECT id FROM matches WHERE expire_time <= ? LIMIT ?"
        return [match_id for (match_id,) in self._read(query, now, limit)]

    def outside_version(self) -> int:
        """A number that changes whenever another server writes to the file."""
        with self._write_lock:
            return int(self._writer.execute("PRAGMA data_version").fetchone()[0])

    def _read(self, query: str, *parameters: object) -> list[Any]:
        with self._read_lock:
            return self._reader.execute(query, parameters).fetchall()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        connection.executescript(_PRAGMAS)
        return connection

    def _use_write_ahead_log(self) -> None:
        """When two servers make this switch at once, SQLite fails one of them without waiting."""
        give_up = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                self._writer.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                    raise
            time.sleep(_BUSY_PAUSE)

    def _migrate(self) -> None:
        with self.transaction():
            version = self._writer.execute("PRAGMA user_version").fetchone()[0]
            if version > SCHEMA_VERSION:
                raise StoreError(
                    f"{self.path} has version {version} of the schema, and this niwashi reads up to version "
                    f"{SCHEMA_VERSION}; upgrade it, or choose another data folder"
                )
            for number, statements in enumerate(MIGRATIONS[version:], version + 1):
                for statement in statements:
                    self._writer.execute(statement)
                self._writer.execute(f"PRAGMA user_version = {number}")
