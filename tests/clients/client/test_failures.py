"""Deadlines, retries and reconnection, over a network that really fails."""

import math
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle, islice

import grpc
import pytest
import trustme
from google.rpc.status_pb2 import Status

from niwashi.clients import Client, Code, ServiceError, ai_seat, client_seat
from niwashi.engine import NiwashiError
from tests.cases import find_case
from tests.clients.examples import TAKENOKO
from tests.server.running import PATIENCE, eventually, running_server

KEY = "a-key-that-is-long-enough"


@pytest.fixture
def direct(server):
    with Client(server.address) as client:
        yield client


@pytest.fixture
def relayed(connect, relay):
    client = connect(relay.address, retry_for=PATIENCE)
    client.list_games("gardens")
    return client


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """A server with TLS, a key and a low rate limit, and the file of its authority."""
    folder, authority = tmp_path_factory.mktemp("tls"), trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem := folder / "server.pem")
    with running_server("--tls-cert", pem, "--tls-key", pem, "--api-key", KEY, "--rate-limit", 10) as server:
        yield server.address, folder / "ca.pem"


def code_of(call, *arguments, **keywords):
    with pytest.raises(ServiceError) as raised:
        call(*arguments, **keywords)
    return raised.value.code


@contextmanager
def foreign_server(service, method, handle):
    methods = {method: grpc.unary_unary_rpc_method_handler(handle)}
    foreign = grpc.server(
        ThreadPoolExecutor(1), [grpc.method_handlers_generic_handler(f"niwashi.v1.{service}", methods)]
    )
    port = foreign.add_insecure_port("127.0.0.1:0")
    foreign.start()
    try:
        yield f"127.0.0.1:{port}"
    finally:
        foreign.stop(None)


def test_a_call_ends_at_its_deadline(relayed, relay):
    relay.lose_replies()
    assert code_of(relayed.list_games, timeout=0.05) is Code.DEADLINE_EXCEEDED


@pytest.mark.parametrize("timeout", [1e10, math.inf])
def test_a_deadline_that_is_ages_away_is_none(client, timeout):
    assert client.list_games(timeout=timeout)


