import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from functools import partial

import pytest

from niwashi.clients import Code, ai_seat, client_seat, invited_seat
from niwashi.engine import Position
from niwashi.server.matches.commitment import verify_deal
from niwashi.server.matches.schema import SCHEMA_VERSION
from niwashi.server.matches.store import FILE_NAME, Store, StoreError
from tests.server.matches.playing import await_turn, connected, play_any, refused, start
from tests.server.running import eventually, running_server


def test_a_match_survives_a_kill_and_the_ai_carries_on_unasked(tmp_path):
    with running_server("--data-dir", tmp_path) as server, connected(server) as client:
        _, tokens = start(client, seats=[client_seat("Ada"), invited_seat()], initial_time=600)
        tokens[2] = client.join_match(tokens[2], name="Grace").seat_token
        moved = client.play_move(tokens[1], 7, "plots")
        seen = client.list_events(tokens[2]).events
        ai_match = client.create_match("takenoko", [ai_seat(9)] * 4).match
        server.process.kill()
    progress = partial(query, tmp_path, "SELECT sequence FROM matches WHERE id = ?", ai_match.id)
    when_killed = progress()

    with running_server("--data-dir", tmp_path) as server, connected(server) as client:
        eventually(lambda: progress() > when_killed)
        assert client.list_events(tokens[2]).events == seen
        retry = client.play_move(tokens[1], 7, "plots")
        assert (retry.was_played_before, retry.match.description) == (True, moved.match.description)
        assert [(seat.name, seat.is_clock_running) for seat in retry.match.seats] == [("Ada", True), ("Grace", False)]
        for move in (retry.match.description.legal_moves[0], "draw panda"):
            client.play_move(tokens[1], await_turn(client, tokens[1]).sequence, move)
        assert verify_deal(Position.from_record(client.resign(tokens[1]).reveal.record), moved.match.commitment) == 8


def test_a_server_with_other_settings_shares_a_data_folder_and_sigterm_dismisses_its_watchers(tmp_path):
    with (
        running_server("--data-dir", tmp_path) as first,
        running_server("--data-dir", tmp_path, "--match-retention", "1ms") as second,
        connected(first) as here,
        connected(second) as there,
    ):
        _, tokens = start(here, "gardens")
        updates = there.watch_match(tokens[2])
        sequence = next(updates).match.sequence
        play_any(here, tokens[1])
        assert next(update for update in updates if update.events).events[0].sequence == sequence + 1
        play_any(there, tokens[2])
        assert await_turn(here, tokens[1]).sequence == sequence + 2
        assert second.stop() == 0
        assert refused(list, updates).code == Code.UNAVAILABLE


def test_a_match_expires_when_nothing_has_happened_for_the_retention(tmp_path):
    with running_server("--data-dir", tmp_path, "--match-retention", "200ms") as server, connected(server) as client:
        match = client.create_match("takenoko", [client_seat()] * 2).match
        assert match.expire_time.ToMilliseconds() - match.create_time.ToMilliseconds() == 200
        eventually(lambda: not client.list_matches().matches)
        assert [query(tmp_path, f"SELECT * FROM {table}") for table in ("matches", "events", "secrets")] == [[]] * 3


def test_only_its_user_can_read_the_file_and_it_holds_no_token(client, server):
    _, secrets = start(client, seats=[client_seat(), invited_seat()])
    files = list(server.log_file.parent.glob(f"{FILE_NAME}*"))
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}
    assert not any(secret.encode() in file.read_bytes() for secret in secrets.values() for file in files)


def test_servers_that_start_at_once_can_all_open_a_new_file(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        for store in pool.map(Store, [tmp_path] * 8):
            store.close()
    assert query(tmp_path, "PRAGMA user_version") == [(SCHEMA_VERSION,)]


def test_a_newer_schema_is_refused(tmp_path):
    Store(tmp_path).close()
    query(tmp_path, f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
    with pytest.raises(StoreError, match=f"version {SCHEMA_VERSION + 1} of the schema"):
        Store(tmp_path)


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text("my notes " * 100)
    with pytest.raises(StoreError, match="not a database"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_text() == "my notes " * 100


def test_a_file_is_refused_as_a_data_folder(tmp_path):
    (file := tmp_path / "notes").touch()
    with pytest.raises(StoreError, match="it is a file, not a folder"):
        Store(file)


def test_a_call_that_the_storage_fails_is_unavailable_and_can_be_sent_again(tmp_path):
    with running_server("--data-dir", tmp_path) as server, connected(server) as client:
        _, tokens = start(client)
        query(tmp_path, "ALTER TABLE events RENAME TO elsewhere")
        error = refused(client.play_move, tokens[1], 6, "channel")
        assert (error.code, error.reason) == (Code.UNAVAILABLE, "STORAGE_FAILED")
        query(tmp_path, "ALTER TABLE elsewhere RENAME TO events")
        assert not client.play_move(tokens[1], 6, "channel").was_played_before
        query(tmp_path, "ALTER TABLE secrets RENAME TO elsewhere")
        assert refused(client.get_match, tokens[1]).reason == "STORAGE_FAILED"


def test_a_write_waits_for_another_programs_lock_and_reads_go_on(client, server):
    _, tokens = start(client)
    with closing(sqlite3.connect(server.log_file.parent / FILE_NAME)) as other, ThreadPoolExecutor(1) as pool:
        other.execute("BEGIN IMMEDIATE")
        moving = pool.submit(client.play_move, tokens[1], 6, "channel")
        assert not wait([moving], timeout=0.2).done
        assert client.get_match(tokens[1]).match.sequence == 6
        other.rollback()
        assert moving.result().match.sequence == 7


def test_without_a_usable_default_folder_the_server_still_referees(tmp_path):
    (home := tmp_path / "a file").touch()
    variables = {"NIWASHI_DATA_DIR": "", "XDG_DATA_HOME": str(home), "HOME": str(home)}
    with running_server(**variables) as server, connected(server) as client:
        assert client.list_games()
        assert "--data-dir" in refused(start, client).message
        assert refused(next, client.watch_match("seat_a")).reason == "NO_DATA_FOLDER"


def query(folder, statement, *parameters):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        return connection.execute(statement, parameters).fetchall()
