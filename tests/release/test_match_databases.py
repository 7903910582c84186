import pytest

from niwashi.engine import Position
from niwashi.server.matches.commitment import verify_deal
from niwashi.server.matches.storage import postgresql_schema, sqlite_schema
from tests.clients.cli.running import niwashi
from tests.release.match_databases import contents, restore, restore_postgresql
from tests.server.matches.playing import await_turn, connected, play_any, query
from tests.server.matches.stores import FolderStore
from tests.server.running import eventually

YEAR = 365 * 86400
every_sqlite_version = pytest.mark.parametrize("version", range(1, sqlite_schema.SCHEMA_VERSION + 1))


def check_matches_open_whole_and_go_on(store, sample):
    with store.server() as server, connected(server) as client:
        assert await_turn(client, sample["ai_to_move"]).description.to_move == 2
        assert {token: contents(client, token) for token in sample["opens"]} == sample["opens"]
        assert [match.HasField("expire_time") for match in client.list_matches().matches] == [False] * 5
        assert store.query("SELECT open_matches FROM owners") == [(4,)]
        assert client.join_match(sample["invitation"]).match.seats[0].is_clock_running
        eventually(lambda: store.query("SELECT count(deadline) FROM matches") == [(2,)])
        assert 500 < play_any(client, sample["timed"]).match.seats[0].time_left.seconds <= 610
        match = client.resign(sample["timed"])
        assert verify_deal(Position.from_record(match.reveal.record), match.commitment)


@every_sqlite_version
def test_stored_matches_open_whole_and_go_on_however_old_they_are(version, tmp_path):
    sample = restore(version, tmp_path)
    if version == 1:
        query(tmp_path, "UPDATE matches SET expire_time = expire_time - ?", YEAR)
    else:
        query(tmp_path, "UPDATE matches SET update_time = update_time - ?1, lease_time = lease_time + ?1", YEAR)
    check_matches_open_whole_and_go_on(FolderStore(tmp_path), sample)


@pytest.mark.ci
@every_sqlite_version
def test_stored_matches_go_on_after_a_copy_into_postgresql(version, tmp_path, postgresql):
    sample, store = restore(version, tmp_path), postgresql.new_store()
    assert niwashi("copy-matches", "--data-dir", tmp_path, *store.flags).status == 0
    assert query(tmp_path, "PRAGMA user_version") == [(version,)]
    check_matches_open_whole_and_go_on(store, sample)


@pytest.mark.ci
@pytest.mark.parametrize("version", range(1, postgresql_schema.SCHEMA_VERSION + 1))
def test_a_dump_of_postgresql_opens_whole(version, postgresql):
    store = postgresql.new_store()
    check_matches_open_whole_and_go_on(store, restore_postgresql(version, store))
