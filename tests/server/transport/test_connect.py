import json
from pathlib import Path

import pytest

from niwashi.v1.referee_pb2 import ListGamesResponse
from tests.server.running import STREAMING, eventually, framed, unframed
from tests.server.samples import OPENING, PLACING

DESCRIBE = "RefereeService/DescribePosition"


def detail(reply, name):
    return next(detail["debug"] for detail in reply.json["details"] if detail["type"] == name)


def test_zero_values_are_written(server):
    description = server.post(DESCRIBE, {"position": {"record": OPENING}}).json["description"]

    assert (description["isOver"], description["winners"], description["scores"]) == (False, [], [0, 0])
    assert description["snapshot"]["takenoko"]["panda"] == {"q": 0, "r": 0}


def test_a_reply_can_be_sent_back_and_names_can_be_snake_case(server):
    first = server.post(DESCRIBE, {"position": {"record": PLACING}}).json["description"]

    again = server.post(DESCRIBE, {"position": {"snapshot": first["snapshot"]}, "include_chance_outcomes": True})

    assert again.json["description"]["legalMoves"] == first["legalMoves"]


def test_an_unknown_field_is_refused_by_its_path(server):
    reply = server.post(DESCRIBE, {"position": {"snapshot": {"takenoko": {"plots": [{}, {"hieght": 1}]}}}})

    assert (reply.status, reply.json["code"]) == (400, "invalid_argument")
    assert detail(reply, "google.rpc.BadRequest")["fieldViolations"] == [
        {
            "field": "position.snapshot.takenoko.plots[1].hieght",
            "description": 'unknown field "hieght"; did you mean "height"?',
        }
    ]


def test_a_snapshots_file_and_a_time_as_typed_can_be_sent_as_they_are(server):
    snapshot = json.loads((Path(__file__).parents[3] / "examples/takenoko-snapshot.json").read_text())

    reply = server.post("AdvisorService/GetBestMove", {"position": {"snapshot": snapshot}, "search": {"time": "5ms"}})

    assert reply.json["advice"]["move"]["notation"]


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"search": {"time": "soon"}}, "search.time"),
        ({"search": {"iterations": "many"}}, "search.iterations"),
        ({"only": [{"takenoko": {"kind": "pnda"}}]}, "only[0].takenoko.kind"),
    ],
)
def test_a_wrong_value_is_refused_by_its_path(server, fields, field):
    reply = server.post("AdvisorService/GetBestMove", fields)

    assert detail(reply, "google.rpc.BadRequest")["fieldViolations"][0]["field"] == field


@pytest.mark.parametrize(
    ("method", "fields", "message"),
    [
        ("MatchService/GetMatch", {"seatToken": ["seat_a"]}, "seat_token: expected text"),
        ("MatchService/GetMatch", {"seatToken": "a", "matchId": "b"}, 'match_id: give this or "seat_token", not both'),
        ("MatchService/CreateMatch", {"options": {"mirror": None}}, "options: expected an object of table options"),
        ("RefereeService/Adjudicate", {"recordBytes": 7}, "record_bytes: expected bytes in base64"),
    ],
)
def test_a_value_of_the_wrong_shape_is_refused_in_plain_words(server, method, fields, message):
    assert server.post(method, fields).json["message"].startswith(message)


