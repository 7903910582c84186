import pickle

import pytest

from niwashi.engine import Position, RecordError, adjudicate
from niwashi.engine.reading.faults import MAX_FAULTS
from niwashi.engine.reading.text import MAX_TEXT_BYTES
from tests.engine.records.samples import DEAL, DEALT, HEADER, RECORD


@pytest.mark.parametrize(
    ("record", "line", "cause"),
    [
        ("", 1, 'no "game"'),
        ("Club night\n", 1, 'no "game"'),
        ("game: takenoko\n\n", 1, 'no "players"'),
        (f"players: 2\n{DEAL}", 3, 'no "game"'),
        (f"game: takenoko\n{DEAL}", 3, 'no "players"'),
        ("\n\n1 gardner 1,0\n1 end\n", 3, 'no "game"'),
        ("game: takenko\nplayers: 2\n", 1, 'did you mean "takenoko"'),
        ("players: 9\ngame: chess\n", 1, "players"),
        ("game: takenoko\nplayers: 1\n", 2, "2 to 4 players"),
        ("game: takenoko\nplayers: two\n", 2, "2 to 4 players"),
        ("game: takenoko\nplayers: " + "9" * 5000, 2, "2 to 4 players"),
        (f"{HEADER}players: 2\n", 3, "on line 2 too"),
        (f"{HEADER}x-a: 1\nX-A: 2\n", 4, "repeated"),
        (f"{HEADER}miror: yes\n", 3, 'did you mean "mirror"'),
        (f"{HEADER}name: Ed\n", 3, 'did you mean "name-1"'),
        (f"{HEADER}name-5: Ed\n", 3, "unknown key"),
        (f"{HEADER}mirror: maybe\n", 3, "no or yes"),
        (f"{HEADER}mirror:\n", 3, "no or yes"),
        (f"{HEADER}max-rounds: 0\n", 3, "from 1 to 100"),
        (f"{HEADER}max-rounds: 101\n", 3, "from 1 to 100"),
        (f"{HEADER}Club night\n", 3, "key: value"),
        ("game: gardens\nplayers: 2\nmirror: yes\n", 3, "unknown key"),
        (f"{HEADER}record-version: one\n", 3, "is 1 or 2"),
        (f"{DEALT}note: late\n", 10, "before the first event"),
        (f"{DEALT}plots\n", 10, "starts with a seat"),
        (f"{DEALT}0 plots\n", 10, "from 1 to 4"),
        (f"{DEALT}5 plots\n", 10, "from 1 to 4"),
        (f"{DEALT}1\n", 10, "a move must follow"),
        (f"{DEALT}*\n", 10, "a chance outcome must follow"),
        (f"{DEALT}1 gardner 1,0\n", 10, 'did you mean "gardener"'),
        (f"{DEALT}1 resing\n", 10, 'did you mean "resign"'),
        (f"{DEALT}1 resign now\n", 10, "nothing follows"),
        (f"{DEALT}1 forfeit\n", 10, "one word"),
        (f"{DEALT}1 forfeit no show\n", 10, "one word"),
        (f"{DEALT}1 panda {'1' * 5000},0\n", 10, "over 400 characters"),
    ],
    ids=lambda value: repr(value)[-24:],
)
def test_a_malformed_line_is_named_with_its_cause(record, line, cause):
    verdict = adjudicate(record)
    assert (verdict.status, verdict.error.line) == ("malformed", line)
    assert cause in verdict.error.message


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ("2 plots", "seat 1's move"),
        ("3 plots", "no seat 3"),
        ("3 resign", "no seat 3"),
        ("1 resign\n1 plots", "already over"),
        ("1 resign\n2 resign", "already over"),
    ],
)
def test_a_line_out_of_turn_is_illegal(event, cause):
    verdict = adjudicate(DEALT + event)
    assert (verdict.status, verdict.winners, verdict.error.line) == ("illegal", [], 10 + event.count("\n"))
    assert cause in verdict.error.message


def test_an_illegal_move_comes_with_its_legal_alternatives():
    error = adjudicate(f"{DEALT}1 end  # too soon\n").error
    assert error.text == "1 end # too soon"
    assert set(error.alternatives) == {"plots", "channel", "draw plot", "draw gardener", "draw panda"}


