"""Requests that arrive slowly, compressed, or all before any reply is read."""

import asyncio
import gzip
import json
import socket
from contextlib import closing
from http.client import HTTPConnection

import grpc
import pytest
from connectrpc.client import ConnectClientSync
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType

from niwashi.server.referee import service as referee
from niwashi.v1 import referee_pb2 as pb
from tests.server.running import PATIENCE, STREAMING, eventually, framed, in_event_loop, server_in_loop, unframed
from tests.server.samples import OPENING

ADJUDICATE = "/niwashi.v1.RefereeService/Adjudicate"
KEY = "0123456789abcdef"
MIB = 2**20


def connection_to(listening):
    return closing(HTTPConnection(listening.http.removeprefix("http://"), timeout=PATIENCE))


def begin_upload(connection, sent, path=ADJUDICATE, **headers):
    """Send a part of what is promised."""
    headers = {"content-type": "application/json", "content-length": len(sent) + 1} | headers
    connection.request("POST", path, sent, headers)


def error_of(connection):
    return json.load(connection.getresponse())


@in_event_loop
async def test_a_key_is_checked_before_the_request_has_arrived():
    async with server_in_loop(referee.mount, api_key=KEY) as listening:
        with connection_to(listening) as connection:
            begin_upload(connection, b"{")
            assert (await asyncio.to_thread(error_of, connection))["code"] == "unauthenticated"
        async with grpc.aio.insecure_channel(listening.grpc) as channel:
            assert await channel.stream_unary(ADJUDICATE)(timeout=PATIENCE).code() == grpc.StatusCode.UNAUTHENTICATED


@pytest.mark.parametrize("sent", [b"", b" " * MIB], ids=["nothing", "a part"])
@in_event_loop
async def test_an_upload_that_stalls_is_ended(monkeypatch, sent):
    monkeypatch.setattr("niwashi.server.transport.reading.STALL_SECONDS", 0.05)
    async with server_in_loop(referee.mount) as listening:
        with connection_to(listening) as connection:
            await asyncio.to_thread(begin_upload, connection, sent)
            assert "stalled" in (await asyncio.to_thread(error_of, connection))["message"]


@in_event_loop
async def test_a_grpc_request_that_never_arrives_is_ended(monkeypatch):
    monkeypatch.setattr("niwashi.server.transport.reading.STALL_SECONDS", 0.05)
    async with server_in_loop(referee.mount) as listening, grpc.aio.insecure_channel(listening.grpc) as channel:
        assert "stalled" in await channel.stream_unary(ADJUDICATE)(timeout=PATIENCE).details()


@in_event_loop
async def test_unfinished_uploads_share_one_limit_and_give_their_room_back(monkeypatch):
    monkeypatch.setattr("niwashi.server.transport.uploads.MAX_UPLOAD_BYTES", 3 * MIB)

    def status_of(size):
        with connection_to(listening) as connection:
            connection.request("POST", ADJUDICATE, b'{"record": ""}'.rjust(size), {"content-type": "application/json"})
            return connection.getresponse().status

    async with server_in_loop(referee.mount) as listening:
        with connection_to(listening) as stalling:
            await asyncio.to_thread(begin_upload, stalling, b" " * 2 * MIB)
            await asyncio.to_thread(eventually, lambda: waiting_bytes(listening) == 2 * MIB)
            assert [await asyncio.to_thread(status_of, size) for size in (2 * MIB, 100)] == [429, 200]
        await asyncio.to_thread(eventually, lambda: waiting_bytes(listening) == 0)
        assert await asyncio.to_thread(status_of, 2 * MIB) == 200


def waiting_bytes(listening):
    with connection_to(listening) as connection:
        connection.request("GET", "/metrics")
        samples = dict(line.rsplit(" ", 1) for line in connection.getresponse().read().decode().splitlines())
    return float(samples["niwashi_upload_bytes"])


