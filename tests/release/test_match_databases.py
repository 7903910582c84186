import pytest

from niwashi.engine import Position
from niwashi.server.matches.commitment import verify_deal
from niwashi.server.matches.schema import SCHEMA_VERSION
from tests.release.match_databases import contents, restore
from tests.server.matches.playing import await_turn, connected, play_any, query
from tests.server.running import eventually, running_server

YEAR = 365 * 86400


@pytest.mark.parametrize("version", range(1, SCHEMA_VERSION + 1))
def test_stored_matches_open_whole_and_go_on_however_old_they_are(version, tmp_path):
    sample = restore(version, tmp_path)
    if version == 1:
        query(tmp_path, "UPDATE matches SET expire_time = expire_time - ?", YEAR)
    else:
        query(tmp_path, "UPDATE matches SET update_time = update_time - ?1, lease_time = lease_time + ?1", YEAR)
    with running_server("--data-dir", tmp_path) as server, connected(server) as client:
        assert await_turn(client, sample["ai_to_move"]).description.to_move == 2
        assert {token: contents(client, token) for token in sample["opens"]} == sample["opens"]
        assert [match.HasField("expire_time") for match in client.list_matches().matches] == [False] * 5
        assert client.join_match(sample["invitation"]).match.seats[0].is_clock_running
        eventually(lambda: query(tmp_path, "SELECT count(deadline) FROM matches") == [(2,)])
        assert 500 < play_any(client, sample["timed"]).match.seats[0].time_left.seconds <= 610
        match = client.resign(sample["timed"])
        assert verify_deal(Position.from_record(match.reveal.record), match.commitment)
