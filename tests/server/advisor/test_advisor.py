from contextlib import closing
from datetime import timedelta

import pytest

from niwashi import engine
from niwashi.ai import StopFlag, best_move
from niwashi.api.errors import Code
from niwashi.server.advisor import operations as advisor
from niwashi.server.common.resources import Cutoff, Resources
from niwashi.v1.advisor_pb2 import AnalyzeRequest, GetBestMoveRequest, PlayTurnRequest
from niwashi.v1.common_pb2 import Move, Position
from niwashi.v1.referee_pb2 import DescribePositionRequest
from tests.cases import find_case
from tests.server.running import refusal
from tests.server.samples import FORCED, GARDENS, ONE_PLOT, OPENING, PLACING, asking


def advise(server, record=PLACING, **fields):
    return server.advisor.GetBestMove(asking(GetBestMoveRequest, record, **fields)).advice


def visits(advice):
    return [(candidate.move.notation, candidate.visits) for candidate in advice.candidates]


def moves(*notations):
    return [Move(notation=notation) for notation in notations]


@pytest.mark.parametrize("record", [PLACING, GARDENS], ids=["takenoko", "gardens"])
def test_a_served_search_is_the_search_in_the_process_visit_for_visit(server, record):
    expected = best_move(engine.Position.from_record(record), iterations=300, seed=7)

    advice = advise(server, record, iterations=300, seed=7)

    assert visits(advice) == [(str(candidate.move), candidate.visits) for candidate in expected.candidates]
    assert [move.notation for move in advice.plan] == list(map(str, expected.plan))
    assert (advice.move.notation, advice.seat, advice.shortened) == (str(expected.move), 1, False)
    assert tuple(advice.win_probabilities) == expected.win_probabilities


def test_a_snapshot_gets_advice(server):
    description = server.referee.DescribePosition(
        DescribePositionRequest(position=Position(record=PLACING))
    ).description

    request = GetBestMoveRequest(position=Position(snapshot=description.snapshot), search={"level": 2})

    assert server.advisor.GetBestMove(request).advice.move in description.legal_moves


def test_with_no_limit_a_search_takes_a_tenth_of_a_second(server):
    advice = advise(server)

    assert advice.time.ToTimedelta() >= timedelta(seconds=0.09)
    assert not advice.shortened


def test_moves_can_be_restricted_or_excluded(server):
    chosen = advise(server, ONE_PLOT, iterations=50, only=moves("channel", "draw plot", "panda 1,0"))
    others = advise(server, ONE_PLOT, iterations=50, exclude=[chosen.move])

    assert {move for move, _ in visits(chosen)} <= {"channel", "draw plot", "panda 1,0"}
    assert chosen.move.notation not in dict(visits(others))


@pytest.mark.parametrize(
    ("fields", "reason", "field"),
    [
        ({"seconds": 0}, "INVALID_FIELD", "search.time"),
        ({"seconds": -1}, "INVALID_FIELD", "search.time"),
        ({"seconds": 61}, "OVER_LIMIT", "search.time"),
        ({"iterations": 0}, "INVALID_FIELD", "search.iterations"),
        ({"threads": 0}, "INVALID_FIELD", "search.threads"),
        ({"threads": 2000}, "OVER_LIMIT", "search.threads"),
        ({"level": 11}, "INVALID_FIELD", "search.level"),
        ({"level": 3, "iterations": 9}, "INVALID_FIELD", "search.level"),
        ({"only": moves("place green 1,0", "end")}, "ILLEGAL_MOVE", "only[1]"),
        ({"exclude": moves("plase")}, "MALFORMED_MOVE", "exclude[0].notation"),
        ({"only": moves("place green 1,0"), "exclude": moves("place green 1,0")}, "INVALID_FIELD", "exclude"),
        ({"only": moves("place green 1,0") * 1001}, "OVER_LIMIT", "only"),
    ],
)
@pytest.mark.parametrize(("method", "kind"), [("GetBestMove", GetBestMoveRequest), ("Analyze", AnalyzeRequest)])
def test_a_bad_limit_is_refused_by_its_field(server, method, kind, fields, reason, field):
    error = refusal(getattr(server.advisor, method), asking(kind, **fields))

    assert (error.reason, error.field) == (reason, field)


def test_a_refusal_states_the_limit(server):
    error = refusal(advise, server, seconds=3600)

    assert (error.code, error.metadata["limit"], "60 s" in error.message) == (Code.INVALID_ARGUMENT, "60", True)


