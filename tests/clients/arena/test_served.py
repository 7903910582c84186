import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import pytest

from niwashi.v1 import advisor_pb2_grpc
from niwashi.v1.advisor_pb2 import Advice, GetBestMoveResponse
from niwashi.v1.common_pb2 import Move
from tests.bench.bots.playing import EXAMPLES, against_random, causes_for, forfeits_of, seats_of


@contextmanager
def served(get_best_move):
    bot = advisor_pb2_grpc.AdvisorServiceServicer()
    bot.GetBestMove = get_best_move
    server = grpc.server(ThreadPoolExecutor(4))
    advisor_pb2_grpc.add_AdvisorServiceServicer_to_server(bot, server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    try:
        yield f"grpc://127.0.0.1:{port}"
    finally:
        server.stop(None).wait()


def answering(notation):
    return lambda request, context: GetBestMoveResponse(advice=Advice(move=Move(notation=notation)))


def failing(request, context):
    context.abort(grpc.StatusCode.INTERNAL, "the panda got out")


def stalling(request, context):
    while context.is_active():
        time.sleep(0.01)


def test_niwashis_own_server_plays_as_a_bot(server):
    results = against_random(f"grpc://{server.address}", time=0.001, games=4)
    assert forfeits_of(results) == {}
    assert results.players[0].score.value > 0.5
    assert results.players[0].cpu_time is None


def test_the_example_server_plays_whole_games():
    with subprocess.Popen([sys.executable, EXAMPLES / "server.py", "0"], stdout=subprocess.PIPE, text=True) as bot:
        try:
            assert forfeits_of(against_random(bot.stdout.readline().split()[-1])) == {}
        finally:
            bot.kill()


@pytest.mark.parametrize(
    ("bot", "cause"), [(answering("take A bench left"), "illegal"), (answering(""), "illegal"), (failing, "crash")]
)
def test_a_faulty_server_forfeits_each_game_by_its_cause(bot, cause):
    with served(bot) as name:
        assert causes_for(name) == [cause] * 2


def test_a_server_that_stalls_forfeits_on_time():
    with served(stalling) as name:
        assert causes_for(name, time=0.01, grace=0.1) == ["time"] * 2


def test_a_server_that_is_down_forfeits_as_unreachable():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert causes_for(f"grpc://127.0.0.1:{unused.getsockname()[1]}") == ["unreachable"] * 2


def test_a_server_is_sent_its_view_and_its_time_and_no_seed():
    requests = []
    with served(lambda request, context: requests.append(request) or GetBestMoveResponse()) as name:
        seats_of(name, game="takenoko", time=0.25)
    assert len(requests) == 2
    for request in requests:
        assert request.position.record.count("* card ?") >= 3
        assert [field.name for field, _ in request.search.ListFields()] == ["time"]
        assert request.search.time.ToMilliseconds() == 250
