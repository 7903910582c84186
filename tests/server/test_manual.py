"""The recipes of the manual, run from its own text with independent clients and a real proxy."""

import json
import re
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection

import grpc
import pytest

from niwashi.api.errors import Code
from niwashi.engine import Position, adjudicate
from niwashi.v1.advisor_pb2 import GetBestMoveRequest
from niwashi.v1.advisor_pb2_grpc import AdvisorServiceStub
from niwashi.v1.referee_pb2 import AdjudicateRequest, DescribePositionRequest
from niwashi.v1.referee_pb2_grpc import RefereeServiceStub
from tests.cases import find_case
from tests.server.matches.playing import start
from tests.server.proxy import ROOT, blocks, documented_nginx, free_ports, running_nginx
from tests.server.running import PATIENCE, STREAMING, eventually, framed, refusal, running_server, unframed
from tests.server.samples import OPENING, asking

pytestmark = pytest.mark.ci


def recipe(program, words):
    (found,) = [block for block in blocks("api.md", "sh") if re.search(rf"\b{program} ", block) and words in block]
    return found


def run(server, script):
    script = script.replace("localhost:50051", server.address).replace("http://localhost:8080", server.url)
    command = ["bash", "-euo", "pipefail", "-c", script]
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True, timeout=PATIENCE).stdout


def test_grpcurl_lists_and_describes_the_services(server):
    output = run(server, recipe("grpcurl", " list"))

    assert "niwashi.v1.RefereeService\n" in output
    assert "rpc GetBestMove" in output


@pytest.mark.parametrize("program", ["grpcurl", "curl"])
def test_the_manuals_command_gets_a_move(server, program):
    advice = json.loads(run(server, recipe(program, "/GetBestMove")))["advice"]

    assert advice["move"]["notation"] == advice["candidates"][0]["move"]["notation"]
    assert Position.start("takenoko").parse_move(advice["move"]["notation"]).details["kind"]


def test_grpcurl_follows_an_analysis(server):
    output = run(server, recipe("grpcurl", "/Analyze"))

    assert (output.count('"advice"') > 1, output.count('"is_final": true')) == (True, 1)


def test_curl_gets_a_verdict_on_a_file(server):
    verdict = json.loads(run(server, recipe("curl", "/Adjudicate")))["verdict"]

    assert verdict["scores"] == adjudicate((ROOT / "examples/takenoko-finished.game").read_bytes()).scores


def test_curl_gets_the_error_that_the_manual_shows(server):
    error = json.loads(run(server, recipe("curl", "/DescribePosition")))

    for detail in error["details"]:
        del detail["value"]
    assert error in map(json.loads, blocks("api.md", "json"))


@contextmanager
def nginx(folder, *replicas):
    with documented_nginx(folder, *replicas) as (address, _), grpc.insecure_channel(address) as channel:
        yield AdvisorServiceStub(channel), RefereeServiceStub(channel)


def test_two_replicas_behind_nginx_answer_alike_and_one_carries_on_when_the_other_is_killed(tmp_path):
    game = find_case("games/takenoko-2p-01")
    with (
        running_server() as doomed,
        running_server() as survivor,
        nginx(tmp_path, doomed, survivor) as (advisor, referee),
    ):

        def answers():
            advice = advisor.GetBestMove(asking(GetBestMoveRequest, iterations=100), PATIENCE).advice
            return list(advice.candidates), referee.Adjudicate(AdjudicateRequest(record=game.text), PATIENCE).verdict

        expected = answers()
        assert expected[1].scores == game.scores
        referee.Adjudicate(AdjudicateRequest(record="#" * 2**21))
        assert answers() == expected
        assert [replica.metric("niwashi_advice_total") for replica in (doomed, survivor)] == [1, 1]

        junk = DescribePositionRequest(position={"record": OPENING + "1 gardner 1,0\n" * 100})
        assert refusal(referee.DescribePosition, junk).code == Code.INVALID_ARGUMENT

        under_way = [advisor.GetBestMove.future(asking(GetBestMoveRequest, seconds=2), PATIENCE) for _ in range(2)]
        eventually(lambda: doomed.metric("niwashi_searches_running"))
        doomed.process.kill()
        doomed.process.wait()

        assert [answers() for _ in range(10)] == [expected] * 10
        codes = [search.code() for search in under_way]
        assert grpc.StatusCode.OK in codes
        assert set(codes) <= {grpc.StatusCode.OK, grpc.StatusCode.UNAVAILABLE}


def watch(server, address, token, headers):
    """The first message of a stream that stays open."""
    with closing(HTTPConnection(address, timeout=PATIENCE)) as connection:
        server.send(connection, "MatchService/WatchMatch", framed({"seatToken": token}), STREAMING | headers)
        reply = connection.getresponse()
        assert reply.status == 200
        return json.loads(reply.read(int.from_bytes(reply.read(5)[1:])))


def test_the_http_port_behind_nginx_streams_both_ways_and_knows_its_own_page(server, client, tmp_path):
    match_id, tokens = start(client)
    with documented_nginx(tmp_path, server) as (_, address):
        assert watch(server, address, tokens[1], {"origin": f"http://{address}"})["match"]["id"] == match_id

        with closing(HTTPConnection(address, timeout=PATIENCE)) as connection:
            games = framed({"record": OPENING + "# a comment\n" * 2000}) * 200
            server.send(connection, "RefereeService/AdjudicateMany", games, STREAMING)
            *verdicts, end = unframed(connection.getresponse().read())
        assert (len(verdicts), end) == (200, {})


def test_a_browser_can_watch_a_match_through_a_bare_proxy_pass(server, client, tmp_path):
    match_id, tokens = start(client)
    (port,) = free_ports(1)
    browser = {"origin": f"http://127.0.0.1:{port}", "sec-fetch-site": "same-origin"}
    with running_nginx(
        tmp_path, f"server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {server.url}; }} }}", port
    ):
        assert watch(server, f"127.0.0.1:{port}", tokens[1], browser)["match"]["id"] == match_id
