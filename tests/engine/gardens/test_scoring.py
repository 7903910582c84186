import pytest

from niwashi.engine import score_table
from tests.engine.gardens.tables import played_until, random_decks, solo, typed_garden

SERIES = [0, 1, 3, 6, 10]
STEPS = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
OPPOSITE = {"north": "south", "east": "west", "south": "north", "west": "east"}


def in_play(source, **rows):
    return solo(**rows).breakdown[0][source]


def at_the_end(source, *rows):
    return score_table("gardens", typed_garden(*rows)).breakdown[0][source]


def test_trees_of_a_kind_on_the_walk_score_1_3_6_10_and_no_more():
    picks = ["tree1 left", "tree1 right"] * 3
    totals = [in_play("walked_trees", A=",".join(picks[:count])) for count in range(1, 7)]
    assert totals == [1, 4, 10, 20, 30, 40]


def test_a_walk_to_the_next_place_passes_only_two_cards():
    assert in_play("walked_trees", A="tree1 left, tree1 left, tree1 left") == 1 + 3 + 3


def test_each_kind_on_the_new_card_scores_once_and_other_kinds_not_at_all():
    assert in_play("walked_trees", A="tree1+tree3 left, tree1+tree1+tree2 right") == 2 + 6 + 1


def test_a_fountain_counts_the_streams_at_both_ends_of_the_walk():
    assert in_play("fountains", A="stream left, stream left, fountain+stream right") == 3
    assert in_play("fountains", A="stream left, stream left, fountain left") == 1


@pytest.mark.parametrize(("row", "points"), [("A", 2), ("B", 4), ("C", 3)])
def test_a_bench_counts_the_centre_board_once_in_each_row_and_cards_already_placed(row, points):
    assert in_play("benches", **{row: "bench left"}) == points


def test_the_final_scoring_waits_until_the_gardens_are_full():
    picks = ["tree1 left", *["statue left"] * 3, *["statue right"] * 4]
    assert solo(A=",".join(picks[:7])).scores == [1]
    assert solo(A=",".join(picks)).scores == [2]


@pytest.mark.parametrize(
    ("row", "points"), [("", 0), ("tree2 tree2", 1), ("tree1+tree4", 3), ("tree1 tree2 . . . tree3 tree4", 10)]
)
def test_each_row_scores_its_kinds_of_tree(row, points):
    assert at_the_end("tree_kinds", row, row) == 2 * points


@pytest.mark.parametrize(("column", "points"), [("sss", 5), ("ss.", 2), (".ss", 2), ("s.s", 0), (".s.", 0)])
def test_streams_score_where_they_touch_in_a_column(column, points):
    assert at_the_end("streams", *(place.replace("s", "stream") for place in column)) == points


@pytest.mark.parametrize(
    ("rows", "points"),
    [
        pytest.param(["path-nw"], 1, id="one card that leaves the garden"),
        pytest.param([". . . path-e path-w"], 2, id="the centre board is a proper end"),
        pytest.param([". . . path-ew path-w"], 1, id="no pathway crosses the centre board"),
        pytest.param(["path-ns", "path-ns", "path-ns"], 3, id="a column"),
        pytest.param(["path-ns", "path-ns", "."], 0, id="a dead end spoils every card"),
        pytest.param(["path-n path-w"], 1, id="a neighbour spoils only its own"),
        pytest.param(["path-es path-sw", "path-ne path-nw"], 4, id="a loop"),
        pytest.param([". . . . . . . path-e", "path-n"], 1, id="rows don't wrap"),
    ],
)
def test_a_pathway_scores_its_cards_unless_it_runs_into_a_card_that_does_not_continue_it(rows, points):
    assert at_the_end("pathways", *rows) == points


def test_statues_score_10_for_each_garden_with_fewer():
    table = "".join(typed_garden(row) for row in ("statue+statue", "statue statue", "statue", ""))
    assert [points["statues"] for points in score_table("gardens", table).breakdown] == [20, 20, 10, 0]


@pytest.mark.parametrize("seed", range(24))
def test_the_bitboards_agree_with_the_rules_applied_card_by_card(seed):
    finished = played_until(0, players=seed % 4 + 1, seed=seed, decks=random_decks(seed))
    for seat, points in enumerate(finished.breakdown, 1):
        takes = [move.details for mover, move in finished.history if mover == seat]
        cards, expected = replayed(takes)
        expected["pathways"] = sum(is_in_complete_pathway(cards, place) for place in cards)
        assert expected.items() <= points.items()


def replayed(takes):
    cards, visitors = {}, [0, 0, 0]
    points = {"walked_trees": 0, "fountains": 0, "benches": 0}
    for take in takes:
        row, card, step = "abc".index(take["row"]), take["card"], -1 if take["side"] == "left" else 1
        column = next(step * distance for distance in range(1, 5) if (row, step * distance) not in cards)
        cards[row, column] = card
        low, high = sorted((visitors[row], column))
        walk = [cards[row, at] for at in range(low, high + 1) if at]
        visitors[row] = column
        for kind in set(card["trees"]):
            points["walked_trees"] += SERIES[min(sum(passed["trees"].count(kind) for passed in walk), 4)]
        points["fountains"] += card["fountain"] * sum(passed["stream"] for passed in walk)
        occupied = [*cards, (0, 0), (1, 0), (2, 0)]
        points["benches"] += card["bench"] * sum(max(abs(y - row), abs(x - column)) == 1 for y, x in occupied)
    return cards, points


def is_in_complete_pathway(cards, start):
    pathway = [start]
    for row, column in pathway:
        for edge in cards[row, column]["path"]:
            beyond = (row + STEPS[edge][0], column + STEPS[edge][1])
            if beyond in cards and OPPOSITE[edge] not in cards[beyond]["path"]:
                return False
            if beyond in cards and beyond not in pathway:
                pathway.append(beyond)
    return bool(cards[start]["path"])
