"""The limits of the manual: each works at its edge, and is refused clearly just past it."""

import json
from datetime import timedelta

import grpc
import pytest

from niwashi.clients import client_seat, invited_seat
from niwashi.engine.gardens.decks import STAND_IN_FILE
from niwashi.v1 import referee_pb2
from niwashi.v1.advisor_pb2 import AnalyzeRequest
from niwashi.v1.common_pb2 import Move, Snapshot
from niwashi.v1.referee_pb2 import AdjudicateManyRequest, AdjudicateRequest
from tests.server.matches.playing import refused, start
from tests.server.running import refusal
from tests.server.samples import FORCED, GARDENS_START, OPENING, asking

KIB, MIB = 2**10, 2**20
WEEK = 7 * 86400
DECKS = STAND_IN_FILE.read_text()


def padded(text, size):
    return text + "#" * (size - len(text.encode()))


def of_size(size, make):
    """The message that `make` builds around as much padding as brings it to this size."""
    message = make(2 * size - make(size).ByteSize())
    assert message.ByteSize() == size
    return message


def join(client, **fields):
    return client.join_match(start(client, seats=[invited_seat()] * 2)[1][1], **fields)


def poll(client, seconds):
    return client.list_events(start(client)[1][1], wait=seconds)


def play(client, size):
    return client.apply_move(FORCED, of_size(size, lambda padding: Move(notation="end".ljust(padding))))


def create_with_decks(client, size):
    return start(client, "gardens", decks=padded(DECKS, size))


EDGES = {
    "position.record_bytes": (MIB, lambda client, size: client.describe_position(padded(OPENING, size))),
    "position.decks": (MIB, lambda client, size: client.describe_position(GARDENS_START, decks=padded(DECKS, size))),
    "move": (KIB, play),
    "only": (1000, lambda client, count: client.get_best_move(FORCED, only=["end"] * count)),
    "search.time": (60, lambda client, seconds: client.get_best_move(FORCED, time=seconds)),
    "search.iterations": (2 * 10**9, lambda client, count: client.get_best_move(FORCED, iterations=count)),
    "search.level": (10, lambda client, level: client.get_best_move(FORCED, level=level)),
    "iterations": (100_000, lambda client, count: list(client.review_game(OPENING, iterations=count))),
    "decks": (64 * KIB, create_with_decks),
    "title": (100, lambda client, length: start(client, title="é" * length)),
    "seats[0].name": (100, lambda client, length: start(client, seats=[client_seat("é" * length)] * 2)),
    "retry_secret": (100, lambda client, length: join(client, retry_secret="x" * length)),
    "time_control.initial": (WEEK, lambda client, seconds: start(client, initial_time=seconds)),
    "wait": (30, poll),
}


@pytest.mark.parametrize("field", EDGES)
def test_a_field_may_reach_its_limit_but_not_pass_it(client, field):
    limit, call = EDGES[field]

    call(client, limit)

    assert refused(call, client, limit + 1).field == field


def test_a_clock_may_be_as_short_as_a_tenth_of_a_second(client):
    assert start(client, move_limit=0.1)
    assert refused(start, client, move_limit=0.099).field == "time_control.move_limit"


def test_reports_may_come_each_hundredth_of_a_second(server):
    def every(milliseconds):
        return asking(AnalyzeRequest, FORCED, report_interval=timedelta(milliseconds=milliseconds))

    assert next(server.advisor.Analyze(every(10))).is_final
    assert refusal(server.advisor.Analyze, every(9)).field == "report_interval"


def test_a_snapshot_is_read_up_to_64_kib(client):
    def reason(size):
        return refused(client.describe_position, of_size(size, lambda seats: Snapshot(departed=[1] * seats))).reason

    assert (reason(64 * KIB), reason(64 * KIB + 1)) == ("INVALID_FIELD", "OVER_LIMIT")


def test_a_json_request_is_read_up_to_20000_values(server):
    def message(count):
        return server.post("AdvisorService/GetBestMove", {"only": [{}] * count}).json["message"]

    assert "a position is required" in message(20_000)
    assert "at most 20000 values" in message(20_001)


def test_a_json_request_is_read_up_to_4_mib(server):
    def status(size):
        return server.post("RefereeService/Adjudicate", json.dumps({"record": OPENING}).ljust(size).encode()).status

    assert (status(4 * MIB), status(4 * MIB + 1)) == (200, 429)


@pytest.mark.parametrize("compression", [grpc.Compression.NoCompression, grpc.Compression.Gzip])
def test_a_grpc_request_is_read_up_to_4_mib_however_small_it_is_compressed(server, compression):
    def code(size):
        request = of_size(size, lambda padding: AdjudicateRequest(record="#" * padding))
        return server.referee.Adjudicate.future(request, compression=compression).code()

    assert (code(4 * MIB), code(4 * MIB + 1)) == (grpc.StatusCode.OK, grpc.StatusCode.RESOURCE_EXHAUSTED)


def test_a_stream_of_games_goes_on_after_a_long_id_or_record_and_ends_at_a_message_over_4_mib(server):
    games = [
        AdjudicateManyRequest(record=OPENING, id="x" * 1000),
        AdjudicateManyRequest(record=OPENING, id="x" * 1001),
        AdjudicateManyRequest(record="#" * 2 * MIB),
        AdjudicateManyRequest(record="#" * 4 * MIB),
    ]
    replies = server.referee.AdjudicateMany(iter(games))

    assert next(replies).verdict.status == referee_pb2.VERDICT_STATUS_UNFINISHED
    assert "at most 1000 characters" in next(replies).failure
    assert "over 1 MiB" in next(replies).verdict.error.message
    assert replies.code() == grpc.StatusCode.RESOURCE_EXHAUSTED


def test_a_verdict_lists_the_first_thousand_faults(client):
    assert len(client.adjudicate(OPENING + "1 x\n" * 1001).faults) == 1000