def test_a_proxy_in_the_environment_is_not_used_for_this_machine(connect, server, relay, monkeypatch):
    for name in ("no_proxy", "no_grpc_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("grpc_proxy", f"http://{relay.address}")
    assert connect(server.address, retry_for=0).list_games()
    assert relay.connections == 0


@pytest.mark.parametrize("details", [b"\xff", Status(code=99).SerializeToString()], ids=["junk", "an unknown code"])
def test_an_error_whose_details_are_wrong_keeps_its_code(connect, details):
    def fail(request, context):
        context.set_trailing_metadata([("grpc-status-details-bin", details)])
        context.abort(grpc.StatusCode.NOT_FOUND, "gone")

    with foreign_server("RefereeService", "ListGames", fail) as address:
        assert code_of(connect(address).list_games) is Code.NOT_FOUND


def test_a_call_that_a_stopping_server_cancels_is_sent_again(connect):
    codes = [grpc.StatusCode.OK, grpc.StatusCode.CANCELLED]

    def delete(request, context):
        context.set_code(codes.pop())
        return b""

    with foreign_server("MatchService", "DeleteMatch", delete) as address:
        connect(address, retry_for=PATIENCE).delete_match("a-match")
    assert codes == []


def test_an_unreachable_server_is_named(connect, relay):
    relay.close()
    with pytest.raises(ServiceError, match=f"can't reach a server at {relay.address}") as raised:
        connect(relay.address, retry_for=0.1).list_games()
    assert raised.value.code is Code.UNAVAILABLE


def test_the_url_of_the_http_port_is_refused_at_once(connect, server):
    with pytest.raises(NiwashiError, match="HOST:PORT"):
        connect(server.url)


def test_a_move_whose_reply_is_lost_is_sent_again_and_played_once(relayed, relay, direct):
    token = direct.create_match("gardens", [client_seat(), client_seat()]).access[0].seat_token
    before = direct.get_match(token).match
    relay.lose_replies_and_cut_when(lambda: direct.get_match(token).match.sequence > before.sequence)
    reply = relayed.play_move(token, before.sequence, before.description.legal_moves[0])
    assert reply.was_played_before
    assert reply.match.sequence == before.sequence + 1


def test_a_match_whose_reply_is_lost_is_created_once_and_its_tokens_arrive(relayed, relay, direct):
    def created():
        return [match for match in direct.list_matches().matches if match.title == relay.address]

    relay.lose_replies_and_cut_when(created)
    token = relayed.create_match("gardens", [client_seat()], title=relay.address).access[0].seat_token
    assert [match.id for match in created()] == [direct.get_match(token).match.id]
    assert relay.connections == 2


def test_a_watch_resumes_with_no_event_missed_or_repeated(relayed, relay, direct):
    token = direct.create_match("gardens", [client_seat(), ai_seat(1)]).access[0].seat_token
    seen, answered = [], []
    for update in relayed.watch_match(token):
        seen += (event.sequence for event in update.events)
        if update.match.description.legal_moves and update.match.sequence not in answered:
            answered.append(update.match.sequence)
            if len(answered) in (2, 9):
                relay.cut()
            direct.play_move(token, update.match.sequence, update.match.description.legal_moves[0])
    assert update.match.is_over
    assert seen == list(range(1, update.match.sequence + 1))
    assert relay.connections == 3


def test_a_stream_of_records_resumes_with_each_answered_once_and_in_order(relayed, relay):
    cases = list(islice(cycle(map(find_case, ["malformed/five-players", "illegal/card-dealt-twice"])), 300))
    lines = []
    for reply in relayed.adjudicate_many(case.text for case in cases):
        lines.append(reply.verdict.error.line)
        if len(lines) == 5:
            relay.cut()
    assert lines == [case.line for case in cases]
    assert relay.connections == 2


def test_closing_an_analysis_cancels_it(client, server):
    def cancelled():
        return server.metric("niwashi_calls_total", method="Analyze", code="CANCELLED")

    before = cancelled()
    reports = client.analyze(TAKENOKO.read_text(), report_interval=0.01)
    assert not next(reports).is_final
    reports.close()
    eventually(lambda: cancelled() == before + 1)


def test_a_guarded_server_needs_both_trust_and_the_key(connect, guarded):
    address, authority = guarded
    assert connect(address, tls_ca=authority, api_key=KEY).list_games()
    assert code_of(connect(address, tls_ca=authority).list_games) is Code.UNAUTHENTICATED
    assert code_of(connect(address, tls=True, api_key=KEY, retry_for=0).list_games) is Code.UNAVAILABLE


def test_a_key_read_from_a_file_works_with_its_line_end(connect, guarded):
    address, authority = guarded
    assert connect(address, tls_ca=authority, api_key=f"{KEY}\r\n").list_games()


def test_a_call_over_the_rate_limit_waits_as_told_and_succeeds(connect, guarded):
    address, authority = guarded
    hasty = connect(address, tls_ca=authority, api_key=KEY, retry_for=0)
    patient = connect(address, tls_ca=authority, api_key=KEY, retry_for=PATIENCE)
    patient.adjudicate("")
    with pytest.raises(ServiceError) as raised:
        eventually(lambda: not all(hasty.adjudicate("") for _ in range(100)))
    assert raised.value.reason == "RATE_LIMITED"
    assert all(patient.adjudicate("").faults for _ in range(3))


@pytest.mark.ci
def test_a_frozen_server_is_noticed_long_before_the_deadline(relay):
    with Client(relay.address, retry_for=0) as client:
        client.list_games("gardens")
        relay.lose_replies()
        with pytest.raises(ServiceError) as caught:
            client.list_games("gardens", timeout=40)

    assert caught.value.code is Code.UNAVAILABLE


def test_pings_that_the_server_would_hang_up_on_are_refused():
    with pytest.raises(NiwashiError, match="ping_interval is from 5"):
        Client(ping_interval=1)
