import pytest

from niwashi.engine import Position
from niwashi.engine.play.steps import rewound
from tests.ai.reviewing.games import thrown_at_the_last_choice
from tests.cases import find_case
from tests.clients.cli.running import niwashi

QUICK = ("--iterations", 10, "--seed", 1)
HEADER = "game: takenoko\nplayers: 2\n"


@pytest.fixture(scope="module")
def thrown():
    """A record, with the line of the move that lost it."""
    game, index, _ = thrown_at_the_last_choice(Position.start("gardens", 2))
    record = game.to_record({"name-1": "\x1b[31mAda"}).replace("\n* ", "\n\n# a comment\n* ")
    return record, record.count("\n") - len(game.history[index + 1 :])


def test_a_review_shows_the_plot_the_marked_moves_by_their_lines_and_the_totals(thrown):
    record, line = thrown
    result = niwashi("review", "-", *QUICK, stdin=record)
    (row,) = (row for row in result.stdout.splitlines() if row.split()[:1] == [str(line)] and "take" in row)
    assert result.status == 0
    assert row.split()[1:6] == record.splitlines()[line - 1].split()
    assert "100.0%  very bad  take" in row
    assert all(title in result.stdout for title in ("Win probability of seat 1", "Skill and luck", "won."))
    assert "\x1b" not in result.stdout


def test_json_has_each_events_line_and_is_the_same_through_a_server(thrown, server):
    record, line = thrown
    review = niwashi("review", "-", "--json", *QUICK, stdin=record).json
    lines = record.splitlines()
    assert all(lines[step["line"] - 1] == f"{step['seat'] or '*'} {step['move']}" for step in review["steps"])
    assert [step["judgement"]["mark"] for step in review["steps"] if step["line"] == line] == ["very_bad"]
    assert niwashi("review", "-", "--json", *QUICK, "--server", server.address, stdin=record).json == review


@pytest.mark.parametrize(("name", "title"), [("gardens-1p-10", "Expected final score"), ("gardens-4p-16", "by seat")])
def test_the_plot_suits_the_number_of_players(name, title):
    case = find_case(f"games/{name}")
    output = niwashi("review", case.path, "--all", "--iterations", 1, "--seat", 1).stdout
    assert title in output.splitlines()[0]
    assert output.count(" display ") == case.text.count("* display ")


def test_by_default_a_record_gets_one_review():
    record = rewound(Position.from_record(find_case("games/takenoko-2p-01").text), 10).to_record()
    assert niwashi("review", "-", "--json", stdin=record).json == niwashi("review", "-", "--json", stdin=record).json


def test_a_record_with_no_events_has_nothing_to_review():
    assert "no events" in niwashi("review", "-", stdin=HEADER).stdout
    assert niwashi("review", "-", "--json", stdin=HEADER).json["steps"] == []


def test_a_faulty_record_is_reported_by_its_line():
    result = niwashi("review", "-", stdin=f"{HEADER}1 gardner 1,0\n")
    assert (result.status, result.stderr.split()[0]) == (1, "-:3:")


def test_a_seat_that_the_game_lacks_is_blamed_on_the_flag():
    result = niwashi("review", "-", "--seat", 3, stdin=HEADER)
    assert (result.status, "--seat: " in result.stderr) == (2, True)


def test_a_time_of_more_than_a_day_is_refused_as_for_a_move():
    result = niwashi("review", "-", "--time", "2d", stdin="game: gardens\nplayers: 2")
    assert (result.status, result.stderr) == (2, "niwashi: --time: a search here takes at most 86400 s\n")
