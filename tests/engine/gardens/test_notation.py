import pytest

from niwashi.engine import NotationError, Position, SnapshotError
from tests.engine.gardens.tables import CARD_NAMES

parse = Position.start("gardens", 2).parse_move


def test_every_well_formed_card_is_read_from_its_name_and_from_its_features():
    assert len(set(CARD_NAMES)) == 767
    for name in CARD_NAMES:
        move = parse(f"take B {name} right")
        features = {field: value for field, value in move.details["card"].items() if field != "name"}
        assert str(move) == f"take B {name} right"
        assert parse({**move.details, "card": features}) == parse({**move.details, "card": {"name": name}}) == move


def test_features_sides_and_displayed_cards_may_be_in_any_order():
    assert str(parse("TAKE c statue+Path-WN+tree2 Left")) == "take C tree2+path-nw+statue left"
    assert parse("display A statue tree1 bench") == parse("display A bench statue tree1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("take A bench+bench left", "at most one bench"),
        ("take A tree1+tree2+tree3+path-n left", "one to three features, not 4"),
        ("take A path-n+path-s left", "two paths"),
        ("take A path-nn left", "names its sides once each"),
        ("take A path- left", "unknown path"),
        ("take A pth-ns left", 'did you mean "path-ns"'),
        ("take A tree5 left", "the trees are tree1, tree2, tree3 and tree4"),
        ("take A fountian left", 'did you mean "fountain"'),
        ("take A tree1+ left", "features joined by"),
        ("take AB tree1 left", "expected A, B or C"),
        ("take A tree1 lfet", 'did you mean "left"'),
        ("take A tree1", "needs a row, a card and a side"),
        ("* display A", "one to four cards"),
        ("* display A" + " bench" * 5, "one to four cards"),
        ("* display A ?", "for all to see"),
        ("* take A tree1 left", "starts with a seat"),
    ],
)
def test_malformed_text_is_refused_with_its_cause(text, cause):
    position = Position.from_record(
        "game: gardens\nplayers: 1\n* display A bench\n* display B bench\n* display C bench"
    )
    with pytest.raises(NotationError, match=cause):
        position.parse_move(text)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"card": {}}, "card"),
        ({"card": {"name": "bench", "stream": True}}, "card.name"),
        ({"card": {"trees": [1, 2], "statues": 2}}, "card"),
        ({"card": {"trees": [5]}}, "card.trees[0]"),
        ({"side": None}, "side"),
        ({"cards": [{"name": "bench"}]}, "cards"),
        ({"kind": "display"}, "cards"),
    ],
)
def test_a_wrong_typed_move_is_refused_at_its_field(change, field):
    with pytest.raises(SnapshotError) as refusal:
        parse({"kind": "take", "row": "a", "card": {"name": "bench"}, "side": "left", **change})
    assert refusal.value.field == field
