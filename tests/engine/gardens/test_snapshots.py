from functools import reduce
from operator import getitem

import pytest

from niwashi.engine import Position, SnapshotError
from niwashi.engine.position import timeline_of
from tests.engine.gardens.tables import played_until, solo, turned_up

BENCH = {"name": "bench"}


def test_a_snapshot_needs_only_the_cards_and_the_track():
    table = {
        "gardens": [{"rows": [{"row": "b", "places": [{"column": -1, "card": BENCH}]}], "track": 3}],
        "display": [{"row": "c", "cards": [{"trees": [1]}]}, {"row": "a", "cards": [BENCH]}],
    }
    position = Position.from_snapshot({"gardens": table})
    assert position == turned_up(1, "bench", "bench", "tree1").play("take B bench left")
    assert position.breakdown[0]["track"] == 3


def test_a_track_without_sources_is_kept_through_further_play():
    snapshot = played_until(5, 2).snapshot(None)
    for garden in snapshot["gardens"]["gardens"]:
        del garden["points"]
    position = Position.from_snapshot(snapshot)
    while not position.is_over:
        position = Position.from_snapshot(position.play(position.legal_moves()[0]).snapshot(None))
        assert [sum(points.values()) for points in position.breakdown] == position.scores
    assert timeline_of(position).state.find_fault() is None


def test_a_snapshot_shows_the_final_scoring_as_it_stands():
    (garden,) = solo(A="stream+path-ns left", B="stream+path-n left").snapshot(1)["gardens"]["gardens"]
    assert (garden["score"], garden["points"]["streams"], garden["points"]["pathways"]) == (0, 2, 2)
    assert [row["places"][0]["in_complete_pathway"] for row in garden["rows"]] == [True, True, False]


ROW = ("gardens", 0, "rows", 0)


@pytest.mark.parametrize(
    ("path", "value", "field", "cause"),
    [
        (("gardens",), [], "gardens", "a garden for each seat"),
        (("gardens",), [{}] * 5, "gardens", "the most is 4"),
        (("display", 0, "cards"), [BENCH] * 2, "display[0]", "row A holds 1, not 2"),
        (("display", 0, "cards"), [], "display[0]", "row A holds 1, not 0"),
        (("display", 1, "row"), "a", "display[1].row", "given twice"),
        ((*ROW, "places", 0, "column"), 0, "gardens[0].rows[0].places[0].column", "centre board"),
        ((*ROW, "places", 0, "column"), -3, "gardens[0].rows[0].places[0].column", "a gap"),
        ((*ROW, "places", 0, "column"), -1, "gardens[0].rows[0].places[1].column", "another card"),
        ((*ROW, "visitor"), -1, "gardens[0].rows[0].visitor", "column -2 or 1"),
        (ROW, {"row": "a"}, "gardens[0].rows[0]", "in round 3 a row holds 2 to 3 cards, but A has 0"),
        (("gardens", 0, "track"), 500, "gardens[0].track", "from 0 to 270"),
        (("gardens", 0, "track"), 1, "gardens[0].points", "more than the track's 1"),
    ],
)
def test_a_table_that_the_rules_cannot_lead_to_is_refused_at_its_field(path, value, field, cause):
    position = solo(A="tree1 left, tree1 left, tree1 right")
    for row in "ABC":
        position = position.play(f"display {row} bench")
    snapshot = position.snapshot(1)
    reduce(getitem, path[:-1], snapshot["gardens"])[path[-1]] = value
    with pytest.raises(SnapshotError, match=cause) as refusal:
        Position.from_snapshot(snapshot)
    assert refusal.value.field == f"gardens.{field}"


def test_the_gardens_and_the_mover_must_fit_the_order_of_turns():
    table = played_until(47, 2).snapshot(None)["gardens"]
    with pytest.raises(SnapshotError, match="it is seat 2's move"):
        Position.from_snapshot({"gardens": {**table, "to_move": 1}})
    with pytest.raises(SnapshotError, match="seats take cards in turn"):
        Position.from_snapshot({"gardens": {**table, "gardens": table["gardens"][::-1]}})
