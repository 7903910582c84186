"""Reviews of many games, and reviews in files."""

import json
from unittest.mock import patch

import pytest

from niwashi.ai.reviewing.reviewer import Reviewer
from niwashi.engine import Position, adjudicate
from niwashi.engine.play.steps import rewound
from tests.ai.reviewing.games import thrown_at_the_last_choice
from tests.cases import find_case
from tests.clients.cli.running import niwashi

QUICK = ("--iterations", 4)
OPENING = rewound(Position.from_record(find_case("games/takenoko-2p-01").text), 24)


@pytest.fixture(scope="module")
def thrown():
    """A game of The Gardens, and the seat that threw it away."""
    game, index, _ = thrown_at_the_last_choice(Position.start("gardens", 2))
    return game, game.history[index][0]


@pytest.fixture
def folder(tmp_path, thrown):
    """Ada loses one game, wins one, and is in the middle of a third."""
    game, loser = thrown
    for name, seat in ("lost", loser), ("won", 3 - loser):
        (tmp_path / f"{name}.game").write_text(game.to_record({f"name-{seat}": "Ada", f"name-{3 - seat}": "Bo"}))
    (tmp_path / "unfinished.game").write_text(OPENING.to_record({"name-1": "Ada"}))
    (tmp_path / "notes.txt").write_text("not a game")
    return tmp_path


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A review's file, and what was printed as it was made."""
    path = tmp_path_factory.mktemp("saved") / "new" / "opening.review"
    return path, niwashi("review", "-", "--save", path, "--json", *QUICK, stdin=OPENING.to_record()).json


def without_searching(*words):
    with patch.object(Reviewer, "advance", side_effect=AssertionError):
        return niwashi("review", *words)


def test_a_folder_gives_each_games_review_and_sums_up_each_players_mistakes_by_kind(folder):
    *games, last = niwashi("review", folder, "--json", *QUICK).json_lines
    assert [game["file"] for game in games] == [str(folder / f"{name}.game") for name in ("lost", "unfinished", "won")]
    players = {(player["name"], player["game"]): player for player in last["players"]}
    assert set(players) == {("Ada", "gardens"), ("Bo", "gardens"), ("Ada", "takenoko"), ("Seat 2", "takenoko")}
    ada = [seat for game in games[::2] for seat in game["seats"] if seat["name"] == "Ada"]
    for figure in "decisions", "very_bad_moves", "loss":
        by_kind = sum(kind[figure] for kind in players["Ada", "gardens"]["kinds"])
        assert by_kind == pytest.approx(players["Ada", "gardens"][figure]) == sum(seat[figure] for seat in ada) > 0
    words = [step["move"].split()[0] for step in games[1]["steps"] if step["seat"] == 1 and step["judgement"]]
    assert {each["kind"]: each["decisions"] for each in players["Ada", "takenoko"]["kinds"]} == {
        word: words.count(word) for word in words
    }


def test_one_players_lost_games_can_be_chosen(folder):
    result = niwashi("review", folder, "--player", " ada", "--lost", *QUICK)
    assert [line.split(":")[0] for line in result.stdout.splitlines() if line.startswith("==")] == [
        f"== {folder / 'lost.game'}"
    ]
    assert "Ada: mistakes by kind of move, in 1 game of The Gardens" in result.stdout
    assert "better was take" in result.stdout
    assert "Bo:" not in result.stdout


@pytest.mark.parametrize(
    ("flags", "status", "cause"),
    [
        (["--player", "Adda"], 2, 'did you mean "Ada"'),
        (["--lost"], 2, "--lost needs --player or --seat"),
        (["--seat", 3], 0, "no game to review"),
    ],
)
def test_a_choice_of_no_game_says_why(folder, flags, status, cause):
    result = without_searching(folder, *flags)
    assert (result.status, result.stdout, cause in result.stderr) == (status, "", True)


