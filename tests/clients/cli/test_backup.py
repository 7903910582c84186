import stat

import pytest

from niwashi.clients import ai_seat
from tests.clients.cli.running import niwashi
from tests.server.matches.playing import connected, query, start
from tests.server.running import running_server


def test_a_busy_server_is_backed_up_privately_and_play_goes_on_from_the_copy(tmp_path):
    folder, copy = tmp_path / "data", tmp_path / "backups" / "100% ?#"
    with running_server("--data-dir", folder) as server, connected(server) as client:
        _, tokens = start(client)
        start(client, seats=[ai_seat(1)] * 4)
        assert "Backed up 2 matches" in niwashi("backup", copy, "--data-dir", folder).stdout
    assert [stat.S_IMODE(file.stat().st_mode) for file in copy.iterdir()] == [0o600]
    assert query(copy, "SELECT sum(sequence) = (SELECT count(*) FROM events) FROM matches") == [(1,)]
    again = niwashi("backup", copy, "--data-dir", folder)
    assert (again.status, "already" in again.stderr) == (2, True)
    with running_server("--data-dir", copy) as server, connected(server) as client:
        assert client.play_move(tokens[1], 6, "channel").match.sequence == 7


@pytest.mark.parametrize(("content", "cause"), [(None, "there is no"), ("my notes " * 100, "not a database")])
def test_a_backup_that_fails_says_why_and_leaves_no_file(tmp_path, content, cause):
    if content:
        (tmp_path / "matches.sqlite").write_text(content)
    result = niwashi("backup", tmp_path / "copy", "--data-dir", tmp_path)
    assert (result.status, cause in result.stderr, list(tmp_path.glob("copy/*"))) == (2, True, [])
