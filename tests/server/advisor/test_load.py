"""A server with one core, while an analysis holds that core."""

import time
from contextlib import contextmanager
from datetime import timedelta

import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from niwashi.api.errors import Code
from niwashi.clients import ai_seat, client_seat
from niwashi.v1.advisor_pb2 import AnalyzeRequest, GetBestMoveRequest
from niwashi.v1.common_pb2 import Position
from niwashi.v1.referee_pb2 import AdjudicateManyRequest, DescribePositionRequest
from tests.server.matches.playing import await_turn, connected, start
from tests.server.running import PATIENCE, eventually, refusal
from tests.server.samples import FORCED, OPENING, PLACING, asking

LONG_SEARCH = asking(GetBestMoveRequest, seconds=600)


def wait_for_searches(server, *, running, waiting=0):
    expected = running, waiting
    eventually(
        lambda: (server.metric("niwashi_searches_running"), server.metric("niwashi_searches_waiting")) == expected
    )


@contextmanager
def cancelled_afterwards(call):
    try:
        yield call
    finally:
        call.cancel()


@pytest.fixture
def busy(small_server):
    with cancelled_afterwards(small_server.advisor.Analyze(asking(AnalyzeRequest))):
        wait_for_searches(small_server, running=1)
        yield small_server
    wait_for_searches(small_server, running=0)


@pytest.fixture
def full(busy):
    with cancelled_afterwards(busy.advisor.GetBestMove.future(LONG_SEARCH)):
        wait_for_searches(busy, running=1, waiting=1)
        yield busy


def test_a_search_beyond_the_queue_is_refused_with_a_retry_hint(full):
    error = refusal(full.advisor.GetBestMove, LONG_SEARCH)

    assert (error.code, error.reason) == (Code.RESOURCE_EXHAUSTED, "QUEUE_FULL")
    assert 0 < error.retry_after <= 5


def test_json_callers_share_the_queue(full):
    reply = full.post("AdvisorService/GetBestMove", {"position": {"record": PLACING}, "search": {"time": "600s"}})

    assert (reply.status, reply.json["code"]) == (429, "resource_exhausted")
    assert int(reply.headers["retry-after"]) >= 1


def test_cheap_calls_forced_moves_and_refusals_never_wait_for_a_search(full):
    health = health_pb2_grpc.HealthStub(full.channel).Check(health_pb2.HealthCheckRequest(), timeout=PATIENCE)
    described = full.referee.DescribePosition(DescribePositionRequest(position=Position(record=PLACING)), PATIENCE)
    forced = full.advisor.GetBestMove(asking(GetBestMoveRequest, FORCED, seconds=600), PATIENCE)

    assert health.status == health.SERVING
    assert described.description.legal_moves
    assert (forced.advice.move.notation, forced.advice.shortened) == ("end", False)
    assert refusal(full.advisor.GetBestMove, asking(GetBestMoveRequest, "junk")).code == Code.INVALID_ARGUMENT


def test_short_searches_and_a_matchs_ai_do_not_wait_for_long_ones(full):
    for limits in ({"seconds": 0.001}, {"iterations": 20}, {"level": 1}):
        assert full.advisor.GetBestMove(asking(GetBestMoveRequest, **limits), PATIENCE).advice.iterations
    with connected(full) as client:
        match_id, tokens = start(client, "takenoko", [ai_seat(1), client_seat()])
        assert await_turn(client, tokens[2]).description.to_move == 2
        client.delete_match(match_id)


def test_a_cancelled_call_leaves_the_queue(busy):
    with cancelled_afterwards(busy.advisor.GetBestMove.future(LONG_SEARCH)):
        wait_for_searches(busy, running=1, waiting=1)

    wait_for_searches(busy, running=1)


def test_a_cancelled_call_gives_its_core_to_the_next(small_server):
    with cancelled_afterwards(small_server.advisor.GetBestMove.future(LONG_SEARCH)):
        wait_for_searches(small_server, running=1)
        following = small_server.advisor.GetBestMove.future(LONG_SEARCH)
        wait_for_searches(small_server, running=1, waiting=1)

    wait_for_searches(small_server, running=1)
    assert following.cancel()
    wait_for_searches(small_server, running=0)


def test_closing_an_http_connection_stops_its_search(small_server):
    request = {"position": {"record": PLACING}, "search": {"time": "600s"}}
    with small_server.http_connection() as connection:
        small_server.send(connection, "AdvisorService/GetBestMove", request)
        wait_for_searches(small_server, running=1)

    wait_for_searches(small_server, running=0)


def test_a_search_shortens_itself_to_answer_inside_its_deadline(small_server):
    def answered_in_time():
        # On a busy machine the reply itself can be late, however early the search ends.
        call = small_server.advisor.GetBestMove.future(LONG_SEARCH, timeout=0.5)
        return None if call.exception() else call.result().advice

    advice = eventually(answered_in_time)

    assert advice.shortened
    assert advice.time.ToTimedelta() < timedelta(seconds=0.5)


def test_a_caller_that_reads_no_report_holds_no_core_and_still_gets_the_final_one(small_server):
    request = asking(AnalyzeRequest, seconds=0.3, report_interval=timedelta(seconds=0.01))
    stream = small_server.advisor.Analyze(request)
    first = next(stream)

    assert small_server.advisor.GetBestMove(asking(GetBestMoveRequest, iterations=20), PATIENCE).advice.iterations == 20
    assert [first, *stream][-1].is_final


def test_a_caller_that_reads_no_verdict_is_not_read_from(small_server):
    sent = []

    def games():
        for number in range(2000):
            sent.append(number)
            yield AdjudicateManyRequest(record=OPENING + f"1 {'x' * 190}\n" * 300)

    def has_stalled():
        before = len(sent), small_server.metric("process_cpu_seconds_total")
        time.sleep(0.2)
        return sent and (len(sent), pytest.approx(small_server.metric("process_cpu_seconds_total"), abs=0.03)) == before

    with cancelled_afterwards(small_server.referee.AdjudicateMany(games())):
        eventually(has_stalled)

    assert len(sent) < 2000
