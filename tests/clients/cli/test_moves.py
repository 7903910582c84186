import json

import pytest

from niwashi.engine import Position
from tests.cases import CASES, find_case
from tests.clients.cli.running import niwashi
from tests.clients.examples import GARDENS, SNAPSHOT, TAKENOKO


def test_every_case_lists_its_moves():
    for case in CASES:
        if case.moves is not None:
            listed = niwashi("moves", case.path, "--json").json
            assert (listed["to_move"], sorted(listed["moves"])) == (case.to_move, sorted(case.moves)), case


def test_the_moves_are_listed_under_their_seat():
    position = Position.from_record(TAKENOKO.read_text())
    heading, *lines = niwashi("moves", "-", stdin=TAKENOKO.read_bytes()).stdout.splitlines()
    assert heading == f"Seat {position.to_move} has {len(lines)} moves:"
    assert lines == [f"  {move}" for move in position.legal_moves()]


def test_a_position_without_moves_says_why():
    assert niwashi("moves", "-", stdin="game: gardens\nplayers: 2").stdout == "No moves: a roll or a draw comes next.\n"
    assert niwashi("moves", find_case("games/gardens-1p-10").path).stdout == "No moves: the game is over.\n"


def test_a_faulty_line_is_shown_as_a_compiler_would():
    path = find_case("malformed/misspelt-move").path
    result = niwashi("moves", path, "--json")
    assert (result.status, result.stdout) == (1, "")
    assert result.stderr == f'{path}:15: malformed: 2 gardner 1,0\n  unknown move "gardner"; did you mean "gardener"?\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", ["%s", '\r\n {"snapshot": %s}', '{"position": {"snapshot": %s}}'])
def test_a_snapshot_is_read_however_it_was_saved(form, encoding):
    result = niwashi("moves", "-", stdin=(form % SNAPSHOT.read_text()).encode(encoding))
    assert (result.status, result.stdout) == (0, niwashi("moves", SNAPSHOT).stdout)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("{\n", "```json\n// my table\n{\n"),
        ("}\n  }", "},\n  },\n```"),
        ('"seat": 1', '"seat": "1"'),
        ('"wind"', '" Wind"'),
    ],
)
def test_a_snapshot_is_read_as_people_type_it(clean, typed):
    assert clean in SNAPSHOT.read_text()
    assert niwashi("moves", "-", stdin=SNAPSHOT.read_text().replace(clean, typed, 1)) == niwashi("moves", SNAPSHOT)


def test_a_reply_of_the_json_api_serves_as_a_snapshot(server):
    reply = server.post("RefereeService/DescribePosition", {"position": {"record": TAKENOKO.read_text()}})
    listed = niwashi("moves", "-", "--json", stdin=reply.body).json
    assert sorted(listed["moves"]) == sorted(niwashi("moves", TAKENOKO, "--json").json["moves"])


def test_a_title_in_braces_is_no_snapshot():
    assert niwashi("moves", "-", stdin="{Club night}\n" + TAKENOKO.read_text()) == niwashi("moves", TAKENOKO)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ('{"takenoko": {\n"turn": {seat: 1}}}', "-:2: malformed\n  this isn't JSON"),
        ('{"takenoko": ' + "[" * 100_000, "nested too deeply"),
        ('{"departed": [' + "9" * 5000 + "]}", "too long a number"),
        ('{"takenoko": {}, "takenoko": {}}', 'the field "takenoko" twice'),
        ('{"takenoko": {}, "gardens": {}}', "gardens: a snapshot holds exactly one game"),
        ('{"takenoko": {"plots": {}}}', "takenoko.plots: expected a list"),
        ("{}", "a snapshot holds exactly one game"),
        (json.dumps({"takenoko": {"players": [{}] * 5}}), "takenoko.players: "),
    ],
    ids=range(8),
)
def test_a_bad_snapshot_is_refused_with_its_line_or_field(text, error):
    result = niwashi("moves", "-", stdin=text)
    assert result.status == 1
    assert error in result.stderr


@pytest.mark.parametrize("command", ["moves", "move", "adjudicate", "show"])
def test_a_bad_deck_file_is_blamed_and_not_the_record(tmp_path, command):
    (decks := tmp_path / "mine.deck").write_text("deck: A\ntree9\n")
    result = niwashi(command, GARDENS, "--decks", decks)
    assert (result.status, result.stdout) == (2, "")
    assert result.stderr.startswith(f"{decks}:2: malformed: tree9\n")
