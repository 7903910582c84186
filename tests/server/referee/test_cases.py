"""Every conformance case gives its expected answer through a real server."""

import pytest

from niwashi.api.errors import Code
from niwashi.api.messages import to_dict
from niwashi.v1.common_pb2 import Position
from niwashi.v1.referee_pb2 import AdjudicateManyRequest, AdjudicateRequest, DescribePositionRequest
from tests.cases import CASES, FAULTY_CASES, LEGAL_CASES
from tests.server.running import refusal


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_verdict_is_the_expected_one(server, case):
    verdict = server.referee.Adjudicate(AdjudicateRequest(record_bytes=case.path.read_bytes())).verdict

    assert to_dict(verdict)["status"] == case.status
    assert (verdict.error.line or None) == case.line
    if case.scores is not None:
        assert (verdict.scores, verdict.winners) == (case.scores, case.winners)
        assert [sum(part.points for part in seat.parts) for seat in verdict.breakdowns] == case.scores


@pytest.mark.parametrize("case", LEGAL_CASES, ids=str)
def test_the_record_and_its_snapshot_have_the_expected_moves(server, case):
    def describe(**source):
        return server.referee.DescribePosition(DescribePositionRequest(position=Position(**source))).description

    from_record = describe(record=case.text)
    for description in (from_record, describe(snapshot=from_record.snapshot)):
        assert (description.to_move or None) == case.to_move
        assert sorted(move.notation for move in description.legal_moves) == sorted(case.moves)
        assert description.scores == case.scores


@pytest.mark.parametrize("case", FAULTY_CASES, ids=str)
def test_a_faulty_record_is_no_position(server, case):
    error = refusal(server.referee.DescribePosition, DescribePositionRequest(position=Position(record=case.text)))

    assert (error.code, error.field) == (Code.INVALID_ARGUMENT, "position.record")
    assert error.reason == f"{case.status.upper()}_LINE"
    assert (error.faults[0].kind, error.faults[0].line) == (case.status, case.line)


def test_one_stream_judges_them_all_in_order(server):
    answers = server.referee.AdjudicateMany(AdjudicateManyRequest(id=case.name, record=case.text) for case in CASES)

    statuses = [(answer.id, to_dict(answer.verdict)["status"]) for answer in answers]
    assert statuses == [(case.name, case.status) for case in CASES]
