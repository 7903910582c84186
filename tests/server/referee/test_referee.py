import subprocess
import sys

import grpc
import pytest

from niwashi import engine
from niwashi.api.errors import Code
from niwashi.api.messages import to_dict
from niwashi.v1 import referee_pb2 as pb
from niwashi.v1.common_pb2 import DeckFile, Move, Position, Snapshot
from niwashi.v1.takenoko_pb2 import TakenokoMove
from tests.cases import find_case
from tests.server.running import refusal
from tests.server.samples import GARDENS_START, ONE_PLOT, OPENING, PLACING

PANDA_TO_THE_PLOT = TakenokoMove(kind=TakenokoMove.KIND_PANDA, cell={"q": 1})


def describe(server, position, **fields):
    return server.referee.DescribePosition(pb.DescribePositionRequest(position=position, **fields)).description


def apply(server, position, move, **fields):
    return server.referee.ApplyMove(pb.ApplyMoveRequest(position=position, move=move, **fields))


def test_the_games_come_with_their_options_and_cards(server):
    games = {game.name: game for game in server.referee.ListGames(pb.ListGamesRequest()).games}

    takenoko = games["takenoko"]
    assert (takenoko.min_players, takenoko.max_players, games["gardens"].min_players) == (2, 4, 1)
    assert "mirror" in [option.name for option in takenoko.options]
    assert sum(card.takenoko.copies for card in takenoko.cards) == 45
    line = next(card.takenoko for card in takenoko.cards if card.takenoko.name == "plot-green-line")
    assert (line.points, len(line.pattern), bool(line.text)) == (2, 3, True)
    assert sum(card.gardens.copies for card in games["gardens"].cards) == 96


def test_an_unknown_game_is_refused(server):
    error = refusal(server.referee.ListGames, pb.ListGamesRequest(game="chess"))

    assert (error.code, error.field) == (Code.INVALID_ARGUMENT, "game")


@pytest.mark.parametrize(
    "move",
    [
        Move(notation="Panda (1, 0)"),
        Move(takenoko=PANDA_TO_THE_PLOT),
        Move(notation="panda 1,0", takenoko=PANDA_TO_THE_PLOT),
    ],
    ids=["notation", "typed", "both"],
)
def test_a_move_is_taken_in_either_form_and_comes_back_with_its_effects(server, move):
    reply = apply(server, Position(record=ONE_PLOT), move)

    assert reply.move == Move(notation="panda 1,0", takenoko=PANDA_TO_THE_PLOT)
    assert [to_dict(effect.takenoko)["kind"] for effect in reply.effects] == ["panda_moved", "eaten"]
    assert reply.position.record.endswith("1 panda 1,0\n")
    assert reply.description.snapshot.takenoko.players[0].eaten.green == 1


@pytest.mark.parametrize(
    ("move", "code", "reason", "field"),
    [
        (Move(notation="panda 2,0"), Code.FAILED_PRECONDITION, "ILLEGAL_MOVE", "move"),
        (Move(notation="weather sun"), Code.FAILED_PRECONDITION, "ILLEGAL_MOVE", "move"),
        (Move(notation="pnda 1,0"), Code.INVALID_ARGUMENT, "MALFORMED_MOVE", "move.notation"),
        (Move(notation="x" * 2000), Code.INVALID_ARGUMENT, "OVER_LIMIT", "move"),
        (Move(), Code.INVALID_ARGUMENT, "INVALID_FIELD", "move"),
        (Move(notation="end", takenoko=PANDA_TO_THE_PLOT), Code.INVALID_ARGUMENT, "INVALID_FIELD", "move"),
        (Move(gardens={}), Code.INVALID_ARGUMENT, "INVALID_FIELD", "move.gardens"),
        (Move(takenoko={"kind": 99}), Code.INVALID_ARGUMENT, "INVALID_FIELD", "move.takenoko.kind"),
    ],
)
def test_a_bad_move_is_refused_by_its_field(server, move, code, reason, field):
    error = refusal(apply, server, Position(record=ONE_PLOT), move)

    assert (error.code, error.reason, error.field) == (code, reason, field)


def test_a_client_with_no_history_plays_on_from_snapshot_to_snapshot(server):
    position = Position(snapshot=describe(server, Position(record=OPENING)).snapshot)

    for notation in ("channel", "draw panda", "card panda-pink", "end"):
        reply = apply(server, position, Move(notation=notation))
        position = reply.position

    assert (reply.description.to_move, reply.description.viewer) == (2, 1)
    assert "panda-pink" in position.snapshot.takenoko.players[0].hand


def test_chance_outcomes_are_listed_on_request(server):
    drawing = Position(record=OPENING + "1 draw panda\n")

    outcomes = describe(server, drawing, include_chance_outcomes=True).chance_outcomes

    assert sum(outcome.probability for outcome in outcomes) == pytest.approx(1)
    assert not describe(server, drawing).chance_outcomes


def test_too_many_chance_outcomes_for_one_reply_are_cut_to_the_likeliest(server):
    description = describe(server, Position(record=GARDENS_START), include_chance_outcomes=True)

    probabilities = [outcome.probability for outcome in description.chance_outcomes]
    assert len(probabilities) == 2000 < description.chance_outcome_count
    assert probabilities == sorted(probabilities, reverse=True)