@pytest.mark.parametrize(
    "record",
    [OPENING + "1 plots\n", find_case("games/takenoko-2p-01").text, FORCED + "1 end\n"],
    ids=["chance", "the end", "the mover's hand is hidden"],
)
@pytest.mark.parametrize(
    ("method", "kind"),
    [("GetBestMove", GetBestMoveRequest), ("Analyze", AnalyzeRequest), ("PlayTurn", PlayTurnRequest)],
)
def test_a_position_may_leave_nothing_to_advise_on(server, record, method, kind):
    error = refusal(getattr(server.advisor, method), asking(kind, record, iterations=10))

    assert (error.code, error.reason) == (Code.FAILED_PRECONDITION, "NO_ADVICE")


def test_an_analysis_deepens_and_a_caller_that_cancels_keeps_whole_reports(server):
    request = asking(AnalyzeRequest, include_beliefs=True, report_interval=timedelta(seconds=0.01))

    stream = server.advisor.Analyze(request)
    first, _, last = next(stream), next(stream), next(stream)
    stream.cancel()

    advice = last.advice
    assert not last.is_final
    assert advice.iterations > first.advice.iterations
    assert advice.plan[0] == advice.move == advice.candidates[0].move
    assert sum(advice.win_probabilities) == pytest.approx(1, abs=1e-3)
    assert len(advice.expected_points) == 2
    assert [belief.seat for belief in advice.beliefs] == [2]


def test_an_analysis_ends_with_the_answer_of_the_plain_call(server):
    request = asking(AnalyzeRequest, iterations=500, report_interval=timedelta(seconds=0.01))

    *earlier, final = server.advisor.Analyze(request)

    assert final.is_final
    assert not any(report.is_final for report in earlier)
    assert visits(final.advice) == visits(advise(server, iterations=500))


def test_reports_cannot_be_asked_for_without_a_pause(server):
    request = asking(AnalyzeRequest, report_interval=timedelta(seconds=0.001))

    assert refusal(server.advisor.Analyze, request).field == "report_interval"


@pytest.mark.parametrize("record", [PLACING, FORCED, GARDENS], ids=["takenoko", "forced", "gardens"])
def test_a_turn_is_played_up_to_the_next_chance_event_or_seat(server, record):
    turn = server.advisor.PlayTurn(asking(PlayTurnRequest, record, iterations=30))

    position = engine.Position.from_record(record)
    for step in turn.steps:
        assert position.to_move == step.advice.seat == 1
        assert len(step.effects) == len(position.effects(step.advice.move.notation))
        position = position.play(step.advice.move.notation)
    assert position.to_move != 1
    assert engine.Position.from_record(turn.position.record) == position
    assert turn.description.viewer == 1


def test_the_limit_on_time_ends_a_search_by_iterations_a_turn_and_an_open_analysis():
    resources = Resources(max_time=0.05)

    advice = advisor.BestMove(asking(GetBestMoveRequest, iterations=10**9), resources).run(Cutoff()).advice
    turn = advisor.RestOfTurn(asking(PlayTurnRequest, iterations=10**9), resources).run(Cutoff())
    final = advisor.Analysis(asking(AnalyzeRequest), resources).run(Cutoff(), lambda report: None)

    assert (advice.shortened, turn.steps[0].advice.shortened, final.advice.shortened) == (True, True, False)


def test_in_the_process_an_open_analysis_runs_until_it_is_stopped():
    stop = StopFlag()

    def stop_past_the_default_time(report):
        if report.advice.time.ToMilliseconds() > 150:
            stop.set()

    advisor.Analysis(asking(AnalyzeRequest), Resources()).run(Cutoff(stop), stop_past_the_default_time)

    assert stop.is_set()


def test_each_call_explains_its_advice_when_asked_and_only_then(client):
    position = engine.Position.start("takenoko").deal(engine.Dealer(1))
    search = {"iterations": 30, "seed": 1}
    advice = client.get_best_move(position, explain=True, **search)
    best = best_move(position, explain=True, **search).candidates[0]
    assert (advice.candidates[0].turn.text, advice.candidates[0].reasons[0].kind) == (
        best.turn.text,
        best.reasons[0].kind,
    )
    assert client.play_turn(position, explain=True, **search).steps[0].advice.candidates[0].reasons
    with closing(client.analyze(position, explain=True, report_interval=0.01)) as reports:
        assert next(reports).advice.candidates[0].turn.moves
    assert not client.get_best_move(position, **search).candidates[0].HasField("turn")