def send_all_then_read(address, frames, is_chunked):
    """With small buffers, so that few games fill them."""
    with closing(HTTPConnection(address, timeout=PATIENCE)) as connection:
        connection.connect()
        for option in (socket.SO_SNDBUF, socket.SO_RCVBUF):
            connection.sock.setsockopt(socket.SOL_SOCKET, option, 2**17)
        connection.request("POST", f"{ADJUDICATE}Many", iter(frames) if is_chunked else b"".join(frames), STREAMING)
        return list(unframed(connection.getresponse().read()))


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_stream_that_is_all_sent_before_any_verdict_is_read_finishes(server, is_chunked):
    """The verdicts fill the way back while the last games are still to be sent."""
    games = [framed({"id": str(number), "record": OPENING + f"1 {'x' * 190}\n" * 100}) for number in range(150)]
    games += [framed({"id": str(number), "record": "#" * 3 * MIB}) for number in range(150, 154)]

    *verdicts, end = send_all_then_read(server.url.removeprefix("http://"), games, is_chunked)

    assert ([int(verdict["id"]) for verdict in verdicts], end) == (list(range(154)), {})


@in_event_loop
async def test_a_stream_that_is_too_long_to_hold_says_so(monkeypatch):
    monkeypatch.setattr("niwashi.server.transport.uploads.MAX_UPLOAD_BYTES", MIB)
    async with server_in_loop(referee.mount) as listening:
        games = [framed({"record": "#" * 2**16})] * 100
        (end,) = await asyncio.to_thread(send_all_then_read, listening.http.removeprefix("http://"), games, False)

    assert "send it in parts" in end["error"]["message"]


def test_a_stream_of_no_stated_length_is_answered_game_by_game(server):
    with server.http_connection() as connection:
        connection.request("POST", f"{ADJUDICATE}Many", None, STREAMING | {"transfer-encoding": "chunked"})
        game = framed({"id": "first", "record": OPENING})
        for piece in (game[:3], game[3:]):
            connection.send(b"%x\r\n%s\r\n" % (len(piece), piece))

        assert next(unframed(connection.getresponse().read1()))["id"] == "first"


class Binary:
    def name(self):
        return "proto"

    def encode(self, message):
        return message.SerializeToString()

    def decode(self, data, message_class):
        return message_class.FromString(bytes(data))


def test_the_connect_client_works_with_its_default_compression(server):
    def method(name, stream_type):
        kinds = {"input": getattr(pb, f"{name}Request"), "output": getattr(pb, f"{name}Response")}
        about = {"idempotency_level": IdempotencyLevel.UNKNOWN, "stream_type": stream_type}
        return MethodInfo(name=name, service_name="niwashi.v1.RefereeService", **kinds, **about)

    with ConnectClientSync(server.url, codec=Binary()) as client:
        one = client.execute_unary(
            request=pb.AdjudicateRequest(record=OPENING), method=method("Adjudicate", StreamType.UNARY)
        )
        many = client.execute_bidi_stream(
            request=iter([pb.AdjudicateManyRequest(record=OPENING)] * 2),
            method=method("AdjudicateMany", StreamType.BIDI_STREAM),
        )

        assert [reply.verdict for reply in many] == [one.verdict] * 2


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (gzip.compress(b" " * (4 * MIB + 1)), "resource_exhausted"),
        (gzip.compress(b"") * 200_000, "invalid_argument"),
        (gzip.compress(b'{"record": ""}')[:-4], "invalid_argument"),
        (b'{"record": ""}', "invalid_argument"),
    ],
    ids=["too large", "many members", "cut short", "not gzip"],
)
def test_a_compressed_request_has_the_same_limits(server, body, code):
    assert server.post("RefereeService/Adjudicate", body, {"content-encoding": "gzip"}).json["code"] == code


def test_a_reply_is_never_compressed(server):
    assert server.post("RefereeService/ListGames", {}, {"accept-encoding": "gzip"}).json["games"]
