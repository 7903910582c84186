import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from niwashi.server.matches.storage.database import UnusableStorageError
from niwashi.server.matches.storage.sqlite import FILE_NAME, SqliteDatabase
from niwashi.server.matches.storage.sqlite_schema import SCHEMA_VERSION
from tests.server.matches.playing import query


def open_once(folder):
    with closing(SqliteDatabase(folder)) as database, database.writing():
        pass


def test_servers_that_start_at_once_can_all_open_a_new_file(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(open_once, [tmp_path] * 8))
    assert query(tmp_path, "PRAGMA user_version") == [(SCHEMA_VERSION,)]


def test_a_newer_schema_is_refused(tmp_path):
    query(tmp_path, f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    with pytest.raises(UnusableStorageError, match=f"version {SCHEMA_VERSION + 1} of the schema"):
        open_once(tmp_path)


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text("my notes " * 100)
    with pytest.raises(UnusableStorageError, match="not a database"):
        open_once(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "my notes " * 100


def test_a_file_is_refused_as_a_data_folder(tmp_path):
    (file := tmp_path / "notes").touch()
    with pytest.raises(UnusableStorageError, match="it is a file, not a folder"):
        open_once(file)


def test_a_folder_may_have_any_name(tmp_path):
    open_once(folder := tmp_path / "100% of ?games #1")
    assert query(folder, "PRAGMA user_version") == [(SCHEMA_VERSION,)]


def test_no_other_server_can_commit_beside_a_checkpoint_and_the_log_stays_short(tmp_path, monkeypatch):
    """That race is what damages a shared file before SQLite 3.51.3."""
    shut_out, connect = [], sqlite3.connect

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(connect(tmp_path / FILE_NAME, timeout=0)) as other:
                with pytest.raises(sqlite3.OperationalError, match="locked"):
                    other.execute("BEGIN IMMEDIATE")
                shut_out.append(statement)

    def connect_traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(try_to_write)
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect_traced)
    with closing(SqliteDatabase(tmp_path)) as database:
        for _ in range(650):
            with database.writing() as sql:
                assert sql("PRAGMA wal_autocheckpoint") == [(0,)]
                sql("UPDATE clock SET reading = reading + 1")
        assert len(shut_out) == 3
        assert (tmp_path / f"{FILE_NAME}-wal").stat().st_size < 300 * 4096
