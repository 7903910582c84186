import json
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from functools import partial
from urllib.request import Request, urlopen

import pytest

from niwashi.clients import Code, ai_seat, client_seat, invited_seat
from niwashi.engine import Position
from niwashi.server.matches.commitment import verify_deal
from niwashi.server.matches.storage.clock import LONGEST_GAP
from niwashi.server.matches.storage.sqlite import FILE_NAME
from tests.clients.web.test_play_command import playing
from tests.server.matches.playing import await_turn, connected, play_any, refused, start, watch_until
from tests.server.matches.stores import sqlite_only
from tests.server.running import PATIENCE, eventually, running_server

TIMED = {"initial_time": 600}
DAMAGE = (
    "UPDATE matches SET terms = '!' || terms WHERE id = ?",
    "UPDATE matches SET seed = substr(seed, 2) WHERE id = ?",
    "UPDATE events SET detail = 'card nonsense' WHERE match_id = ?",
    "DELETE FROM events WHERE sequence = 6 AND match_id = ?",
)
WRONG_TYPES = (
    "UPDATE matches SET terms = CAST(x'ff' AS TEXT) WHERE id = ?",
    "UPDATE events SET time = 'noon' WHERE match_id = ?",
)


def test_a_match_survives_a_kill_and_the_ai_carries_on_unasked(store):
    with store.server() as server, connected(server) as client:
        _, tokens = start(client, seats=[client_seat("Ada"), invited_seat()], initial_time=600)
        tokens[2] = client.join_match(tokens[2], name="Grace").seat_token
        moved = client.play_move(tokens[1], 7, "plots")
        seen = client.list_events(tokens[2]).events
        ai_match = client.create_match("takenoko", [ai_seat(9)] * 4).match
        server.process.kill()
    progress = partial(store.query, "SELECT sequence FROM matches WHERE id = ?", ai_match.id)
    when_killed = progress()

    with store.server() as server, connected(server) as client:
        eventually(lambda: progress() > when_killed)
        assert client.list_events(tokens[2]).events == seen
        retry = client.play_move(tokens[1], 7, "plots")
        assert (retry.was_played_before, retry.match.description) == (True, moved.match.description)
        assert [(seat.name, seat.is_clock_running) for seat in retry.match.seats] == [("Ada", True), ("Grace", False)]
        for move in (retry.match.description.legal_moves[0], "draw panda"):
            client.play_move(tokens[1], await_turn(client, tokens[1]).sequence, move)
        assert verify_deal(Position.from_record(client.resign(tokens[1]).reveal.record), moved.match.commitment) == 8


