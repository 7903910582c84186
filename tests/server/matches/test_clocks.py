"""The clocks' arithmetic, at times that the test chooses."""

from dataclasses import replace
from math import inf

import pytest

from niwashi.api.errors import ServiceError
from niwashi.server.matches import actions
from niwashi.server.matches.match import Match
from niwashi.server.matches.values import MatchConfig, MatchHeader, Seat, TimeControl


def dealt(control, kinds=("client", "client")):
    """A match of Takenoko after the deal."""
    config = MatchConfig("takenoko", tuple(Seat(kind) for kind in kinds), {}, time_control=control)
    return Match.opening(MatchHeader("id", "", config, bytes(32), "")).dealt().with_views()


def later(match, seconds):
    return replace(match, now=match.now + seconds, elapsed=match.elapsed + seconds)


def played(match, seconds, move):
    match = later(match, seconds)
    return actions.play(match, match.position.to_move, match.sequence, match.position.parse_move(move))


def test_only_the_seat_to_move_loses_time():
    match = later(dealt(TimeControl(60)), 10)
    assert [match.time_left(seat) for seat in (1, 2)] == [50, 60]


def test_a_move_costs_its_thought_and_earns_the_increment():
    match = played(dealt(TimeControl(60, increment=2)), 10, "channel")
    assert match.time_left(1) == 52
    assert later(match, 1).time_left(1) == 51


def test_the_move_limit_starts_afresh_with_each_move_but_never_adds_to_the_whole():
    match = played(dealt(TimeControl(25, move_limit=10)), 9, "channel")
    assert match.time_left(1) == 10
    assert played(match, 9, "draw panda").dealt().time_left(1) == 7


def test_a_seat_forfeits_when_its_time_is_up_and_not_before():
    match = later(dealt(TimeControl(60)), 59.5)
    assert actions.forfeit_if_late(match) is match
    assert actions.forfeit_if_late(later(match, 0.5)).position.winners == [2]


def test_a_move_after_the_time_is_up_is_refused():
    with pytest.raises(ServiceError, match="your time has run out"):
        played(dealt(TimeControl(60)), 60, "channel")


def test_no_clock_runs_while_an_invitation_is_open():
    match = later(dealt(TimeControl(60), ("client", "invited")), 900)
    assert actions.forfeit_if_late(match) is match
    assert later(actions.join(match, 2, ""), 5).time_left(1) == 55


def test_another_seat_leaving_does_not_restart_the_running_clock():
    match = actions.resign(later(dealt(TimeControl(60), ("client",) * 3), 30), 3)
    assert later(match, 10).time_left(1) == 20


def test_taking_back_gives_no_time_back_and_earns_no_second_increment():
    match = later(played(dealt(TimeControl(60, increment=5), ("client", "ai")), 10, "channel"), 2)
    match = actions.take_back(match, 1, match.sequence)
    assert match.time_left(1) == 53
    assert played(match, 1, "channel").time_left(1) == 52
    assert played(played(match, 1, "channel"), 1, "plots").time_left(1) == 56


def test_taking_back_is_no_way_out_of_a_forfeit():
    match = later(played(dealt(TimeControl(move_limit=10), ("client", "ai")), 1, "channel"), 10)
    with pytest.raises(ServiceError, match="your time has run out"):
        actions.take_back(match, 1, match.sequence)


def test_the_ai_has_no_clock():
    match = later(dealt(TimeControl(60), ("ai", "client")), 900)
    assert match.time_left(1) == inf
    assert actions.forfeit_if_late(match) is match
