"""Copying a data folder's matches into PostgreSQL, row for row, so that tokens and commitments stay valid."""

from collections import defaultdict
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from psycopg import Connection, DataError, IntegrityError

from niwashi.server.matches.storage.backup import back_up
from niwashi.server.matches.storage.clock import ServiceClock
from niwashi.server.matches.storage.database import Sql
from niwashi.server.matches.storage.postgresql import PostgresqlDatabase
from niwashi.server.matches.storage.sqlite import SqliteDatabase

Outcome = Literal["copied", "present", "behind", "damaged"]
"""`behind` is a match that was copied before, and has since gone further in the folder."""

_BATCH = 50
_KEPT = "id, sequence, owner, terms, seed, commitment, create_time, retention, is_over, update_time"
# Each database has a clock of its own, so its readings shift. A lease ends, since its server doesn't come along.
_READ = f"SELECT {_KEPT}, lease_time * 0, clock_start + ?1, deadline + ?1 FROM matches WHERE number = ?2"
_WRITE = f"INSERT INTO matches ({_KEPT}, lease_time, clock_start, deadline) VALUES ({', '.join(['%s'] * 13)})"


def copy_matches(folder: Path, target: PostgresqlDatabase) -> dict[Outcome, list[str]]:
    """The matches' ids by outcome. It changes nothing in the folder and no match that is there, so it can be rerun."""
    outcomes: dict[Outcome, list[str]] = defaultdict(list)
    with target.connection(), TemporaryDirectory() as scratch:
        back_up(folder, Path(scratch))
        with closing(SqliteDatabase(Path(scratch))) as source, source.writing() as read:
            numbers = [number for (number,) in read("SELECT number FROM matches ORDER BY number")]
            stopped_at = read("SELECT reading FROM clock")[0][0]
            for start in range(0, len(numbers), _BATCH):
                with target.connection() as connection, connection.transaction():
                    now, *clock = connection.execute("SELECT unix_time(), * FROM clock").fetchall()[0]
                    shift = ServiceClock(*clock).read(now) - stopped_at
                    for number in numbers[start : start + _BATCH]:
                        row = read(_READ, shift, number)[0]
                        outcomes[_copy_match(row, read, connection)].append(row[0])
    return outcomes


def _copy_match(row: tuple[Any, ...], read: Sql, connection: Connection) -> Outcome:
    match_id, sequence = row[:2]
    try:
        with connection.transaction():
            for (stored,) in connection.execute("SELECT sequence FROM matches WHERE id = %s", [match_id]):
                return "behind" if stored < sequence else "present"
            connection.execute(_WRITE, row)
            for table in ("events", "secrets"):
                with connection.cursor().copy(f"COPY {table} FROM STDIN") as copy:
                    for each in read(f"SELECT * FROM {table} WHERE match_id = ?", match_id):
                        copy.write_row(each)
    except (DataError, IntegrityError):
        return "damaged"
    return "copied"