def test_a_table_option_can_be_a_number_or_true(server):
    request = {"game": "takenoko", "seats": [{"kind": "client"}] * 2, "options": {"max-rounds": 5, "mirror": True}}

    options = server.post("MatchService/CreateMatch", request).json["match"]["description"]["options"]

    assert (options["max-rounds"], options["mirror"]) == ("5", "yes")


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[]",
        b"null",
        b"\xff\xfe\xfd",
        b"[" * 100_000,
        b'{"position": "text"}',
        b'{"position": {"record": 7}}',
        b'{"position": {"record": "\\ud800"}}',
        b'{"\\ud800": 1}',
        b'{"position": {"record": "", "snapshot": {}}}',
        b'{"position": {"recordBytes": "\\u00e9"}}',
        b'{"position": {"snapshot": {"takenoko": {"plots": {}}}}}',
        b'{"position": {"snapshot": {"takenoko": {"plots": [null]}}}}',
        b'{"position": {"snapshot": {"takenoko": {"turn": {"phase": "\\ud800"}}}}}',
        b'{"position": {"snapshot": {"takenoko": {"turn": {"phase": [1]}}}}}',
        b'{"position": {"snapshot": {"takenoko": {"turn": {"phase": 1e400}}}}}',
        b'{"position": {"snapshot": {"departed": [' + b"1," * 30_000 + b"1]}}}",
        b'{"search": {"iterations": 1, "iterations": 2}}',
        b'{"search": {"iterations": 1e400}}',
        b'{"search": {"iterations": ' + b"9" * 5000 + b"}}",
        b'{"search": {"time": "999999999999d"}}',
        b'{"includeBeliefs": true, "include_beliefs": true}',
        b'{"search": {"time": 1}}',
        b'{"search": {"time": "1e400s"}}',
    ],
    ids=lambda body: body[-30:].decode("latin-1"),
)
def test_bad_json_is_the_callers_fault(server, body):
    reply = server.post("AdvisorService/GetBestMove", body)

    assert (reply.status, reply.json["code"]) == (400, "invalid_argument")
    assert len(reply.json["message"]) < 400
    assert "a position is required" not in reply.json["message"]


def test_an_errors_details_can_be_read_without_protobuf(server):
    reply = server.post(DESCRIBE, {"position": {"record": OPENING + "1 gardner 1,0"}})

    assert detail(reply, "google.rpc.ErrorInfo")["reason"] == "MALFORMED_LINE"
    assert detail(reply, "niwashi.v1.Fault")["line"] == 9


def test_a_request_over_four_mebibytes_is_refused(server):
    reply = server.post("RefereeService/Adjudicate", {"record": "#" * 4 * 2**20})

    assert reply.json["code"] == "resource_exhausted"


def test_binary_messages_are_served_too(server):
    reply = server.post("RefereeService/ListGames", b"", {"content-type": "application/proto"})

    assert ListGamesResponse.FromString(reply.body).games[0].name == "takenoko"


def test_a_timeout_header_is_the_deadline(server):
    request = {"position": {"record": PLACING}, "search": {"time": "60s"}}

    def answered_in_time():
        return server.post("AdvisorService/GetBestMove", request, {"connect-timeout-ms": "300"}).json.get("advice")

    assert eventually(answered_in_time)["shortened"]


def test_analysis_streams(server):
    request = {"position": {"record": PLACING}, "search": {"iterations": 100}}

    *_, final, end = unframed(server.post("AdvisorService/Analyze", framed(request), STREAMING).body)

    assert (final["isFinal"], final["advice"]["iterations"], end) == (True, 100, {})


def test_games_stream_in_and_a_broken_frame_ends_the_stream_with_an_error(server):
    body = framed({"id": "a", "record": OPENING}, {"id": "b", "record": "junk"}) + b"\0\0"

    first, second, end = unframed(server.post("RefereeService/AdjudicateMany", body, STREAMING).body)

    assert (first["id"], second["verdict"]["status"]) == ("a", "VERDICT_STATUS_MALFORMED")
    assert end["error"]["code"] == "invalid_argument"


@pytest.mark.parametrize(
    ("verb", "method", "content_type", "status", "hint"),
    [
        ("POST", "RefereeService/ListGames", "application/x-www-form-urlencoded", 415, "application/json"),
        ("POST", "RefereeService/ListGames", "application/grpc", 415, "application/json"),
        ("POST", "AdvisorService/Analyze", "application/json", 415, "application/connect+json"),
        ("GET", "RefereeService/ListGames", "application/json", 405, "POST"),
        ("POST", "RefereeService/ListGame", "application/json", 404, "ListGames"),
        ("POST", "AdvisorService/BestMove", "application/json", 404, "GetBestMove"),
    ],
)
def test_a_wrong_call_says_what_is_right(server, verb, method, content_type, status, hint):
    reply = server.http(verb, f"/niwashi.v1.{method}", b"{}", {"content-type": content_type})

    assert reply.status == status
    assert hint in reply.json["message"]
