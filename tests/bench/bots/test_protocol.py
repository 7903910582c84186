import json
from contextlib import closing

import pytest
from google.protobuf.json_format import ParseDict

from niwashi.ai.players.player import ForfeitError
from niwashi.api.messages import move_message, to_message
from niwashi.bench import Terms
from niwashi.bench.bots.protocol import Conversation
from niwashi.bench.play.game import play_game
from niwashi.clients.arena.players import create_player
from niwashi.engine import Dealer, Position
from niwashi.v1 import common_pb2
from tests.bench.bots.playing import FAULTY, against_random, forfeits_of, program
from tests.clients.cli.running import niwashi
from tests.server.running import PATIENCE

GAMES = {"takenoko": {"max-rounds": "3"}, "gardens": {}}


def one_game(game, *wants):
    """The end of a game from seat 2, and the last messages that the bot was sent."""
    terms = Terms(game, seed=1, grace=PATIENCE, options=GAMES[game])
    with closing(create_player(program(*wants, file=FAULTY.with_name("asking.py")), terms)) as bot:
        end, (_, seat) = play_game(terms.opening(), terms, 0, [create_player("greedy", terms), bot], "ab")
    assert seat.detail == ""
    messages = [json.loads(line) for line in seat.errors.splitlines()[1:]]
    assert messages
    return end, messages


@pytest.mark.parametrize("game", GAMES)
def test_typed_moves_are_offered_and_taken(game):
    for question in one_game(game, "typed_moves")[1]:
        moves = Position.from_record(question["record"]).legal_moves()
        assert question["moves"] == [{"notation": str(move), game: move.details} for move in moves]


@pytest.mark.parametrize("game", GAMES)
def test_generated_types_read_the_protobuf_json(game):
    for question in one_game(game, "typed_moves", "protobuf_json")[1]:
        view = Position.from_record(question["record"])
        moves = [ParseDict(move, common_pb2.Move()) for move in question["moves"]]
        assert moves == [move_message(game, move) for move in view.legal_moves()]
        assert ParseDict(question["snapshot"], common_pb2.Snapshot()) == to_message(
            common_pb2.Snapshot, view.snapshot(2)
        )


def test_the_result_shows_the_seats_own_view_of_the_end():
    end, messages = one_game("takenoko", "result")
    assert messages[-1] == {
        "type": "result",
        "seat": 2,
        "scores": list(end.scores),
        "winners": list(end.winners),
        "record": end.view(2).to_record(),
        "snapshot": end.snapshot(2),
    }
    assert "* card ?" in messages[-1]["record"]


def test_a_bot_that_fails_to_take_the_result_loses_nothing_and_is_told(tmp_path):
    assert forfeits_of(against_random(program("sore"), out=tmp_path)) == {}
    (log,) = (tmp_path / "errors").iterdir()
    assert log.read_text().count("when told the result, it exited with status 1") == 2
    check = niwashi("check-bot", program("sore"), "--seats", 1, "--grace", "1m")
    assert check.status == 1
    assert "result: when told the result" in check.stdout


@pytest.mark.parametrize(
    ("move", "detail"),
    [
        ({}, "a move is required"),
        ({"gardens": {}}, "a game of takenoko"),
        ({"takenoko": {"plotz": {}}}, "plotz"),
        ({"notation": "dance"}, "dance"),
        (7, "as text or as an object"),
    ],
)
def test_a_typed_answer_that_is_no_move_forfeits_with_the_cause(move, detail):
    view = Position.start("takenoko", 2).deal(Dealer(1)).view(1)
    with pytest.raises(ForfeitError, match=detail):
        Conversation({"ready": True, "wants": ["typed_moves"]}).move_in({"move": move}, view)
