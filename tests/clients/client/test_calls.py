import re

import pytest
from google.protobuf.json_format import MessageToDict

from niwashi.clients import Client, Code, ServiceError, client_seat, invited_seat
from niwashi.engine import Position
from niwashi.engine.registry import GAME_NAMES
from niwashi.v1 import advisor_pb2, matches_pb2, referee_pb2
from tests.cases import find_case
from tests.clients.examples import EXAMPLES, GARDENS, TAKENOKO

RECORD = TAKENOKO.read_text()
POSITION = Position.from_record(RECORD)
MOVES = [str(move) for move in POSITION.legal_moves()]


def refusal(call, *arguments, **keywords):
    with pytest.raises(ServiceError) as raised:
        call(*arguments, **keywords)
    return raised.value


def test_every_call_of_the_api_has_a_documented_method():
    for module in referee_pb2, advisor_pb2, matches_pb2:
        (service,) = module.DESCRIPTOR.services_by_name.values()
        for name in service.methods_by_name:
            assert getattr(Client, re.sub("(?<=.)([A-Z])", r"_\1", name).lower()).__doc__


def test_the_referee_lists_describes_plays_and_judges(client):
    assert [game.name for game in client.list_games()] == list(GAME_NAMES)
    assert [move.notation for move in client.describe_position(RECORD).legal_moves] == MOVES
    played = client.apply_move(RECORD, MOVES[0])
    assert Position.from_record(played.position.record) == POSITION.play(MOVES[0])
    case = find_case("games/takenoko-2p-01")
    assert list(client.adjudicate(case.text).scores) == case.scores
    assert len(client.score_table("gardens", (EXAMPLES / "gardens-table.txt").read_bytes()).winners) == 1


def test_a_position_may_come_in_any_form(client):
    snapshot = client.describe_position(RECORD).snapshot
    as_json = POSITION.snapshot(POSITION.to_move)
    forms = [
        RECORD.encode("utf-16"),
        POSITION,
        snapshot,
        as_json,
        MessageToDict(snapshot),
        Position.from_snapshot(as_json),
    ]
    for form in forms:
        assert sorted(move.notation for move in client.describe_position(form).legal_moves) == sorted(MOVES)


def test_the_advisor_keeps_to_the_limits_and_the_moves_that_it_is_given(client):
    advice = client.get_best_move(RECORD, iterations=50, seed=1, only=MOVES[:3], exclude=MOVES[0])
    assert advice.iterations == 50
    assert {candidate.move.notation for candidate in advice.candidates} <= set(MOVES[1:3])
    assert client.play_turn(GARDENS.read_text(), level=1).steps
    assert list(client.analyze(RECORD, iterations=50))[-1].is_final
    assert list(client.review_game(GARDENS.read_text(), iterations=4))[-1].review.game == "gardens"


def test_a_match_is_created_joined_played_handed_over_and_deleted(client):
    seats = [client_seat("Ada"), invited_seat()]
    created = client.create_match("gardens", seats, allow_hints=True, move_limit=600, title="Every call")
    match_id, token = created.match.id, created.access[0].seat_token
    assert client.join_match(created.access[1].invitation, name="Bo").match.seats[1].name == "Bo"
    hint = client.get_hint(token)
    played = client.play_move(token, hint.sequence, hint.advice.move)
    assert client.list_events(match_id=match_id, after_sequence=hint.sequence).events[0] == played.events[0]
    assert client.hand_seat_to_ai(match_id, 2, level=1).seats[1].kind == matches_pb2.SEAT_KIND_AI
    assert client.resign(token).id == match_id
    assert list(client.watch_match(token))[-1].match.is_over
    assert match_id in [match.id for match in client.list_matches(is_over=True).matches]
    client.delete_match(match_id)
    assert refusal(client.get_match, match_id=match_id).code is Code.NOT_FOUND


def test_table_options_are_given_as_to_the_engine(client):
    options = {"max_rounds": 5, "mirror": True}
    match = client.create_match("takenoko", [client_seat()] * 2, options=options).match
    assert match.description.options == Position.start("takenoko", 2, options).options


def test_an_error_names_its_line(client):
    case = find_case("malformed/misspelt-move")
    error = refusal(client.describe_position, case.text)
    assert (error.code, error.reason, error.line) == (Code.INVALID_ARGUMENT, "MALFORMED_LINE", case.line)
    assert 'did you mean "gardener"' in error.message


@pytest.mark.parametrize(
    ("plot", "field", "cause"),
    [
        ({"height": 9}, ".height", "0 to 4"),
        ({"height": "tall"}, ".height", "expected a whole number"),
        ({"height": 2**40}, ".height", "out of range"),
        ({"colour": "grean"}, ".colour", 'did you mean "green"'),
        ({"hieght": 1}, ".hieght", 'did you mean "height"'),
        ({"cell": [1, 0]}, ".cell", "expected an object"),
    ],
)
def test_an_error_names_its_field(server, plot, field, cause):
    snapshot = POSITION.snapshot(1)
    snapshot["takenoko"]["plots"][1] |= plot
    with Client(server.address) as client:
        error = refusal(client.describe_position, snapshot)
    assert error.field == f"position.snapshot.takenoko.plots[1]{field}"
    assert cause in error.message


def test_a_record_of_any_size_gets_a_verdict(client):
    verdict = client.adjudicate(RECORD + "#" * 2**23)
    assert verdict.status == referee_pb2.VERDICT_STATUS_MALFORMED
    assert "over 1 MiB" in verdict.error.message


def test_an_error_in_the_source_of_records_reaches_the_caller(client):
    def records():
        yield RECORD
        raise OSError("the disk is gone")

    with pytest.raises(OSError, match="the disk is gone"):
        list(client.adjudicate_many(records()))
