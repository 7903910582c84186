"""A record may state its result, and say that the game was stopped."""

import pytest

from niwashi.engine import Position, RecordError, adjudicate
from niwashi.engine.play.steps import rewound
from tests.cases import WHOLE_GAMES, find_case
from tests.engine.records.samples import DEALT

GAME = find_case("games/takenoko-2p-01").text  # it ends 37 to 23


def with_header(record, *lines):
    """The new lines start at line 2."""
    first, rest = record.split("\n", 1)
    return "\n".join([first, *lines, rest])


def cut_short(name, events):
    return rewound(Position.from_record(find_case(name).text), events)


@pytest.mark.parametrize("case", WHOLE_GAMES, ids=str)
def test_the_true_result_changes_nothing_and_any_other_is_illegal(case):
    def verdict(scores):
        return adjudicate(with_header(case.text, f"result: {' '.join(map(str, scores))}"))

    assert verdict(case.scores) == adjudicate(case.text)
    for wrong in [*case.scores[:-1], case.scores[-1] + 1], [*case.scores, 0]:
        found = verdict(wrong)
        assert (found.status, found.scores, found.winners) == ("illegal", case.scores, [])
        assert (found.error.line, found.error.rule) == (2, "WRONG_RESULT")
        assert " ".join(map(str, case.scores)) in found.error.message


@pytest.mark.parametrize("typed", ["37-23", "37 \u2013 23", "37:23", "37, 23", "37/23", "37\t023 # checked"])
def test_a_result_is_read_as_people_type_it_even_on_the_first_line(typed):
    assert adjudicate(f"Result: {typed}\n{GAME}").status == "finished"
    assert adjudicate(f"Result: {typed.replace('37', '36')}\n{GAME}").status == "illegal"


@pytest.mark.parametrize("line", ["result: Ana won", "result:", "result: 3.5 2", "stopped: maybe", "stopped:"])
def test_a_value_that_does_not_fit_is_malformed_in_the_header_and_a_title_above_it(line):
    verdict = adjudicate(with_header(GAME, line))
    assert (verdict.status, verdict.error.line) == ("malformed", 2)
    assert adjudicate(f"{line}\n{GAME}").status == "finished"


@pytest.mark.parametrize("line", ["results: 37 23", "stoped: time"])
def test_a_misspelt_key_is_no_title(line):
    assert "did you mean" in adjudicate(f"{line}\n{GAME}").error.message


def test_a_record_with_a_wrong_result_names_no_position():
    with pytest.raises(RecordError) as raised:
        Position.from_record(with_header(DEALT, "result: 37 23"))
    assert (raised.value.rule, "isn't over" in raised.value.message) == ("WRONG_RESULT", True)


@pytest.mark.parametrize(("event", "rule"), [("2 end", "OUT_OF_TURN"), ("1 fly", "NOTATION")])
def test_a_faulty_event_is_blamed_and_not_the_result_that_it_spoils(event, rule):
    assert [fault.rule for fault in adjudicate(with_header(DEALT, "result: 37 23") + event).faults] == [rule]


def test_a_stopped_game_is_finished_with_the_scores_as_they_stand():
    position = cut_short("games/takenoko-2p-01", 400)
    first, second = position.scores
    assert first > second > 0
    verdict = adjudicate(with_header(position.to_record(), "stopped: time", f"result: {first} {second}"))
    assert (verdict.status, verdict.is_stopped, verdict.scores, verdict.winners) == (
        "finished",
        True,
        [first, second],
        [1],
    )
    assert adjudicate(with_header(position.to_record(), "stopped: no")).status == "unfinished"


def test_a_stopped_game_goes_to_the_tie_break():
    case = find_case("legal/tie-goes-to-panda-points")
    verdict = adjudicate(with_header(cut_short(case.name, -1).to_record(), "stopped: yes"))
    assert (verdict.is_stopped, verdict.winners) == (True, case.winners)
    assert verdict.tie_break == adjudicate(case.text).tie_break is not None


def test_a_seat_that_left_does_not_win_a_stopped_game():
    assert adjudicate("game: takenoko\nplayers: 3\nstopped: time\n2 resign").winners == [1, 3]


def test_stopped_gardens_get_their_final_scoring():
    rows = "* display A tree1+statue\n* display B stream\n* display C stream\n"
    takes = "1 take A tree1+statue left\n1 take B stream left\n1 take C stream left\n"
    verdict = adjudicate(f"game: gardens\nplayers: 1\nstopped: time\nresult: 4\n{rows}{takes}")
    points = {source: points for source, points in verdict.breakdown[0].items() if points}
    assert (verdict.status, points) == ("finished", {"walked_trees": 1, "tree_kinds": 1, "streams": 2})


def test_a_game_that_reached_its_end_was_not_stopped():
    assert adjudicate(with_header(GAME, "stopped: time")) == adjudicate(GAME)