def test_every_malformed_line_is_listed_and_the_first_fault_decides():
    verdict = adjudicate(f"{DEALT}1 end\n1 plot\n2 end\n* weather hail\n")
    assert verdict.status == "illegal"
    assert [(fault.kind, fault.line) for fault in verdict.faults] == [
        ("illegal", 10),
        ("malformed", 11),
        ("malformed", 13),
    ]


def test_nothing_after_a_malformed_line_is_played():
    verdict = adjudicate(f"{DEALT}1 plot\n1 channel\n2 end\n")
    assert [fault.line for fault in verdict.faults] == [10]
    assert verdict.position == Position.from_record(DEALT)


def test_a_faulty_header_hides_no_malformed_event():
    verdict = adjudicate("miror: yes\ngame: takenoko\nplayers: 5\n* card blue\n")
    assert [fault.line for fault in verdict.faults] == [1, 3, 4]
    assert (verdict.position, verdict.scores) == (None, [])


def test_a_record_may_state_its_version_and_a_newer_one_is_refused_alone():
    for version in 1, 2:
        assert Position.from_record(f"record-version: {version}\n{RECORD}").to_record() == RECORD
    (fault,) = adjudicate(f"{HEADER}expansion: chibis\nrecord-version: 3\n1 adopt\n").faults
    assert fault.line == 4
    assert "upgrade" in fault.message


def test_a_fault_is_safe_to_print():
    error = adjudicate(f"{DEALT}1 \x1b[2J{'x' * 300}\n").error
    assert (error.text + error.message).isprintable()
    assert len(error.text) < 250


def test_the_error_of_a_record_can_cross_to_another_process():
    with pytest.raises(RecordError) as raised:
        Position.from_record(f"{DEALT}1 gardner 1,0")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (copy.line, copy.faults, str(copy)) == (10, raised.value.faults, str(raised.value))


def test_a_record_may_fill_one_mebibyte_and_no_more():
    full = RECORD.ljust(MAX_TEXT_BYTES, "#")
    assert adjudicate(full).status == "unfinished"
    for record in full + "#", full[:-1] + "é", full.encode() * 20:
        assert "over 1 MiB" in adjudicate(record).error.message


@pytest.mark.parametrize("start", [HEADER, DEALT], ids=["in the header", "among events"])
def test_junk_is_listed_up_to_a_limit(start):
    faults = adjudicate(start + "?\n" * 400_000).faults
    assert len(faults) == MAX_FAULTS
    assert "more malformed lines follow" in faults[-1].message


@pytest.mark.parametrize(
    ("record", "status"),
    [
        (RECORD + "\n" * 1_000_000, "unfinished"),
        (RECORD + "2 end\n" * 170_000, "illegal"),
        (RECORD + "2" + " " * 1_000_000 + "plots", "unfinished"),
        (RECORD + "1" * 1_000_000, "malformed"),
        (HEADER + "".join(f"x-{index}: y\n" for index in range(80_000)), "unfinished"),
        ("a: b\n" * 200_000, "malformed"),
    ],
    ids=["blank lines", "events", "spaces", "digits", "tags", "titles"],
)
def test_the_longest_records_are_judged_without_hanging(record, status):
    """Anything worse than linear would run into the suite's timeout."""
    assert adjudicate(record).status == status


@pytest.mark.parametrize(
    ("record_of", "most", "cause"),
    [
        (lambda size: "Club night\n" * size + DEALT, 100, 'no "game"'),
        (lambda size: f"{DEALT}1 forfeit {'x' * size}", 40, "up to 40 characters"),
        (lambda size: f"{DEALT}1 panda {size},-{size}", 99, "from -99 to 99"),
        (lambda size: f"{DEALT}  1 {'x' * (size - 2)}  # a comment", 400, "over 400 characters"),
    ],
    ids=["title", "cause", "coordinate", "event"],
)
def test_each_limit_lies_where_the_manual_says(record_of, most, cause):
    at_the_limit, past_it = (adjudicate(record_of(size)).faults for size in (most, most + 1))
    assert not any(cause in fault.message for fault in at_the_limit)
    assert cause in past_it[0].message
