from tests.cases import CASES, find_case
from tests.clients.cli.running import niwashi
from tests.clients.examples import EXAMPLES, SNAPSHOT, TAKENOKO

FINISHED = find_case("games/takenoko-2p-01")


def test_every_case_gets_its_verdict_in_order():
    result = niwashi("adjudicate", "--json", *(case.path for case in CASES))
    assert result.status == 1
    for case, verdict in zip(CASES, result.json_lines, strict=True):
        assert (verdict["file"], verdict["status"]) == (str(case.path), case.status)
        assert verdict.get("error", {}).get("line") == case.line
        assert case.scores in (None, verdict["scores"])
        assert verdict["winners"] == (case.winners or [])


def test_a_finished_game_shows_its_winner_and_each_score_by_source():
    result = niwashi("adjudicate", "-", stdin=FINISHED.text.replace("players: 2", "players: 2\nname-1: Ada"))
    assert result.status == 0
    assert result.stdout.splitlines() == [
        "-: finished; seat 1 (Ada) wins",
        "                score  plot  gardener  panda  emperor",
        "  seat 1 (Ada)     37     6        15     14        2",
        "  seat 2           23     0         9     14        0",
    ]


def test_an_illegal_move_is_shown_with_its_rule_and_the_legal_moves():
    case = find_case("illegal/channel-along-the-pond")
    where, rule, alternatives = niwashi("adjudicate", case.path).stdout.splitlines()
    assert where == f"{case.path}:14: illegal: 1 irrigate 0,0 1,0"
    assert "pond" in rule
    assert alternatives == "  legal here: end"


def test_every_malformed_line_is_listed():
    verdict = niwashi("adjudicate", "-", "--json", stdin="game: takenoko\nplayers: 2\n1 fly\n1 swim\n").json
    assert [fault["line"] for fault in verdict["faults"]] == [3, 4]


def test_a_missing_file_exits_with_2_and_the_rest_are_judged():
    result = niwashi("adjudicate", TAKENOKO, "no-such.game", "--json", FINISHED.path)
    assert (result.status, [verdict["status"] for verdict in result.json_lines]) == (2, ["unfinished", "finished"])
    assert result.stderr.startswith("no-such.game: can't be read")


def test_snapshots_are_judged_among_records():
    result = niwashi("adjudicate", "--json", SNAPSHOT, FINISHED.path, "-", stdin='{"takenoko": {"plot": []}}')
    assert [verdict["status"] for verdict in result.json_lines] == ["unfinished", "finished", "malformed"]
    assert 'did you mean "plots"' in result.json_lines[2]["error"]["message"]


def test_the_examples_are_legal():
    verdicts = niwashi("adjudicate", "--json", *EXAMPLES.glob("*.game")).json_lines
    assert {verdict["status"] for verdict in verdicts} == {"finished", "unfinished"}
