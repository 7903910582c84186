"""Standings agree with a plain count, whatever else is in the folder."""

import csv
import json
import random
import unicodedata
from collections import Counter
from fractions import Fraction

import pytest

from niwashi.engine import Position
from niwashi.engine.play.steps import rewound
from tests.cases import WHOLE_GAMES, find_case
from tests.clients.cli.running import niwashi

GAME = Position.from_record(find_case("games/takenoko-2p-01").text)  # 37 to 23, with 14 each from panda cards
OTHER = Position.from_record(find_case("games/takenoko-2p-02").text)
SHARED = Position.from_record(find_case("legal/gardens-shared-win").text)


def named(position, *names, **tags):
    return position.to_record({f"name-{seat}": name for seat, name in enumerate(names, 1)} | tags)


@pytest.fixture
def judge(tmp_path):
    """Saves records as 0.game, 1.game and so on, and judges the folder."""

    def judge(records, *flags):
        for number, record in enumerate(records):
            (tmp_path / f"{number}.game").write_bytes(record if isinstance(record, bytes) else record.encode())
        return niwashi("adjudicate", tmp_path, *flags)

    return judge


def games_by_name(result):
    return {row["name"]: row["games"] for row in result.json_lines[-1]["standings"]}


def test_standings_agree_with_a_plain_count_here_and_through_a_server(judge, server):
    chooser, records = random.Random(1), []
    games, wins, points = Counter(), Counter(), Counter()
    for case in [*WHOLE_GAMES, find_case("legal/gardens-shared-win"), find_case("legal/takenoko-shared-win")]:
        names = chooser.sample(["Ana", "Bo", "Cy", "Di", "Ed"], len(case.scores))
        records.append(named(Position.from_record(case.text), *names))
        for seat, name in enumerate(names, 1):
            games[name] += 1
            wins[name] += Fraction(seat in case.winners, len(case.winners))
            points[name] += case.scores[seat - 1]
    result = judge(records, "--standings", "--json")
    rows = result.json_lines[-1]["standings"]
    assert (result.status, len(result.json_lines)) == (0, len(records) + 1)
    assert [(row["name"], row["games"], row["wins"], row["points"]) for row in rows] == [
        (name, games[name], wins[name], points[name]) for name in sorted(games, key=lambda n: (-wins[n], -points[n]))
    ]
    assert judge([], "--standings", "--json", "--server", server.address) == result


def test_level_players_are_parted_by_their_opponents_or_share_a_rank(judge):
    records = [named(GAME, "Ana", "Di"), named(GAME, "Bo", "Ed"), named(GAME, "Cy", "Flo"), named(GAME, "Flo", "Gus")]
    rows = judge(records, "--standings", "--json").json_lines[-1]["standings"]
    assert [(row["rank"], row["name"]) for row in rows[:4]] == [(1, "Flo"), (2, "Cy"), (3, "Ana"), (3, "Bo")]
    assert [(row["tie_break_points"], row["opponents_win_rate"]) for row in rows[:3]] == [(28, 0.5), (14, 0.5), (14, 0)]


@pytest.mark.parametrize(
    ("name", "respelt"),
    [
        ("Zoë Li", "  ZOË\u00a0\tli"),
        ("Zoë Li", unicodedata.normalize("NFD", "Zoë Li")),
        ("Zoë Li", "\uff3aoë Li\u200b"),
        ("Jo Ann", "JoAnn"),
        ("bot#2", "Bot #2"),
        ("Strauß", "STRAUSS"),
        ("山田 太郎", "山田太郎"),
    ],
)
def test_names_that_differ_in_case_spacing_or_unicode_form_are_one_player(judge, name, respelt):
    result = judge([named(GAME, name, "Bo"), named(OTHER, "bo", respelt).encode("utf-16")], "--standings", "--json")
    assert games_by_name(result) == {name: 2, "Bo": 2}


@pytest.mark.parametrize("names", [("Ann Ali", "Anna Li"), ("Zoe", "Zoë"), ("bot #1", "bot #2")])
def test_other_names_stay_apart(judge, names):
    assert games_by_name(judge([named(GAME, *names)], "--standings", "--json")) == dict.fromkeys(names, 1)


