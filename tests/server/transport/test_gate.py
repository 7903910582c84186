import logging
import os
from contextlib import asynccontextmanager

import grpc
import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from niwashi.api.errors import ServiceError
from niwashi.server.transport.logs import BackgroundHandler, JsonFormatter
from niwashi.server.transport.service import Service
from niwashi.v1 import referee_pb2 as pb
from niwashi.v1.advisor_pb2 import AnalyzeRequest
from niwashi.v1.referee_pb2_grpc import RefereeServiceStub
from tests.server.running import eventually, in_event_loop, refusal, server_in_loop


@asynccontextmanager
async def referee_with(list_games, **settings):
    @asynccontextmanager
    async def mount(host):
        yield Service(pb.DESCRIPTOR.services_by_name["RefereeService"], {"ListGames": list_games})

    async with (
        server_in_loop(mount, **settings) as listening,
        grpc.aio.insecure_channel(listening.grpc) as channel,
    ):
        yield RefereeServiceStub(channel)


@in_event_loop
async def test_an_unexpected_failure_is_logged_and_its_text_is_neither_logged_nor_sent(caplog):
    async def broken(request, call):
        raise KeyError(request.game)

    async with referee_with(broken) as referee:
        with pytest.raises(grpc.RpcError) as failure:
            await referee.ListGames(pb.ListGamesRequest(game="a secret"))

    assert failure.value.code() == grpc.StatusCode.INTERNAL
    assert "secret" not in str(failure.value)
    (line,) = (JsonFormatter().format(record) for record in caplog.records if record.levelno == logging.ERROR)
    assert ("KeyError" in line, "in broken" in line, "a secret" in line) == (True, True, False)


@in_event_loop
async def test_calls_beyond_the_limit_on_open_ones_are_refused(monkeypatch):
    monkeypatch.setattr("niwashi.server.transport.gate.MAX_OPEN_CALLS", 1)

    async def calls_again(request, call):
        second = referee.ListGames(request)
        return pb.ListGamesResponse(games=[pb.Game(name=(await second.code()).name)])

    async with referee_with(calls_again) as referee:
        assert (await referee.ListGames(pb.ListGamesRequest())).games[0].name == "RESOURCE_EXHAUSTED"


def test_every_service_is_reflected_and_healthy(server):
    database = ProtoReflectionDescriptorDatabase(server.channel)
    ours = [name for name in database.get_services() if name.startswith("niwashi.")]

    assert {"niwashi.v1.RefereeService", "niwashi.v1.AdvisorService"} <= set(ours)
    for name in ours:
        assert database.FindFileContainingSymbol(name).service
        reply = health_pb2_grpc.HealthStub(server.channel).Check(health_pb2.HealthCheckRequest(service=name))
        assert reply.status == reply.SERVING


def test_each_call_is_counted_and_logged_without_its_content(small_server):
    labels = {"method": "ScoreTable", "code": "INVALID_ARGUMENT"}

    refusal(small_server.referee.ScoreTable, pb.ScoreTableRequest(game="private-words"))
    small_server.post("RefereeService/ScoreTable", {"game": "private-words"})

    def entries():
        return [entry for entry in small_server.logs() if labels.items() <= entry.items()]

    eventually(lambda: len(entries()) == 2)
    assert [(entry["transport"], entry["peer"]) for entry in entries()] == [
        ("grpc", "127.0.0.1"),
        ("http", "127.0.0.1"),
    ]
    assert "private-words" not in small_server.log_file.read_text()
    assert small_server.metric("niwashi_calls_total", transport="http", **labels) == 1
    assert small_server.metric("niwashi_call_seconds_count", method="ScoreTable") == 2


def request_ids(server, given):
    """As a gRPC call, a gRPC stream that fails, an HTTP call and a refused HTTP request return it."""
    headers = {"x-request-id": given} if given is not None else {}
    _, answered = server.referee.ListGames.with_call(pb.ListGamesRequest(), metadata=tuple(headers.items()))
    failed = server.advisor.Analyze(AnalyzeRequest(), metadata=tuple(headers.items()))
    replies = [server.post("RefereeService/ListGames", {}, headers | more) for more in ({}, {"origin": "null"})]
    return [
        *(dict(call.trailing_metadata())["x-request-id"] for call in (answered, failed)),
        *(reply.headers["x-request-id"] for reply in replies),
    ]


def logged_ids(server):
    return [entry.get("request_id") for entry in server.logs()]


def test_a_callers_request_id_is_returned_and_logged(server):
    assert request_ids(server, "order-17/a") == ["order-17/a"] * 4
    eventually(lambda: logged_ids(server).count("order-17/a") == 4)


@pytest.mark.parametrize("given", [None, "", "two words", "x" * 129])
def test_a_request_without_a_usable_id_gets_a_new_one(server, given):
    made = request_ids(server, given)

    assert [len(each) for each in set(made)] == [32] * 4
    eventually(lambda: set(made) <= set(logged_ids(server)))


def test_the_clients_error_has_the_id_of_its_call(server, client):
    with pytest.raises(ServiceError) as failure:
        client.describe_position("no record")

    assert len(failure.value.request_id) == 32
    eventually(lambda: failure.value.request_id in logged_ids(server))


def test_a_log_that_nobody_reads_blocks_nobody_and_keeps_the_newest_lines():
    reading, writing = os.pipe()
    handler = BackgroundHandler(writing)
    for number in range(30_000):
        handler.emit(logging.makeLogRecord({"msg": f"{number:100}"}))

    with os.fdopen(reading) as pipe:
        kept = 1 + next(index for index, line in enumerate(pipe) if int(line) == 29_999)
    handler.close()
    os.close(writing)

    assert kept < 30_000
