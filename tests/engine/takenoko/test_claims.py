"""A game is scored from the claimed cards alone."""

import pytest

from niwashi.engine import Position, RecordError, adjudicate, score_table
from tests.cases import LEGAL_CASES

FINISHED = [case for case in LEGAL_CASES if case.game == "takenoko" and case.status == "finished"]
CLEAN = "seat 1: panda-green panda-green plot-pink-line\nseat 2: gardener-green-grove\n"
NINE = "5 panda-green 4 panda-yellow"
NINE_MORE = "3 panda-pink 3 panda-mixed plot-green-line plot-pink-line plot-yellow-line"


@pytest.mark.parametrize("case", FINISHED, ids=str)
def test_the_claimed_cards_give_the_verdict_of_the_whole_record(case):
    table = Position.from_record(case.text).snapshot(None)["takenoko"]
    typed = "".join(
        f"seat {each['seat']}: {' '.join(each['claimed'])} {'emperor' * (each['seat'] == table['emperor'])}\n"
        for each in table["players"]
    )
    score, verdict = score_table("takenoko", typed), adjudicate(case.text)
    assert (score.scores, score.winners) == (case.scores, case.winners)
    assert (score.breakdown, score.tie_break) == (verdict.breakdown, verdict.tie_break)


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.upper().replace("\n", "\r\n").encode("utf-16"),
        "Club night: round 2\n\n" + CLEAN,
        "Ana: 2x panda-green, plot-pink-line\nBo Li: gardener-green-grove",
        "1. Ana: 2 panda-green; plot-pink-line\n2) gardener-green-grove # at last",
        "Player 1: Panda Pete\npanda-green\npanda-green\nplot-pink-line\n\nPlayer 2 (Zoë)\ngardener-green-grove",
        "seat 1 (Ana): 2 x panda-green plot-pink-line\nseat 2 gardener-green-grove",
        '"seat 1",panda-green,panda-green,plot-pink-line\n"seat 2",gardener-green-grove,,',
    ],
)
def test_claims_as_people_type_them_read_like_clean_ones(typed):
    assert score_table("takenoko", typed) == score_table("takenoko", CLEAN)
    assert score_table("takenoko", typed).scores == [10, 8]


def test_the_only_seat_with_enough_cards_has_the_emperor_and_a_seat_may_have_none():
    assert score_table("takenoko", f"seat 1:\nseat 2: {NINE}").scores == [0, 33]
    assert score_table("takenoko", f"Ana: none\nBo: {NINE}").scores == [0, 33]


def test_the_emperor_takes_fewer_cards_with_more_seats():
    seven = "seat 1: 5 panda-green 2 panda-yellow\nseat 2: none\nseat 3:\n"
    assert [score_table("takenoko", typed).scores[0] for typed in (seven, seven + "seat 4:")] == [23, 25]


@pytest.mark.parametrize(
    ("typed", "line", "cause"),
    [
        ("", 1, "2 to 4 seats"),
        ("seat 1: panda-green", 1, "2 to 4 seats"),
        ("Ana:\nBo: panda-green\nCy: panda-pink", 1, "expected a seat's claimed cards"),
        ("panda-green\n" + CLEAN, 1, "after their seat"),
        (CLEAN + "seat 4: panda-pink", 3, "this one is seat 3"),
        (CLEAN + "seat 3:\nseat 4:\nseat 5:", 5, "fifth seat"),
        (CLEAN + "seat 3: panda-gren", 3, 'did you mean "panda-green"'),
        (CLEAN + "seat 3: pnada-green", 3, 'did you mean "panda-green"'),
        (CLEAN + "seat 3: panda green", 3, "unknown card"),
        (CLEAN + "seat 3 (Cy): foo", 3, "unknown card"),
        (CLEAN + "seat 3: plot-pink-line", 3, "the box has 1"),
        (CLEAN + "4 panda-green", 3, "the box has 5"),
        (CLEAN + "emperor", 3, "takes 9 cards; this seat has 1"),
        (CLEAN + "emperor: seat 1", 3, "expected a seat's claimed cards"),
        (f"seat 1: {NINE}\nseat 2: {NINE_MORE}", 1, 'add "emperor"'),
        (f"seat 1: {NINE} emperor\nseat 2: {NINE_MORE} emperor", 2, "given twice"),
        (CLEAN + "x" * 3000, 3, "over 2000 characters"),
    ],
    ids=lambda value: repr(value)[-24:],
)
def test_claims_that_no_game_gives_are_refused_with_their_line(typed, line, cause):
    with pytest.raises(RecordError) as raised:
        score_table("takenoko", typed)
    assert raised.value.line == line
    assert cause in raised.value.message