def test_a_game_counts_once_however_it_was_written_down_and_its_copies_are_named(judge, tmp_path):
    first = named(GAME.view(1), "Ana", "Bo")
    copies = [first.upper(), named(GAME, "ana", "bo", note="checked"), named(GAME.view(2), "Ana", "Bo")]
    result = judge([first, *copies, named(GAME, "Bo", "Ana"), named(OTHER, "Ana", "Bo")], "--standings", "--json")
    original = str(tmp_path / "0.game")
    assert [line.get("duplicate_of") for line in result.json_lines[:-1]] == [None, *[original] * 3, None, None]
    assert (result.status, games_by_name(result)) == (0, {"Ana": 3, "Bo": 3})
    assert f"1.game: not counted: the same game as {original}" in judge([], "--standings").stdout


def test_games_that_look_alike_only_in_public_both_count(judge):
    records = [named(rewound(game, 6).resign(2), "Ana", "Bo") for game in (GAME, OTHER)]
    assert games_by_name(judge(records, "--standings", "--json")) == {"Ana": 2, "Bo": 2}


def test_walkovers_are_told_apart_by_their_tags(judge):
    absent = Position.start("takenoko").forfeit(2, "absent")
    records = [named(absent, "Ana", "Bo", date=date) for date in ("1 May", "8 May", "8 May")]
    assert games_by_name(judge(records, "--standings", "--json")) == {"Ana": 2, "Bo": 2}


def test_what_cannot_be_counted_is_listed_and_a_stopped_game_counts(judge):
    unfinished = named(rewound(GAME, 400), "Ana", "Bo")
    records = ["stopped: time\n" + unfinished, unfinished, "result: 1 2\n" + named(GAME, "Ana", "Bo"), "junk"]
    records += [named(GAME, "Ana"), named(GAME, "Ana", "ANA")]
    result = judge(records, "--standings", "--json")
    reasons = [None, "unfinished", "faulty", "faulty", "unnamed", "unnamed"]
    assert [line.get("not_counted") for line in result.json_lines[:-1]] == reasons
    assert (result.status, games_by_name(result)) == (1, {"Ana": 1, "Bo": 1})
    text = judge([], "--standings").stdout
    assert [f"{number}.game" in text for number in range(6)] == [False, *[True] * 5]
    assert text.endswith("Counted 1 game. Not counted: 1 unfinished, 2 faulty, 2 unnamed.\n")


def test_csv_holds_the_table_alone_and_no_formula(judge):
    result = judge([named(SHARED, '=HYPERLINK("x")', 'Li, "Bo"'), "junk"], "--csv")
    rows = list(csv.DictReader(result.stdout.splitlines()))
    assert {row["name"]: row["wins"] for row in rows} == {'\'=HYPERLINK("x")': "0.5", 'Li, "Bo"': "0.5"}
    assert "1.game" in result.stderr


def test_a_folder_is_searched_in_order_and_says_what_it_passed_over(tmp_path):
    for name in "b/2.GAME", "b/1.game.txt", "a.game", "notes.txt", "._a.game", ".git/old.game":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(GAME.to_record())
    result = niwashi("adjudicate", tmp_path, "--json")
    assert [line["file"] for line in result.json_lines] == [
        str(tmp_path / name) for name in ("a.game", "b/1.game.txt", "b/2.GAME")
    ]
    assert (result.status, "notes.txt" in result.stderr) == (0, True)


def test_a_folder_without_records_is_a_wrong_call(tmp_path):
    result = niwashi("adjudicate", tmp_path, "--standings")
    assert (result.status, "holds no file" in result.stderr) == (2, True)


def test_the_standings_of_a_run_are_the_arenas_own(tmp_path):
    flags = ["--game", "gardens", "--games", 6, "--workers", 1, "--grace", "1m", "--json"]
    arena = niwashi("arena", "greedy", "random", *flags, "--out", tmp_path).json
    expected = {
        each["label"]: (6, pytest.approx(6 * each["score"]), pytest.approx(6 * each["points"]))
        for each in arena["players"]
    }

    def standings(status):
        result = niwashi("adjudicate", tmp_path, "--standings", "--json")
        assert result.status == status
        return {row["name"]: (row["games"], row["wins"], row["points"]) for row in result.json_lines[-1]["standings"]}

    assert standings(0) == expected
    games = tmp_path / "games.jsonl"
    stored = games.read_text()
    replaced = json.dumps(json.loads(stored.splitlines()[0]) | {"record": "an earlier try"})
    games.write_text(f"{replaced}\n{stored}" + '{"cut short by a ki')
    assert standings(0) == expected
    games.write_text("damaged\n" + stored)
    assert standings(2) == expected
    (tmp_path / "run.json").write_text('{"format": "niwashi-arena", "version": 99}')
    assert "upgrade" in niwashi("adjudicate", tmp_path).stderr
