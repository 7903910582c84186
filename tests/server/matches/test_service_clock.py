"""What is charged to a player, when the test decides how the database's time passes."""

from contextlib import closing, suppress

import pytest

from niwashi.server.matches import actions
from niwashi.server.matches.storage.clock import LONGEST_GAP
from niwashi.server.matches.storage.database import StorageError
from niwashi.server.matches.storage.repository import Repository
from niwashi.server.matches.values import MatchConfig, MatchHeader, Seat, TimeControl

ROUND = 0.25


class Table:
    """A match with 60 s for each seat, of which the first has used 10, and two servers that share it."""

    def __init__(self, store):
        self._store, self._now = store, 0
        self.servers = [Repository(store.open()) for _ in range(2)]
        with self.servers[0].database.writing():
            pass  # This makes the tables.
        self.wait(1000)
        config = MatchConfig("takenoko", (Seat("client"),) * 2, {}, time_control=TimeControl(60))
        header = MatchHeader("id", "", config, bytes(32), "")
        self.servers[0].change("id", prepare=lambda queries: queries.add_match(header))
        self.tick()
        self.run(10)

    def wait(self, seconds):
        self._now += seconds
        self._store.set_time(self._now)

    def tick(self, after_failure=False):
        for server in self.servers:
            with server.queries(writing=True) as queries:
                queries.tick(after_failure)

    def run(self, seconds, after_failure=False):
        for _ in range(int(seconds / ROUND)):
            self.wait(ROUND)
            self.tick(after_failure)

    def time_left(self):
        (left,) = {server.get("id").time_left(1) for server in self.servers}
        return left

    def close(self):
        for server in self.servers:
            server.database.close()


@pytest.fixture
def table(store):
    with closing(Table(store)) as table:
        yield table


def test_two_servers_keep_one_clock_at_the_true_speed(table):
    assert table.time_left() == 50


@pytest.mark.parametrize("jump", [6, 86400, -3600])
def test_an_outage_or_a_jump_in_the_time_is_not_charged_and_gives_no_time_back(table, jump):
    table.wait(jump)
    assert table.time_left() == 50
    table.tick()
    table.run(3)
    assert table.time_left() == 50, "clients need a moment to come back"
    table.run(2)
    assert table.time_left() == 48


def test_no_time_is_charged_while_moves_fail_even_if_the_clock_can_be_written(table):
    with suppress(StorageError), table.servers[0].queries(writing=True):
        raise StorageError("the disk is full")
    table.run(10, after_failure=table.servers[0].has_failed)
    assert table.time_left() == 50


def test_a_move_is_timed_as_of_its_arrival_and_no_forfeit_overtakes_it(table):
    table.run(50.25)
    here, there = table.servers
    assert not there.change("id", actions.forfeit_if_late, delay=lambda: LONGEST_GAP)[1].is_over
    move = here.get("id").position.parse_move("channel")
    here.change("id", lambda match: actions.play(match, 1, 6, move), delay=lambda: 0.5)
    assert table.time_left() == 0.25
