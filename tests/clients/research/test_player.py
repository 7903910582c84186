import pytest

from tests.clients.cli.running import niwashi


def arena(*words):
    result = niwashi("arena", *words, "--seed", 1, "--workers", 1, "--json")
    assert result.status == 0, result.stderr
    return result.json["players"]


@pytest.mark.ci
def test_openspiels_ismcts_beats_random_play():
    ismcts, _ = arena("openspiel:iterations=40", "random", "--game", "gardens", "--games", 6)
    assert ismcts["score"] > 0.8


@pytest.mark.ci
def test_it_finds_a_legal_move_in_takenoko_however_short_its_time():
    players = arena("openspiel:time=1us", "random", "--game", "takenoko", "--games", 2)
    assert not any(any(player["forfeits"].values()) for player in players)


def test_without_the_extra_the_arena_says_what_to_install(monkeypatch):
    monkeypatch.setattr("niwashi.clients.research.player.find_spec", lambda name: None)
    result = niwashi("arena", "openspiel", "random", "--game", "gardens")
    assert result.status == 2
    assert "niwashi[openspiel]" in result.stderr