def test_a_server_with_other_settings_shares_a_data_folder_and_sigterm_dismisses_its_watchers(store):
    with (
        store.server("--match-retention", "1d") as first,
        store.server("--match-retention", "1ms") as second,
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


def test_a_match_expires_when_nothing_has_happened_for_the_retention(store):
    with store.server("--match-retention", "200ms") as server, connected(server) as client:
        match = client.create_match("takenoko", [client_seat()] * 2).match
        assert match.expire_time.ToMilliseconds() - match.create_time.ToMilliseconds() == pytest.approx(200, abs=1)
        eventually(lambda: not client.list_matches().matches)
        assert [store.query(f"SELECT * FROM {table}") for table in ("matches", "events", "secrets")] == [[]] * 3
        deletion = eventually(lambda: [entry for entry in server.logs() if entry["event"] == "match deleted"])[0]
        assert (deletion["match"], deletion["cause"]) == (match.id, "retention")


def test_no_match_expires_unless_the_operator_asks_and_never_one_whose_clock_runs(store):
    with store.server() as server, connected(server) as client:
        idle, timed = (client.create_match("gardens", [client_seat()], **terms).match for terms in ({}, TIMED))
        assert not idle.HasField("expire_time")
    with store.server("--match-retention", "1ms") as server, connected(server) as client:
        eventually(lambda: len(client.list_matches().matches) < 2)
        assert [match.id for match in client.list_matches().matches] == [timed.id]


def test_the_retention_of_a_server_spares_the_games_of_play_in_the_same_folder(tmp_path):
    request = json.dumps({"game": "gardens", "seats": [{"kind": "SEAT_KIND_CLIENT"}]}).encode()
    with playing(tmp_path, "--no-browser") as (_, address):
        call = Request(f"{address}niwashi.v1.MatchService/CreateMatch", request, {"content-type": "application/json"})
        with urlopen(call, timeout=PATIENCE) as reply:
            own = json.load(reply)["match"]
    assert "expireTime" not in own
    with running_server("--data-dir", tmp_path, "--match-retention", "1ms") as server, connected(server) as client:
        start(client)
        eventually(lambda: [match.id for match in client.list_matches().matches] == [own["id"]])


def test_a_second_server_shows_the_clock_where_the_first_has_it(store):
    def time_left(client):
        return client.get_match(tokens[1]).match.seats[0].time_left.ToMilliseconds() / 1000

    with store.server() as first, connected(first) as here:
        _, tokens = start(here, **TIMED)
        eventually(lambda: time_left(here) < 598.5)
        with store.server() as second, connected(second) as there:
            assert time_left(here) + LONGEST_GAP >= time_left(there)


def test_an_unreadable_match_is_set_aside_and_reported_and_the_others_go_on(store, store_kind):
    damage = DAMAGE + WRONG_TYPES if store_kind == "sqlite" else DAMAGE
    with store.server() as server, connected(server) as client:
        *damaged, (whole, tokens) = (start(client, **TIMED) for _ in range(len(damage) + 1))
    for statement, (match_id, _) in zip(damage, damaged, strict=True):
        store.query(statement, match_id)
    store.query("UPDATE matches SET clock_start = clock_start - 700, deadline = deadline - 700")

    with store.server() as server, connected(server) as client:
        assert watch_until(client, tokens[1], lambda match: match.is_over).description.winners == [2]
        listed = client.list_matches()
        assert [match.id for match in listed.matches] == [whole]
        assert listed.unreadable_match_ids == [match_id for match_id, _ in reversed(damaged)]
        assert refused(client.get_match, damaged[0][1][1]).code == Code.DATA_LOSS
        eventually(lambda: sum(entry["event"] == "match set aside" for entry in server.logs()) == len(damage))
        client.delete_match(damaged[1][0])
        eventually(lambda: not store.query("SELECT 1 FROM matches WHERE deadline IS NOT NULL"))
        store.query("UPDATE matches SET terms = substr(terms, 2) WHERE id = ?", damaged[0][0])
        assert client.play_move(damaged[0][1][1], 6, "channel").match.sequence == 7


@sqlite_only
def test_only_its_user_can_read_the_file_and_it_holds_no_token(client, server):
    _, secrets = start(client, seats=[client_seat(), invited_seat()])
    files = list(server.log_file.parent.glob(f"{FILE_NAME}*"))
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}
    assert not any(secret.encode() in file.read_bytes() for secret in secrets.values() for file in files)


def test_a_call_that_the_storage_fails_is_unavailable_and_can_be_sent_again(store):
    with store.server() as server, connected(server) as client:
        _, tokens = start(client)
        store.query("ALTER TABLE events RENAME TO elsewhere")
        error = refused(client.play_move, tokens[1], 6, "channel")
        assert (error.code, error.reason) == (Code.UNAVAILABLE, "STORAGE_FAILED")
        store.query("ALTER TABLE elsewhere RENAME TO events")
        assert not client.play_move(tokens[1], 6, "channel").was_played_before
        store.query("ALTER TABLE secrets RENAME TO elsewhere")
        assert refused(client.get_match, tokens[1]).reason == "STORAGE_FAILED"


def test_an_id_that_no_database_could_hold_is_just_unknown(client):
    assert refused(client.get_match, match_id="a\0b").reason == "MATCH_NOT_FOUND"
    assert refused(client.delete_match, "a\0b").reason == "MATCH_NOT_FOUND"


@sqlite_only
def test_a_write_waits_for_another_programs_lock_and_reads_go_on(client, server):
    _, tokens = start(client)
    with closing(sqlite3.connect(server.log_file.parent / FILE_NAME)) as other, ThreadPoolExecutor(1) as pool:
        other.execute("BEGIN IMMEDIATE")
        moving = pool.submit(client.play_move, tokens[1], 6, "channel")
        assert not wait([moving], timeout=0.2).done
        assert client.get_match(tokens[1]).match.sequence == 6
        other.rollback()
        assert moving.result().match.sequence == 7