def test_a_bad_file_costs_the_others_nothing(tmp_path):
    files = {"bad": "game: takenoko\nplayers: 2\n1 gardner 1,0\n", "view": OPENING.view(2).to_record()}
    for name, text in {**files, "good": OPENING.to_record()}.items():
        (tmp_path / name).write_text(text)
    paths = [tmp_path / name for name in ("bad", "missing", "view", "good")]
    result = niwashi("review", *paths, "--seat", 1, "--json", *QUICK)
    assert (result.status, [line.get("file") for line in result.json_lines]) == (2, [str(paths[-1]), None])
    assert all(f"{path}:" in result.stderr for path in paths[:-1])


def test_an_arenas_run_is_reviewed_for_the_games_that_a_player_lost(tmp_path):
    run = tmp_path / "run"
    flags = "--game", "gardens", "--games", 2, "--workers", 1, "--out", run
    assert niwashi("arena", "greedy", "random", *flags).status == 0
    games = [json.loads(line) for line in (run / "games.jsonl").read_text().splitlines()]
    lost = [
        f"{run / 'games.jsonl'}:{line}"
        for line, game in enumerate(games, 1)
        if all(game["seats"][seat - 1]["name"] != "random" for seat in adjudicate(game["record"]).winners)
    ]
    with (run / "games.jsonl").open("a") as file:
        file.write('damaged\n{"cut short')
    result = niwashi("review", run, "--player", "random", "--lost", "--json", "--iterations", 1)
    *reviews, last = result.json_lines
    assert [review["file"] for review in reviews] == lost != []
    assert [(player["name"], player["games"]) for player in last["players"]] == [("random", len(lost))]
    assert (result.status, result.stderr) == (2, f"{run / 'games.jsonl'}:3: this game is damaged\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_review_opens_as_it_was_without_a_search(saved, tmp_path, encoding):
    path, printed = saved
    (tmp_path / "copy.json").write_text(json.dumps(json.loads(path.read_text()), indent=2), encoding)
    assert without_searching(tmp_path / "copy.json", "--json").json == printed
    assert any(step["judgement"] and step["judgement"].get("turn") for step in printed["steps"])


def test_a_saved_review_can_be_narrowed_to_a_seat_or_made_anew(saved):
    path, printed = saved
    narrowed = niwashi("review", "-", "--seat", 2, "--json", *QUICK, stdin=OPENING.to_record()).json
    assert without_searching(path, "--seat", 2, "--json").json == narrowed
    assert niwashi("review", path, "--json", *QUICK, "--seed", 5).json != printed


def test_reviews_saved_beside_their_records_stand_for_them(folder):
    first = niwashi("review", folder, "--save", folder, "--json", "--iterations", 1).json_lines
    again = without_searching(folder, "--json").json_lines
    assert [line.pop("file", ".review")[-7:] for line in again] == [".review"] * 4
    assert again == [{name: value for name, value in line.items() if name != "file"} for line in first]


def test_saving_replaces_no_record_and_no_other_games_review(saved, tmp_path):
    record, other = tmp_path / "a.game", tmp_path / "a.review"
    record.write_text(text := rewound(OPENING, 8).to_record())
    other.write_bytes(saved[0].read_bytes())
    assert without_searching(record, "--save", record).status == 2
    for _ in range(2):
        assert niwashi("review", record, "--save", tmp_path, *QUICK).status == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a-2.review", "a.game", "a.review"]
    assert (record.read_text(), other.read_bytes()) == (text, saved[0].read_bytes())


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:5000], "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: text.replace('"reviewVersion":1', '"reviewVersion":2'), "newer niwashi"),
        (lambda text: text.replace('"notation":"end"', '"notation":"plots"'), "aren't those of its record"),
        (lambda text: text.replace('"winProbabilities":[', '"winProbabilities":[0.5,', 1), "a figure is missing"),
        (lambda text: text.replace('"loss":', '"loss":"NaN","was":', 1), "out of range"),
        (lambda text: text.replace("players: 2", "players: 9"), "its record can't be played"),
    ],
)
def test_a_damaged_review_is_refused_with_its_cause(saved, tmp_path, damage, cause):
    (tmp_path / "x.review").write_text(damage(saved[0].read_text()))
    result = without_searching(tmp_path / "x.review")
    assert (result.status, result.stdout) == (1, "")
    assert result.stderr.startswith(f"{tmp_path / 'x.review'}: ")
    assert cause in result.stderr
