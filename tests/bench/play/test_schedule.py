from collections import Counter
from itertools import combinations

import pytest

from niwashi.bench import Terms
from niwashi.bench.config import make_config
from niwashi.bench.play.schedule import planned_games, schedule
from niwashi.clients.arena.players import create_player
from niwashi.engine import NiwashiError
from tests.bench.runs import randoms


def meetings_of(players, seats, games, gauntlet=False):
    config = make_config(randoms(map(str, range(players))), Terms("gardens", seats), create_player, games, gauntlet)
    meetings = list(schedule(config, {}))
    assert sum(len(meeting.fixtures) for meeting in meetings) == planned_games(config)
    return meetings


@pytest.mark.parametrize(("players", "seats"), [(3, 1), (2, 2), (5, 2), (3, 3), (7, 3), (4, 4), (9, 4)])
def test_each_player_of_a_table_plays_its_deal_once_from_every_seat(players, seats):
    meetings = meetings_of(players, seats, games=60)
    for deal, meeting in enumerate(meetings):
        assert {fixture.deal for fixture in meeting.fixtures} == {deal}
        for seat in range(seats):
            assert tuple(sorted(fixture.seating[seat] for fixture in meeting.fixtures)) == meeting.table


def test_a_round_robin_gives_every_pairing_the_games_asked_in_whole_pairs():
    assert Counter(each.table for each in meetings_of(5, 2, games=7)) == dict.fromkeys(combinations(range(5), 2), 4)


def test_a_gauntlet_pairs_the_first_player_with_each_other():
    assert Counter(each.table for each in meetings_of(4, 2, 6, gauntlet=True)) == {(0, 1): 3, (0, 2): 3, (0, 3): 3}


@pytest.mark.parametrize("seats", [3, 4])
def test_a_sample_of_tables_is_balanced_and_within_its_budget(seats):
    tables = [meeting.table for meeting in meetings_of(30, seats, games=2000)]
    assert len(tables) == 2000 // seats
    appearances = Counter(player for table in tables for player in table)
    assert len(appearances) == 30
    assert max(appearances.values()) - min(appearances.values()) <= 1
    met = Counter(pair for table in tables for pair in combinations(table, 2))
    assert len(met) == 30 * 29 / 2
    assert max(met.values()) - min(met.values()) <= 4


def test_a_gauntlet_of_larger_tables_always_seats_the_first_player():
    appearances = Counter(player for meeting in meetings_of(7, 3, 90, gauntlet=True) for player in meeting.table)
    assert appearances == {0: 30, **dict.fromkeys(range(1, 7), 10)}


def test_a_table_takes_every_order_of_play_in_turn():
    seatings = Counter(fixture.seating for meeting in meetings_of(4, 4, games=48) for fixture in meeting.fixtures)
    assert list(seatings.values()) == [2] * 24


@pytest.mark.parametrize("seats", [2, 3])
def test_more_games_only_extend_the_schedule(seats):
    shorter = meetings_of(6, seats, games=30)
    assert meetings_of(6, seats, games=60)[: len(shorter)] == shorter


def test_a_budget_that_cannot_seat_everybody_is_refused():
    with pytest.raises(NiwashiError, match="at least 12"):
        meetings_of(10, 4, games=11)
