from tests.clients.cli.running import niwashi
from tests.clients.examples import EXAMPLES
from tests.engine.gardens.tables import typed_garden

FIRST = typed_garden("tree1 tree2 statue", track=20)
TABLE = FIRST + typed_garden("stream", "stream", track=35)


def test_it_names_the_winner_and_gives_each_features_points():
    assert niwashi("score", "-", stdin=TABLE).stdout.splitlines() == [
        "Seat 2 wins.",
        "          score  track  tree kinds  streams  pathways  statues",
        "  seat 1     33     20           3        0         0       10",
        "  seat 2     37     35           0        2         0        0",
    ]


def test_without_a_track_it_says_what_a_winner_needs():
    result = niwashi("score", "-", stdin=FIRST + typed_garden())
    assert result.status == 0
    assert '"track: 31"' in result.stdout
    assert "score" not in result.stdout


def test_a_server_gives_the_same_json(server):
    here, there = (niwashi("score", "-", "--json", *flags, stdin=TABLE) for flags in ([], ["--server", server.address]))
    assert here.json == there.json
    assert (here.json["scores"], here.json["winners"], here.json["breakdown"][0]["statues"]) == ([33, 37], [2], 10)


def test_a_faulty_line_is_blamed_in_its_file(tmp_path):
    (file := tmp_path / "table.txt").write_text(TABLE.replace("stream", "steam", 1))
    result = niwashi("score", file)
    assert result.status == 1
    assert f"{file}:5: malformed" in result.stderr
    assert 'did you mean "stream"' in result.stderr


def test_claimed_cards_are_known_for_takenoko_and_go_to_its_tie_break(server):
    claims = "Ana: plot-yellow-line\nBo: panda-green"
    for flags in [], ["--server", server.address]:
        first_line = niwashi("score", "-", *flags, stdin=claims).stdout.splitlines()[0]
        assert first_line == "Seat 2 wins, on the tie-break: the most points from panda cards."


def test_a_file_without_cards_is_no_table():
    result = niwashi("score", "-", stdin="Ana 39\nBo 27")
    assert (result.status, "names no game's cards" in result.stderr) == (1, True)


def test_the_example_table_scores_as_the_example_game():
    verdict = niwashi("adjudicate", EXAMPLES / "takenoko-finished.game", "--json").json
    assert niwashi("score", EXAMPLES / "takenoko-table.txt", "--json").json["breakdown"] == verdict["breakdown"]
