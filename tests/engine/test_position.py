import pytest

from niwashi.engine import Dealer, IllegalMoveError, NiwashiError, NotationError, Position, SnapshotError
from tests.engine.random_games import Table, random_game
from tests.engine.records.samples import DEALT, RECORD


@pytest.fixture
def dealt():
    return Position.from_record(DEALT)


def test_a_move_is_taken_as_a_value_as_notation_or_as_typed_data(dealt):
    move = dealt.parse_move("draw panda")
    assert dealt.play(move) == dealt.play(" Draw  PANDA ") == dealt.play(move.details) != dealt


def test_playing_leaves_the_position_as_it_was(dealt):
    dealt.play("channel")
    assert dealt.to_record() == DEALT


def test_a_chance_outcome_may_keep_its_star(dealt):
    drawing = dealt.play("draw panda")
    assert drawing.play("* card panda-pink") == drawing.play("card panda-pink")


@pytest.mark.parametrize(
    ("move", "error", "cause"),
    [
        ("chanel", NotationError, 'did you mean "channel"'),
        ("", NotationError, "empty"),
        ("1 channel", NotationError, "without its seat"),
        ("resign", NotationError, "leaving is no move"),
        (7, NotationError, "not int"),
        ({"kind": "dance"}, SnapshotError, "kind"),
        ("end", IllegalMoveError, "action"),
        ("weather sun", IllegalMoveError, "weather"),
    ],
)
def test_unreadable_and_illegal_moves_are_told_apart(dealt, move, error, cause):
    with pytest.raises(error, match=cause):
        dealt.play(move)


def test_a_seed_in_place_of_a_dealer_is_refused():
    with pytest.raises(NiwashiError, match="such as Dealer"):
        Position.start("takenoko").deal(7)


def test_a_move_of_another_game_is_refused(dealt):
    move = Position.start("gardens").deal(Dealer(1)).legal_moves()[0]
    with pytest.raises(NotationError, match="another game"):
        dealt.play(move)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("chess",), "unknown game"),
        (("takenoko", 5), "2 to 4 players"),
        (("takenoko", 10**5000), "2 to 4 players"),
        (("takenoko", 2, {"miror": True}), 'did you mean "mirror"'),
        (("takenoko", 2, {"max-rounds": 0}), "from 1 to 100"),
        (("gardens", 2, {"mirror": True}), "no table options"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_table_that_the_game_does_not_allow_is_refused(arguments, cause):
    with pytest.raises(NiwashiError, match=cause):
        Position.start(*arguments)


@pytest.mark.parametrize("seat", [0, 3, -1, True, "1"])
@pytest.mark.parametrize("method", [Position.view, Position.snapshot, Position.resign, Position.information_key])
def test_a_seat_outside_the_game_is_refused(dealt, method, seat):
    with pytest.raises(NiwashiError, match="from 1 to 2"):
        method(dealt, seat)


def test_the_history_gives_each_event_with_its_seat():
    history = Position.from_record(RECORD).forfeit(1, "Time").history
    assert [(seat, str(event)) for seat, event in history[-5:]] == [
        (None, "tiles green yellow+watershed pink"),
        (1, "place green -1,0"),
        (1, "panda -1,0"),
        (1, "end"),
        (1, "forfeit time"),
    ]


def test_equality_covers_the_state_and_not_the_way_to_it():
    start = Position.from_record(RECORD)
    one, other = start.play("channel").play("gardener -1,0"), start.play("gardener -1,0").play("channel")
    assert one.history != other.history
    assert {one} == {other}


def test_a_seat_key_covers_its_own_hand_and_no_other(dealt):
    other = Position.from_record(DEALT.replace("panda-mixed", "panda-pink"))
    assert (other.public_key, other.information_key(1)) == (dealt.public_key, dealt.information_key(1))
    assert other.information_key(2) != dealt.information_key(2)
    assert other != dealt


def test_only_a_chance_event_has_outcomes(dealt):
    assert dealt.chance_outcomes() == {}
    assert dealt.deal(Dealer(1)) is dealt
    with pytest.raises(IllegalMoveError, match="no chance event"):
        dealt.dealt_outcome(Dealer(1))


def test_play_goes_on_without_a_seat_that_left_and_it_cannot_win():
    end = random_game(Table("gardens", 3))[-1]
    (leader,) = end.winners
    position = Position.start("gardens", 3).resign(leader)
    with pytest.raises(IllegalMoveError, match="already left"):
        position.resign(leader)
    for _, event in end.history:
        position = position.play(event)
    assert (position.scores, position.departed) == (end.scores, [leader])
    assert position.winners not in ([], [leader])
    assert Position.from_snapshot(position.snapshot(None)).winners == position.winners


@pytest.mark.parametrize("cause", ["", "no show", "time\n1 end", "a#b", "x" * 41, "\x1b"])
def test_the_cause_of_a_forfeit_is_one_word(dealt, cause):
    with pytest.raises(NotationError, match="one word"):
        dealt.forfeit(1, cause)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"takenoko": None}, ""),
        ({"gardens": {}}, "gardens"),
        ({"takenko": {}}, "takenko"),
        ({"takenoko": []}, "takenoko"),
        ({"departed": [3]}, "departed[0]"),
        ({"departed": [1, 1]}, "departed"),
        ({"departed": [1, 2]}, "departed"),
    ],
)
def test_a_wrong_snapshot_is_refused_with_its_field(dealt, change, field):
    with pytest.raises(SnapshotError) as raised:
        Position.from_snapshot(dealt.snapshot(1) | change)
    assert raised.value.field == field
