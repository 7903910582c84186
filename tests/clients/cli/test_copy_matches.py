import pytest

from tests.clients.cli.running import niwashi
from tests.release.match_databases import restore
from tests.server.matches.playing import query


@pytest.mark.ci
def test_a_copy_keeps_the_time_left_names_what_it_leaves_out_and_can_be_run_again(tmp_path, postgresql):
    restore(3, tmp_path)
    store = postgresql.new_store()
    (ahead,), (damaged,) = query(tmp_path, "SELECT id FROM matches WHERE deadline IS NULL LIMIT 2")
    query(tmp_path, "UPDATE events SET time = 'noon' WHERE match_id = ?", damaged)
    query(tmp_path, "UPDATE clock SET reading = 500")
    first = niwashi("copy-matches", "--data-dir", tmp_path, *store.flags)
    assert (first.status, first.stdout) == (1, "Matches copied: 4. There already: 0.\n")
    assert f"{damaged} is damaged" in first.stderr
    time_left = "SELECT deadline - reading FROM matches, clock WHERE deadline IS NOT NULL"
    assert store.query(time_left)[0] == pytest.approx(query(tmp_path, time_left)[0])

    query(tmp_path, "UPDATE events SET time = 0 WHERE match_id = ?", damaged)
    query(tmp_path, "UPDATE matches SET sequence = sequence + 1 WHERE id = ?", ahead)
    second = niwashi("copy-matches", "--data-dir", tmp_path, *store.flags)
    assert (second.status, second.stdout) == (1, "Matches copied: 1. There already: 3.\n")
    assert f"{ahead} has gone on" in second.stderr


def test_it_asks_for_a_database_and_for_the_extra(monkeypatch):
    monkeypatch.delenv("NIWASHI_DATABASE", raising=False)
    monkeypatch.setattr("niwashi.server.matches.storage.opening.find_spec", lambda name: None)
    assert "--database" in niwashi("copy-matches").stderr
    assert "niwashi[postgresql]" in niwashi("copy-matches", "--database", "postgresql:///games").stderr
