from importlib.resources import files

import pytest

from niwashi.ai import best_move
from niwashi.engine import Position
from tests.cases import find_case
from tests.clients.cli.running import niwashi
from tests.clients.examples import GARDENS, SNAPSHOT, TAKENOKO

QUICKLY = ["--iterations", 200, "--seed", 7]


@pytest.mark.parametrize("file", [TAKENOKO, GARDENS], ids=lambda file: file.name)
def test_it_prints_what_the_search_finds(file):
    advice = best_move(Position.from_record(file.read_text()), iterations=200, seed=7, explain=True)
    printed = niwashi("move", file, "--json", *QUICKLY).json
    assert (printed["move"], printed["iterations"]) == (str(advice.move), 200)
    assert [(tried["move"], tried["visits"], tried["win_probability"]) for tried in printed["candidates"]] == [
        (str(tried.move), tried.visits, tried.win_probability) for tried in advice.candidates
    ]
    assert niwashi("move", file, *QUICKLY).stdout.splitlines()[0].endswith(f": {advice.move}")


def test_the_first_three_candidates_are_explained_unless_that_is_turned_off(server):
    printed = niwashi("move", TAKENOKO, "--json", *QUICKLY).json
    assert niwashi("move", TAKENOKO, "--json", *QUICKLY, "--server", server.address).json == printed
    text = " ".join(niwashi("move", TAKENOKO, *QUICKLY).stdout.split())
    for tried in printed["candidates"][:3]:
        assert tried["win_probability_error"] > 0
        assert tried["turn"]["moves"][0] == tried["move"]
        assert all(told["text"] in text for told in (tried["turn"], *tried["reasons"]))
        assert all(reason["kind"] for reason in tried["reasons"])
    bare = niwashi("move", TAKENOKO, "--json", "--no-explain", *QUICKLY).json
    assert bare["move"] == printed["move"]
    assert not any(tried.get("turn") or tried["reasons"] for tried in bare["candidates"])


def test_a_draw_gives_a_plan_its_branches():
    (tried,) = niwashi("move", TAKENOKO, "--json", "--only", "plots", *QUICKLY).json["candidates"]
    assert sum(branch["probability"] for branch in tried["turn"]["branches"]) == pytest.approx(1)
    position = Position.from_record(TAKENOKO.read_text()).view(1).play("plots")
    for branch in tried["turn"]["branches"]:
        assert branch["moves"][0] in map(str, position.play(branch["example"]).legal_moves())


def test_a_snapshot_gets_a_legal_move():
    assert (
        niwashi("move", SNAPSHOT, "--json", *QUICKLY).json["move"] in niwashi("moves", SNAPSHOT, "--json").json["moves"]
    )


def test_a_level_plays_as_it_does_in_python():
    advice = best_move(Position.from_record(TAKENOKO.read_text()), level=3, seed=7)
    printed = niwashi("move", TAKENOKO, "--json", "--level", 3, "--seed", 7).json
    assert (printed["move"], printed["iterations"]) == (str(advice.move), advice.iterations)


def test_the_moves_to_consider_can_be_restricted():
    best, second, third = (
        tried["move"] for tried in niwashi("move", GARDENS, "--json", *QUICKLY).json["candidates"][:3]
    )
    assert niwashi("move", GARDENS, "--json", *QUICKLY, "--exclude", best).json["move"] != best
    chosen = niwashi("move", GARDENS, "--json", *QUICKLY, "--only", second, "--only", third).json
    assert {tried["move"] for tried in chosen["candidates"]} == {second, third}


def test_beliefs_are_about_the_opponents_and_come_when_asked_for():
    printed = niwashi("move", TAKENOKO, "--json", "--beliefs", *QUICKLY).json
    (belief,) = printed["beliefs"]
    assert belief["seat"] != printed["seat"]
    assert f"Seat {belief['seat']} probably holds:" in niwashi("move", TAKENOKO, "--beliefs", *QUICKLY).stdout
    assert "holds" not in niwashi("move", TAKENOKO, *QUICKLY).stdout


@pytest.mark.parametrize(
    "record",
    [
        find_case("games/takenoko-2p-01").text,
        "game: takenoko\nplayers: 2\n",
        Position.from_record(TAKENOKO.read_text()).view(None).to_record(),
    ],
    ids=["the end", "a chance event", "the mover's cards hidden"],
)
def test_a_position_with_no_move_to_advise_on_exits_with_1(record):
    result = niwashi("move", "-", "--json", stdin=record)
    assert (result.status, result.stdout) == (1, "")
    assert result.stderr.startswith("-: ")


def test_weights_serve_their_own_game_and_no_other():
    weights = files("niwashi.ai.takenoko") / "weights.safetensors"
    assert niwashi("move", TAKENOKO, *QUICKLY, "--weights", weights) == niwashi("move", TAKENOKO, *QUICKLY)
    refused = niwashi("move", GARDENS, *QUICKLY, "--weights", weights)
    assert refused.status == 2
    assert refused.stderr.startswith("niwashi: these weights are for takenoko")
