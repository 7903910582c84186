"""Events as text and as typed data."""

import re

import pytest

from niwashi.engine import NotationError, Position, SnapshotError
from niwashi.engine.reading.fields import read_whole
from niwashi.engine.takenoko.game import GAME
from niwashi.engine.takenoko.names import KIND_NAMES

START = Position.start("takenoko")
EVENTS = (
    *("plots", "channel", "gardener -99,99", "panda 0,0", "draw panda", "place pink+enclosure 1,-1"),
    *("irrigate 0,1 1,0", "irrigate -5,0 7,7", "irrigate 1,0 1,0", "improve fertilizer 2,0", "claim panda-mixed"),
    *("rain 1,0", "storm 0,0", "skip", "take watershed", "choose choice", "end"),
    *("card ?", "card plot-green-pink", "weather sun", "tiles green green pink", "tiles ? ?", "tiles yellow"),
)


def test_the_examples_cover_every_kind():
    assert {text.split()[0] for text in EVENTS} == set(KIND_NAMES)


@pytest.mark.parametrize("text", EVENTS)
def test_an_event_survives_its_notation_and_its_typed_form(text):
    move = START.parse_move(text)
    assert str(move) == text
    assert START.parse_move(move.details) == move


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("panda 1, 0", "panda 1,0"),
        ("panda(1,0)", "panda 1,0"),
        ("panda ( \N{MINUS SIGN}1 , 0 )", "panda -1,0"),
        ("panda -0,01", "panda 0,1"),
        ("irrigate (1, 0)(0, 1)", "irrigate 0,1 1,0"),
        ("place watershed + green 1,0", "place green+watershed 1,0"),
        ("tiles pink green+enclosure green", "tiles green green+enclosure pink"),
    ],
)
def test_what_people_type_is_read(typed, written):
    assert str(START.parse_move(typed)) == written


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gardner 1,0", 'did you mean "gardener"?'),
        ("weather sun", "starts with *"),
        ("panda", 'like "panda 1,0"'),
        ("end now", 'nothing may follow "end"'),
        ("panda 1;0", "is not a cell"),
        ("panda (1,0", "is not a cell"),
        ("panda \N{ARABIC-INDIC DIGIT ONE},0", "is not a cell"),
        ("panda +1,0", '"+1,0" is not a cell'),
        ("panda 001,0", "is not a cell"),
        ("panda 100,0", "from -99 to 99"),
        pytest.param("panda 0," + "9" * 5000, "from -99 to 99", id="5000 digits"),
        pytest.param("panda (" + "," * 1_000_000, "is not a cell", id="a million commas"),
        ("take plain", "watershed, enclosure or fertilizer"),
        ("place green+plain 1,0", "unknown plot"),
        ("place ? 1,0", "everybody sees this plot"),
        ("claim ?", "everybody sees this card"),
        ("claim plot-yellow-green", 'did you mean "plot-green-yellow"?'),
        ("claim green-panda", 'did you mean "panda-green"?'),
    ],
)
def test_a_malformed_move_names_its_fault(text, message):
    with pytest.raises(NotationError, match=re.escape(message)):
        GAME.parse_move(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("plots", "starts with a seat"),
        ("tiles", "wrong number of parts"),
        ("tiles green green green green", "wrong number of parts"),
        ("tiles ? green ?", "all seen or all unseen"),
        ("weather snow", "unknown weather"),
    ],
)
def test_a_malformed_outcome_names_its_fault(text, message):
    with pytest.raises(NotationError, match=re.escape(message)):
        GAME.parse_chance(text)


@pytest.mark.parametrize(
    ("details", "field"),
    [
        ({}, "kind"),
        ({"kind": "panda"}, "cell"),
        ({"kind": "panda", "cell": {"q": 100}}, "cell.q"),
        ({"kind": "end", "cell": {}}, "cell"),
        ({"kind": "take", "improvement": "plain"}, "improvement"),
        ({"kind": "claim", "card": "?"}, "card"),
        ({"kind": "place", "cell": {}, "tile": {"unseen": True}}, "tile.colour"),
        ({"kind": "irrigate", "side": {"first": {}}}, "side.second"),
        ({"kind": "tiles", "tiles": []}, "tiles"),
    ],
)
def test_a_wrong_typed_move_names_its_field(details, field):
    with pytest.raises(SnapshotError) as caught:
        read_whole(GAME.parse_details, details)
    assert caught.value.field == field


def test_a_typed_move_may_spell_out_its_zero_values():
    details = {"kind": "KIND_PANDA", "cell": {}, "deck": "TAKENOKO_DECK_UNSPECIFIED", "card": "", "tiles": []}
    assert str(START.parse_move(details)) == "panda 0,0"
