"""Starting, refusing to start, TLS and stopping."""

import asyncio
import json
import signal
import socket
import ssl
import subprocess
from contextlib import closing
from http.client import HTTPSConnection

import grpc
import pytest
import trustme
from grpc_health.v1 import health_pb2, health_pb2_grpc

from niwashi.engine import NiwashiError
from niwashi.server.referee import service as referee
from niwashi.server.transport.listening import stop_listening
from niwashi.v1.advisor_pb2 import AnalyzeRequest, GetBestMoveRequest
from niwashi.v1.referee_pb2 import ListGamesRequest
from niwashi.v1.referee_pb2_grpc import RefereeServiceStub
from tests.clients.cli.running import NIWASHI
from tests.server.proxy import is_listening
from tests.server.running import (
    PATIENCE,
    STREAMING,
    eventually,
    fresh_interpreter,
    in_event_loop,
    running_server,
    server_environment,
    server_in_loop,
)
from tests.server.samples import PLACING, asking


def start_error(**settings):
    async def start():
        async with server_in_loop(**settings):
            pass

    with pytest.raises(NiwashiError) as failure:
        asyncio.run(start())
    return str(failure.value)


@pytest.fixture
def certificate(tmp_path):
    chain, key = tmp_path / "chain.pem", tmp_path / "key.pem"
    authority = trustme.CA()
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(chain)
    issued.private_key_pem.write_to_path(key)
    return authority, chain, key


def test_a_second_server_on_the_port_says_so_in_one_line(server, tmp_path):
    command = [*NIWASHI, "serve", "--port", server.address.partition(":")[2]]

    second = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, env=server_environment(tmp_path))

    assert (second.returncode, second.stdout) == (2, "")
    assert second.stderr == (
        f"niwashi: can't listen on {server.address}: the port is already in use; choose another with --port\n"
    )


def test_an_http_port_in_use_names_its_flag():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert start_error(http_port=taken.getsockname()[1]).endswith("already in use; choose another with --http-port")


@pytest.mark.parametrize("setting", ["decks", "api_keys", "weights"])
@pytest.mark.parametrize("content", [None, b"neither this nor that\n"], ids=["missing", "junk"])
def test_a_bad_file_stops_the_start_and_is_named(tmp_path, setting, content):
    file = tmp_path / "the-file"
    if content:
        file.write_bytes(content)

    assert str(file) in start_error(**{setting: (file,) if setting == "weights" else file})


def test_tls_needs_a_certificate_and_its_own_key(certificate):
    _, chain, _ = certificate

    assert "both" in start_error(tls_cert=chain)
    assert "must be a certificate and its unencrypted key" in start_error(tls_cert=chain, tls_key=chain)


def test_with_a_certificate_both_ports_speak_only_tls(certificate):
    authority, chain, key = certificate
    trusting = ssl.create_default_context(cadata=authority.cert_pem.bytes().decode())

    with running_server("--tls-cert", chain, "--tls-key", key) as server:
        with grpc.secure_channel(server.address, grpc.ssl_channel_credentials(authority.cert_pem.bytes())) as channel:
            assert RefereeServiceStub(channel).ListGames(ListGamesRequest()).games
        with closing(HTTPSConnection(server.url.removeprefix("https://"), context=trusting)) as connection:
            server.send(connection, "RefereeService/ListGames", {})
            assert connection.getresponse().status == 200

        with pytest.raises(grpc.RpcError):
            server.referee.ListGames(ListGamesRequest())
        with pytest.raises(ConnectionError):
            server.http("GET", "/healthz")


def test_sigterm_lets_searches_finish_or_answer_early_and_exits_with_0():
    flags = ["--search-threads", 3, "--drain-time", "100ms"]
    with running_server(*flags, launch=fresh_interpreter) as server, server.http_connection() as http:
        health = health_pb2_grpc.HealthStub(server.channel).Watch(health_pb2.HealthCheckRequest())
        assert next(health).status == health_pb2.HealthCheckResponse.SERVING
        analysis = server.advisor.Analyze(asking(AnalyzeRequest))
        server.send(http, "AdvisorService/GetBestMove", {"position": {"record": PLACING}, "search": {"time": "60s"}})
        searches = [server.advisor.GetBestMove.future(asking(GetBestMoveRequest, seconds=60)) for _ in range(2)]
        eventually(lambda: server.metric("niwashi_searches_waiting") == 1)

        server.process.terminate()

        assert next(health).status == health_pb2.HealthCheckResponse.NOT_SERVING
        assert list(analysis)[-1].is_final
        assert all(search.result().advice.shortened for search in searches)
        assert json.load(http.getresponse())["advice"]["shortened"]
        assert server.process.wait(PATIENCE) == 0
        assert [entry["event"] for entry in server.logs() if entry["event"] != "call"] == [
            "serving",
            "draining",
            "stopped",
        ]


def test_a_stopping_server_fails_its_health_checks_first_and_serves_on():
    with running_server("--drain-notice", "1h") as server:
        server.process.terminate()

        eventually(lambda: server.http("GET", "/healthz").status == 503)
        health = health_pb2_grpc.HealthStub(server.channel).Check(health_pb2.HealthCheckRequest())
        assert health.status == health.NOT_SERVING
        assert server.referee.ListGames(ListGamesRequest()).games
        assert server.post("RefereeService/ListGames", {}).status == 200
        assert server.stop() == 0


@in_event_loop
async def test_a_stopping_server_refuses_connections_before_it_refuses_calls():
    async with server_in_loop(referee.mount) as listening, grpc.aio.insecure_channel(listening.grpc) as channel:
        await channel.channel_ready()
        port = int(listening.grpc.rpartition(":")[2])

        stop_listening(port)

        await asyncio.to_thread(eventually, lambda: not is_listening(port))
        assert (await RefereeServiceStub(channel).ListGames(ListGamesRequest())).games


def test_a_draining_server_takes_no_new_call_and_a_second_signal_ends_the_wait():
    with running_server("--drain-time", "1h") as server:
        search = server.advisor.GetBestMove.future(asking(GetBestMoveRequest, seconds=60))
        eventually(lambda: server.metric("niwashi_searches_running"))

        server.process.send_signal(signal.SIGINT)

        eventually(lambda: server.http("GET", "/healthz").status == 503)
        eventually(lambda: server.post("RefereeService/ListGames", {}).json.get("code") == "unavailable")
        assert server.post("AdvisorService/Analyze", b"", STREAMING).status == 503
        assert server.referee.ListGames.future(ListGamesRequest()).code() == grpc.StatusCode.UNAVAILABLE
        assert not search.done()
        assert server.stop() == 0
        assert search.result().advice.shortened
