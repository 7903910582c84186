"""A client gets all that the engine tells a referee: rule codes, stopped games and standings."""

import pytest

from niwashi.clients import ServiceError, Standings
from niwashi.engine import NiwashiError, adjudicate, describe_game
from tests.cases import find_case
from tests.clients.examples import EXAMPLES, TAKENOKO

GAP = find_case("illegal/pawn-crosses-a-gap").text
RECORD = TAKENOKO.read_text()


def rule_of(call, *arguments):
    with pytest.raises(ServiceError) as raised:
        call(*arguments)
    assert all(fault.rule == raised.value.rule for fault in raised.value.faults[:1])
    return raised.value.rule


def test_verdicts_and_errors_give_the_code_of_the_broken_rule(client):
    assert client.adjudicate(GAP).error.rule == rule_of(client.describe_position, GAP) == "PAWN_CROSSES_GAP"
    assert rule_of(client.apply_move, RECORD, "weather sun") == "CHANCE_NOT_DUE"
    assert rule_of(client.apply_move, RECORD, "fly") == "NOTATION"
    assert rule_of(client.list_games, "chess") is None
    assert client.list_games("takenoko")[0].rules == describe_game("takenoko").rules


def test_a_stopped_game_and_a_wrong_result_are_judged_as_in_the_process(client):
    there, here = client.adjudicate(f"stopped: time\n{RECORD}"), adjudicate(f"stopped: time\n{RECORD}")
    assert there.is_stopped
    assert (there.winners, there.tie_break_points) == (here.winners, here.tie_break_points)
    assert client.adjudicate(f"stopped: time\nresult: 99 0\n{RECORD}").error.rule == "WRONG_RESULT"


def test_standings_take_a_clients_verdicts_and_the_engines_alike(client):
    records = {path.name: path.read_bytes() for path in sorted(EXAMPLES.glob("club/*/*.game"))}

    def added_up(judge):
        with Standings() as standings:
            return [standings.add(name, judge(record)) for name, record in records.items()], standings.rows()

    omissions, rows = added_up(client.adjudicate)
    assert (omissions, rows) == added_up(adjudicate)
    assert [each.duplicate_of for each in omissions if each] == ["bo-cy.game"]
    assert {row.name: row.games for row in rows} == {"Ana": 2, "Bo": 2, "Cy": 2, "Di": 2}


def test_standings_refuse_an_older_servers_verdict(client):
    verdict = client.adjudicate(RECORD)
    verdict.ClearField("fingerprints")
    with Standings() as standings, pytest.raises(NiwashiError, match="or later"):
        standings.add("a game", verdict)