@pytest.mark.parametrize(("viewer", "hands"), [(None, [3, 0]), (2, [0, 3]), (0, [0, 0])])
def test_a_snapshot_shows_only_its_viewers_hand(server, viewer, hands):
    dealt = OPENING.replace("* card ?\n" * 3, "* card plot-pink-line\n* card gardener-green-plain\n* card panda-pink\n")

    players = describe(server, Position(record=dealt), viewer=viewer).snapshot.takenoko.players

    assert [len(player.hand) for player in players] == hands


def test_a_viewer_must_be_at_the_table(server):
    assert refusal(describe, server, Position(record=OPENING), viewer=3).field == "viewer"


def test_an_impossible_snapshot_is_refused_with_its_field(server):
    snapshot = describe(server, Position(record=ONE_PLOT)).snapshot
    snapshot.takenoko.plots[0].height = 5

    error = refusal(describe, server, Position(snapshot=snapshot))

    assert (error.code, error.field) == (Code.INVALID_ARGUMENT, "position.snapshot.takenoko.plots[0].height")


@pytest.mark.parametrize(
    ("position", "field"),
    [
        (Position(), "position"),
        (Position(record=""), "position.record"),
        (Position(snapshot=Snapshot()), "position.snapshot"),
        (Position(snapshot=Snapshot(departed=[1] * 100_000)), "position.snapshot"),
    ],
    ids=["none", "empty record", "empty snapshot", "huge snapshot"],
)
def test_a_position_must_be_one(server, position, field):
    error = refusal(describe, server, position)

    assert (error.code, error.field) == (Code.INVALID_ARGUMENT, field)


def test_an_illegal_game_is_a_verdict_with_the_alternatives(server):
    verdict = server.referee.Adjudicate(pb.AdjudicateRequest(record=PLACING + "1 place green 2,0\n")).verdict

    assert (verdict.status, verdict.error.line) == (pb.VERDICT_STATUS_ILLEGAL, 11)
    assert "place green 1,0" in verdict.error.alternatives


def test_a_saved_record_is_read_in_any_encoding(server):
    saved = OPENING.replace("players: 2", "players: 2\nname-1: Zoë").replace("\n", "\r\n").encode("utf-16")

    assert describe(server, Position(record_bytes=saved)).tags == {"name-1": "Zoë"}


@pytest.mark.parametrize(
    "junk", ["1 gardner 1,0", "竹" * 300, "1 claim " + "\x1b" * 300], ids=["typo", "wide", "escapes"]
)
def test_the_details_of_any_number_of_faults_fit_a_clients_trailers(server, junk):
    with grpc.insecure_channel(server.address, [("grpc.absolute_max_metadata_size", 8192)]) as strict:
        call = type(server.referee)(strict).DescribePosition
        error = refusal(call, pb.DescribePositionRequest(position=Position(record=OPENING + f"{junk}\n" * 500)))

    assert (error.faults[0].line, error.metadata["faultCount"]) == (9, "500")


@pytest.mark.parametrize(("game", "field"), [("chess", "game"), ("takenoko", "table"), ("gardens", "table")])
def test_a_table_that_cannot_be_scored_is_refused_by_the_field_at_fault(server, game, field):
    assert refusal(server.referee.ScoreTable, pb.ScoreTableRequest(game=game, table="A: steam")).field == field


def test_a_record_over_a_mebibyte_is_malformed(server):
    verdict = server.referee.Adjudicate(pb.AdjudicateRequest(record=OPENING + "#" * 2**21)).verdict

    assert (verdict.status, "1 MiB" in verdict.error.message) == (pb.VERDICT_STATUS_MALFORMED, True)


def test_a_request_over_four_mebibytes_is_refused(server):
    with pytest.raises(grpc.RpcError) as failure:
        server.referee.Adjudicate(pb.AdjudicateRequest(record="#" * (4 * 2**20 + 1)))

    assert failure.value.code() == grpc.StatusCode.RESOURCE_EXHAUSTED


def test_bytes_that_are_no_request_are_the_callers_fault(server):
    error = refusal(server.channel.unary_unary("/niwashi.v1.RefereeService/Adjudicate"), b"\x0a\x02\xff\xfe")

    assert (error.code, error.reason) == (Code.INVALID_ARGUMENT, "UNREADABLE_REQUEST")


def test_one_bad_game_does_not_fail_the_rest_of_a_stream(server):
    whole = find_case("games/takenoko-2p-01").text
    requests = [
        pb.AdjudicateManyRequest(record=GARDENS_START, decks=DeckFile(text="nonsense")),
        pb.AdjudicateManyRequest(id="no record"),
        pb.AdjudicateManyRequest(id="x" * 1001, record=whole),
        pb.AdjudicateManyRequest(record_bytes=bytes(range(256))),
        pb.AdjudicateManyRequest(record=whole),
    ]

    *failed, junk, good = server.referee.AdjudicateMany(iter(requests))

    assert [answer.failure.partition(":")[0] for answer in failed] == ["decks", "record", "id"]
    assert (junk.verdict.status, good.verdict.status) == (pb.VERDICT_STATUS_MALFORMED, pb.VERDICT_STATUS_FINISHED)
    assert good.verdict.scores == engine.adjudicate(whole).scores


def test_the_referees_operations_load_no_network_code_and_no_search():
    script = "import sys, niwashi.server.referee.operations; print(*sys.modules)"

    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()

    assert "niwashi.engine" in modules
    assert not {"grpc", "asyncio", "numpy", "niwashi.ai"} & set(modules)
