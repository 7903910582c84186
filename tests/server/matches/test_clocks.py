"""The clocks' arithmetic, at times that the test chooses."""

import pytest

from niwashi.server.errors import ServiceError
from niwashi.server.matches import conduct
from niwashi.server.matches.match import Charter, Match
from niwashi.server.matches.terms import Seat, Terms, TimeControl


def dealt(control, kinds=("client", "client")):
    """A match of Takenoko that began at time 100."""
    terms = Terms("takenoko", tuple(Seat(kind) for kind in kinds), {}, time_control=control)
    return Match.opening(Charter("id", "", terms, bytes(32), "", 100, 86400)).dealt(100)


def played(match, now, move):
    return conduct.play(match, now, match.position.to_move, match.sequence, match.position.parse_move(move))


def test_only_the_seat_to_move_loses_time():
    match = dealt(TimeControl(60))
    assert [match.time_left(seat, 110) for seat in (1, 2)] == [50, 60]


def test_a_move_costs_its_thought_and_earns_the_increment():
    match = played(dealt(TimeControl(60, increment=2)), 110, "channel")
    assert match.time_left(1, 110) == 52
    assert match.time_left(1, 111) == 51


def test_the_move_limit_starts_afresh_with_each_move_but_never_adds_to_the_whole():
    match = played(dealt(TimeControl(25, move_limit=10)), 109, "channel")
    assert match.time_left(1, 109) == 10
    assert played(match, 118, "draw panda").dealt(118).time_left(1, 118) == 7


def test_a_seat_forfeits_when_its_time_is_up_and_not_before():
    match = dealt(TimeControl(60))
    assert conduct.forfeit_if_late(match, 159.9) is match
    assert conduct.forfeit_if_late(match, 160).position.winners == [2]


def test_a_move_after_the_time_is_up_is_refused():
    with pytest.raises(ServiceError, match="your time has run out"):
        played(dealt(TimeControl(60)), 160, "channel")


def test_no_clock_runs_while_an_invitation_is_open():
    match = dealt(TimeControl(60), ("client", "invited"))
    assert conduct.forfeit_if_late(match, 1000) is match
    assert conduct.join(match, 1000, 2, "").time_left(1, 1005) == 55


def test_another_seat_leaving_does_not_restart_the_running_clock():
    match = conduct.resign(dealt(TimeControl(60), ("client",) * 3), 130, 3)
    assert match.time_left(1, 140) == 20


def test_the_ai_has_no_clock():
    match = dealt(TimeControl(60), ("ai", "client"))
    assert match.time_left(1, 1000) is None
    assert conduct.forfeit_if_late(match, 1000) is match


def test_the_time_that_the_server_was_down_is_not_charged():
    match = played(dealt(TimeControl(60)), 110, "channel").resumed(5000)
    assert match.time_left(1, 5001) == 49
