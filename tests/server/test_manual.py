"""The recipes of the manual, run from its own text with independent clients and a real proxy."""

import json
import re
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import grpc
import pytest

from niwashi.engine import Position, adjudicate
from niwashi.server.errors import Code
from niwashi.v1.advisor_pb2 import GetBestMoveRequest
from niwashi.v1.advisor_pb2_grpc import AdvisorServiceStub
from niwashi.v1.referee_pb2 import AdjudicateRequest, DescribePositionRequest
from niwashi.v1.referee_pb2_grpc import RefereeServiceStub
from tests.cases import find_case
from tests.server.running import PATIENCE, eventually, refusal, running_server
from tests.server.samples import OPENING, asking

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.ci


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.MULTILINE | re.DOTALL)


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
def nginx(folder, first, second):
    """The manual's configuration, on loopback, with its files in `folder`."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        address = f"127.0.0.1:{spare.getsockname()[1]}"
    (site,) = blocks("server.md", "nginx")
    for placeholder, actual in {
        "127.0.0.1:50051": address,
        "127.0.0.1:50061": first,
        "127.0.0.1:50062": second,
    }.items():
        assert placeholder in site
        site = site.replace(placeholder, actual)
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    process = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{process} http {{ access_log off; {paths}\n{site} }}")
    with subprocess.Popen(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]) as proxy:
        try:
            with grpc.insecure_channel(address, [("grpc.initial_reconnect_backoff_ms", 100)]) as channel:
                grpc.channel_ready_future(channel).result(PATIENCE)
                yield AdvisorServiceStub(channel), RefereeServiceStub(channel)
        finally:
            proxy.kill()


def test_two_replicas_behind_nginx_answer_alike_and_one_carries_on_when_the_other_is_killed(tmp_path):
    game = find_case("games/takenoko-2p-01")
    with (
        running_server() as doomed,
        running_server() as survivor,
        nginx(tmp_path, doomed.address, survivor.address) as (advisor, referee),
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
