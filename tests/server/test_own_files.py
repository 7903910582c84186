"""Users' own decks, weights and tables, in a request or as a server's setting."""

from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import pytest

from niwashi import engine
from niwashi.ai import Weights, best_move
from niwashi.ai.training.folder import WEIGHTS, open_run, save_run
from niwashi.api.errors import Code
from niwashi.v1 import referee_pb2 as pb
from niwashi.v1.advisor_pb2 import GetBestMoveRequest
from niwashi.v1.common_pb2 import DeckFile, Move, Position
from tests.server.matches.playing import connected
from tests.server.running import eventually, refusal, running_server
from tests.server.samples import GARDENS_START, OPENING, PLACING, asking

EXAMPLES = Path(__file__).parents[2] / "examples"


def decks_of(card):
    return "".join(f"deck: {row}\n32 {card}\n" for row in "ABC")


def cards_listed(server, **fields):
    (game,) = server.referee.ListGames(pb.ListGamesRequest(game="gardens", **fields)).games
    return {card.gardens.name for card in game.cards}


def displays_due(server, position):
    request = pb.DescribePositionRequest(position=position, include_chance_outcomes=True)
    return [each.outcome.notation for each in server.referee.DescribePosition(request).description.chance_outcomes]


@pytest.fixture(scope="module")
def untrained_weights(tmp_path_factory):
    folder = tmp_path_factory.mktemp("weights")
    save_run(folder, open_run(folder, "takenoko", seed=1, decks=None))
    return (folder / WEIGHTS).rename(folder / "untrained.safetensors")


@pytest.fixture(scope="module")
def own_server(tmp_path_factory, untrained_weights):
    decks = tmp_path_factory.mktemp("decks") / "own.deck"
    decks.write_text(decks_of("statue"), encoding="utf-16")
    with running_server("--decks", decks, "--weights", untrained_weights) as server:
        yield server


def test_the_servers_decks_are_listed_and_dealt(own_server):
    assert cards_listed(own_server) == {"statue"}
    assert displays_due(own_server, Position(record=GARDENS_START)) == ["display A" + " statue" * 4]


def test_a_requests_decks_win_and_stay_with_its_position(own_server):
    decks = DeckFile(text=decks_of("stream"))
    request = pb.ApplyMoveRequest(
        position=Position(record=GARDENS_START, decks=decks), move=Move(notation="display A" + " stream" * 4)
    )

    following = own_server.referee.ApplyMove(request).position

    assert cards_listed(own_server, decks=decks) == {"stream"}
    assert displays_due(own_server, following) == ["display B" + " stream" * 4]


def test_a_game_without_decks_is_untouched_by_them(own_server):
    verdict = own_server.referee.Adjudicate(pb.AdjudicateRequest(record=OPENING)).verdict

    assert verdict.status == pb.VERDICT_STATUS_UNFINISHED


def test_a_bad_deck_file_is_refused_with_its_line(server):
    decks = DeckFile(data=decks_of("statue").replace("B\n32 statue", "B\n32 statchoo").encode())

    errors = [
        refusal(server.referee.ListGames, pb.ListGamesRequest(game="gardens", decks=decks)),
        refusal(server.referee.Adjudicate, pb.AdjudicateRequest(record=GARDENS_START, decks=decks)),
        refusal(displays_due, server, Position(record=GARDENS_START, decks=decks)),
    ]

    assert {(error.code, error.reason, error.line) for error in errors} == {(Code.INVALID_ARGUMENT, "BAD_DECK_FILE", 4)}
    assert [error.field for error in errors] == ["decks", "decks", "position.decks"]


def test_the_servers_weights_replace_the_shipped_ones(own_server, untrained_weights):
    def chances(evaluator):
        position = engine.Position.from_record(PLACING)
        return best_move(position, iterations=50, seed=1, evaluator=evaluator).win_probabilities

    served = own_server.advisor.GetBestMove(asking(GetBestMoveRequest, iterations=50)).advice

    assert tuple(served.win_probabilities) == chances(Weights.load(untrained_weights)) != chances(None)


def test_a_typed_table_scores_as_its_game_did(server):
    table = (EXAMPLES / "gardens-table.txt").read_bytes()
    verdict = engine.adjudicate((EXAMPLES / "gardens-finished.game").read_bytes())

    score = server.referee.ScoreTable(pb.ScoreTableRequest(game="gardens", table_bytes=table))

    assert (score.scores, score.winners) == (verdict.scores, verdict.winners)


def test_a_table_without_the_track_has_a_breakdown_and_no_winner(server):
    table = (EXAMPLES / "gardens-table.txt").read_text().replace("track:", "# track:")

    score = server.referee.ScoreTable(pb.ScoreTableRequest(game="gardens", table=table))

    assert (len(score.breakdowns), score.scores, score.winners) == (2, [], [])


def test_a_bad_table_is_refused_with_its_line(server):
    table = (EXAMPLES / "gardens-table.txt").read_text().replace("B: stream", "B: straem")

    error = refusal(server.referee.ScoreTable, pb.ScoreTableRequest(game="gardens", table=table))

    assert (error.code, error.field, error.line) == (Code.INVALID_ARGUMENT, "table", 4)


def test_the_api_the_metrics_and_the_first_log_line_name_the_version_and_the_weights(own_server, untrained_weights):
    shipped = EXAMPLES.parent / "ai/niwashi/ai/gardens/weights.safetensors"
    own_sum, shipped_sum = (sha256(file.read_bytes()).hexdigest() for file in (untrained_weights, shipped))
    with connected(own_server) as client:
        info = client.get_server_info()
    first = eventually(own_server.logs)[0]

    weights = {each.game: (each.sha256, each.is_shipped) for each in info.weights}
    assert (weights["takenoko"], weights["gardens"]) == ((own_sum, False), (shipped_sum, True))
    assert first["weights"] == {each.game: each.sha256 for each in info.weights}
    assert info.version == first["version"] == version("niwashi")
    assert own_server.metric("niwashi_build_info", version=info.version) == 1
    assert own_server.metric("niwashi_weights_info", game="takenoko", sha256=own_sum, shipped="false") == 1
