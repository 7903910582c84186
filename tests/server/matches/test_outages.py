"""A real server, whose data folder fails."""

import resource
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from niwashi.clients import Code
from niwashi.server.matches.storage.sqlite import FILE_NAME
from niwashi.server.matches.storage.sqlite_schema import SCHEMA_VERSION
from tests.clients.cli.running import NIWASHI
from tests.server.matches.playing import connected, is_hosting, query, refused, start
from tests.server.running import PATIENCE, eventually, running_server, server_environment


def default_folder_in(home):
    variables = {"NIWASHI_DATA_DIR": "", "XDG_DATA_HOME": str(home), "HOME": str(home)}
    return home / ("Library/Application Support/niwashi" if sys.platform == "darwin" else "niwashi"), variables


@contextmanager
def locked(folder):
    with closing(sqlite3.connect(folder / FILE_NAME, PATIENCE)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def test_a_lock_that_outlasts_the_move_limit_shows_in_the_health_and_forfeits_nobody(tmp_path):
    with running_server("--data-dir", tmp_path) as server, connected(server) as client, ThreadPoolExecutor() as pool:
        _, tokens = start(client, move_limit=2.5)
        with locked(tmp_path):
            moving = pool.submit(client.play_move, tokens[1], 6, "channel")
            eventually(lambda: not is_hosting(server))
        assert not moving.result().match.is_over
        eventually(lambda: is_hosting(server))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets one process limit another's files")
def test_a_full_disk_shows_in_the_health_and_forfeits_nobody(tmp_path):
    with running_server("--data-dir", tmp_path) as server, connected(server) as client:
        _, tokens = start(client, move_limit=2)
        limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        assert refused(client.play_move, tokens[1], 6, "channel").reason == "STORAGE_FAILED"
        eventually(lambda: not is_hosting(server))
        time.sleep(2)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)
        eventually(lambda: is_hosting(server))
        assert not client.play_move(tokens[1], 6, "channel").match.is_over


def test_hosting_begins_when_a_lock_that_was_there_at_the_start_clears(tmp_path):
    query(tmp_path, "PRAGMA journal_mode = WAL")
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        with running_server("--data-dir", tmp_path) as server, connected(server) as client:
            assert not is_hosting(server)
            other.rollback()
            eventually(lambda: is_hosting(server))
            start(client)


def test_without_a_usable_default_folder_the_server_referees_and_hosts_once_it_has_one(tmp_path):
    (home := tmp_path / "a file").touch()
    with running_server(**default_folder_in(home)[1]) as server, connected(server) as client:
        assert client.list_games()
        assert not is_hosting(server)
        assert "--data-dir" in refused(start, client).message
        assert refused(next, client.watch_match("seat_a")).reason == "NO_DATA_FOLDER"
        home.unlink()
        eventually(lambda: is_hosting(server))
        start(client)


def test_a_newer_schema_in_the_default_folder_stops_the_start(tmp_path):
    folder, variables = default_folder_in(tmp_path)
    folder.mkdir(parents=True)
    query(folder, f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    environment = server_environment(folder, **variables)
    result = subprocess.run([*NIWASHI, "serve", "--port", "0"], env=environment, capture_output=True, timeout=PATIENCE)
    assert (result.returncode, b"upgrade it" in result.stderr) == (2, True)


def test_no_move_is_acknowledged_into_a_deleted_folder_and_play_goes_on_from_its_backup(tmp_path):
    folder, backup = tmp_path / "data", tmp_path / "backup"
    backup.mkdir()
    with running_server("--data-dir", folder) as server, connected(server) as client:
        _, tokens = start(client)
        query(folder, "VACUUM INTO ?", str(backup / FILE_NAME))
        client.play_move(tokens[1], 6, "channel")
        shutil.rmtree(folder)
        assert refused(client.play_move, tokens[1], 7, "draw panda").code == Code.UNAVAILABLE
        eventually(lambda: not is_hosting(server))
        backup.rename(folder)
        eventually(lambda: is_hosting(server))
        assert not client.play_move(tokens[1], 6, "channel").was_played_before
