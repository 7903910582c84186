"""A PostgreSQL database, which servers on any number of machines may share."""

from collections import deque
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from psycopg import AsyncConnection, Connection, Error, IsolationLevel, errors
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from niwashi.server.matches.storage.database import (
    Change,
    DamagedStorageError,
    NewerSchemaError,
    Sql,
    StorageError,
    UnusableStorageError,
)
from niwashi.server.matches.storage.postgresql_schema import CHANNEL, MIGRATIONS, SCHEMA, SCHEMA_VERSION

# A database that has gone silent is noticed within five seconds. The URL may say otherwise.
_CONNECTION_DEFAULTS = {
    "application_name": "niwashi",
    "target_session_attrs": "read-write",
    "connect_timeout": 3,
    "tcp_user_timeout": 5000,
    "keepalives_idle": 2,
    "keepalives_interval": 1,
    "keepalives_count": 3,
}
_SESSION = f"""
    SET search_path = {SCHEMA};
    SET statement_timeout = '10s';
    SET idle_in_transaction_session_timeout = '3s';  -- This frees the locks of a server that froze or was cut off.
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
"""
_MIGRATION_LOCK = int.from_bytes(b"niwashi")
_PLACE = "the PostgreSQL database"


class PostgresqlDatabase:
    """It opens as many connections as threads use at once, and one to listen."""

    writers = 4

    def __init__(self, url: str) -> None:
        try:
            given: dict[str, Any] = _CONNECTION_DEFAULTS | conninfo_to_dict(url) | {"client_encoding": "UTF8"}
        except (Error, UnicodeError):
            # The parser's own message quotes the URL.
            raise UnusableStorageError("the database's URL has an unknown parameter, or a % that isn't %25") from None
        self._address = make_conninfo(**given)
        # Not psycopg_pool, which makes callers wait during an outage, hides its cause, and backs off for minutes.
        self._idle: deque[Connection] = deque()
        self._was_open = False

    @contextmanager
    def reading(self) -> Iterator[Sql]:
        with self.connection() as connection:
            yield partial(_run, connection)

    @contextmanager
    def writing(self) -> Iterator[Sql]:
        with self.connection() as connection, connection.transaction():
            yield partial(_run, connection)

    @contextmanager
    def connection(self) -> Iterator[Connection]:
        """After a failure every connection is made anew, since a restart or a failover has spoilt the idle ones too."""
        with _explaining():
            try:
                connection = self._idle.popleft()
            except IndexError:
                connection = self._connect()
        try:
            with _explaining():
                yield connection
        except StorageError:
            connection.close()
            self.close()
            raise
        finally:
            if not connection.closed:
                self._idle.append(connection)

    async def changes(self) -> AsyncGenerator[Change | None, None]:
        with _explaining():
            async with await AsyncConnection.connect(self._address, autocommit=True) as connection:
                # A listener whose machine has died would hold back the queue of notifications.
                await connection.execute(f"SET tcp_user_timeout = '10s'; LISTEN {CHANNEL}")
                yield None
                async for notification in connection.notifies():
                    match_id, _, sequence = notification.payload.partition(" ")
                    yield Change(match_id, int(sequence) if sequence.isdecimal() else None)

    def close(self) -> None:
        with suppress(IndexError):
            while True:
                self._idle.pop().close()

    def _connect(self) -> Connection:
        connection = Connection.connect(self._address, autocommit=True)
        try:
            connection.isolation_level = IsolationLevel.READ_COMMITTED
            connection.execute(_SESSION)
            with connection.transaction():
                self._migrate(connection)
        except BaseException:
            connection.close()
            raise
        self._was_open = True
        return connection

    def _migrate(self, connection: Connection) -> None:
        """Tables that have vanished are waited for. Empty ones would deny their matches, and obstruct a restore."""
        sql = partial(_run, connection)
        sql("SET LOCAL statement_timeout = 0")
        sql("SELECT pg_advisory_xact_lock(?)", _MIGRATION_LOCK)
        has_tables = sql("SELECT 1 FROM pg_tables WHERE schemaname = ? AND tablename = 'schema_version'", SCHEMA)
        version = sql("SELECT coalesce(max(version), 0) FROM schema_version")[0][0] if has_tables else 0
        if version > SCHEMA_VERSION:
            raise NewerSchemaError(_PLACE, version, SCHEMA_VERSION)
        if version == SCHEMA_VERSION:
            return
        if self._was_open:
            raise StorageError(f"the tables of {_PLACE} have vanished; restore them, or restart the server")
        if (encoding := connection.info.parameter_status("server_encoding")) not in ("UTF8", "SQL_ASCII"):
            raise UnusableStorageError(f"{_PLACE} has the encoding {encoding}; create it with UTF8")
        if not sql("SELECT 1 FROM pg_namespace WHERE nspname = ?", SCHEMA):
            sql(f"CREATE SCHEMA {SCHEMA}")
        for migration in MIGRATIONS[version:]:
            connection.execute(migration)
        sql("UPDATE schema_version SET version = ?", SCHEMA_VERSION)


def _run(connection: Connection, statement: str, *parameters: object) -> list[Any]:
    with _explaining():
        cursor = connection.execute(statement.replace("?", "%s"), parameters)
        return cursor.fetchall() if cursor.rownumber is not None else []


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except Error as error:
        # Only the primary message, since the detail may quote a row with its seed.
        cause = " ".join((error.diag.message_primary or str(error)).split())
        message = f"can't keep matches in {_PLACE}: {cause}"
        if isinstance(error, errors.DataCorrupted):
            raise DamagedStorageError(message) from None
        is_lasting = isinstance(error, errors.InsufficientPrivilege | errors.DuplicateTable)
        raise (UnusableStorageError if is_lasting else StorageError)(message) from None
