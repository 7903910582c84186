import pytest

from niwashi.engine import Position, RecordError, adjudicate
from tests.cases import CASES, FAULTY_CASES, LEGAL_CASES, WHOLE_GAMES


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_verdict_is_the_expected_one(case):
    verdict = adjudicate(case.text)
    assert (verdict.status, verdict.error and verdict.error.line) == (case.status, case.line)
    if case.scores is not None:
        assert (verdict.scores, verdict.winners) == (case.scores, case.winners)


@pytest.mark.parametrize("case", LEGAL_CASES, ids=str)
def test_a_legal_record_leaves_the_expected_moves(case):
    position = Position.from_record(case.text)
    assert position.to_move == case.to_move
    assert sorted(map(str, position.legal_moves())) == sorted(case.moves)


@pytest.mark.parametrize("case", FAULTY_CASES, ids=str)
def test_a_faulty_record_names_no_position(case):
    with pytest.raises(RecordError) as raised:
        Position.from_record(case.text)
    assert (raised.value.kind, raised.value.line) == (case.status, case.line)


@pytest.mark.parametrize("case", WHOLE_GAMES, ids=str)
def test_each_turn_of_a_whole_game_has_the_expected_number_of_moves(case):
    header, _, events = case.text.partition("\n\n")
    position = Position.from_record(header)
    for line in events.splitlines():
        event, _, count = line.partition("#")
        assert len(position.legal_moves()) == int(count or 0), line
        position = position.play(event.split(maxsplit=1)[1])
    assert position.is_over


@pytest.mark.parametrize("case", LEGAL_CASES, ids=str)
def test_events_are_written_as_the_cases_spell_them(case):
    def events(record):
        lines = [line.partition("#")[0].split() for line in record.splitlines()]
        # What is drawn together has no order.
        return [sorted(words) if words[0] == "*" else words for words in lines if words and words[0] in "*1234"]

    assert events(Position.from_record(case.text).to_record()) == events(case.text)
