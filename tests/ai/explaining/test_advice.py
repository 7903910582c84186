from dataclasses import replace
from itertools import pairwise

import pytest

from niwashi.ai import best_move
from niwashi.ai.explaining.figures import candidates_of
from niwashi.engine import Position
from tests.ai.explaining.plans import endings
from tests.ai.games import TAKENOKO, decisions, open_decision
from tests.engine.random_games import Table

TABLES = [TAKENOKO, Table("takenoko", 3), Table("gardens", 1), Table("gardens", 2), Table("gardens", 4)]
each_table = pytest.mark.parametrize("table", TABLES, ids=str)
LAST_TURN = """
    game: takenoko
    players: 2
    max-rounds: 2
    * card plot-pink-line
    * card gardener-pink-plain
    * card panda-pink
    * card plot-green-triangle
    * card gardener-pink-grove
    * card panda-pink
    1 plots
    * tiles green green green
    1 place green 1,0
    1 channel
    1 end
    2 plots
    * tiles green yellow yellow
    2 place green 0,1
    2 channel
    2 end
    * weather wind
    1 channel
    1 channel
    1 end
    * weather wind
"""


@each_table
def test_explaining_changes_neither_the_search_nor_its_figures(table):
    for position in decisions(table)[5::19]:
        plain, explained = (best_move(position, iterations=60, seed=3, explain=explain) for explain in (False, True))
        assert replace(explained, candidates=plain.candidates, time=plain.time) == plain
        by_move = {each.move: each for each in plain.candidates}
        for each in explained.candidates:
            merged = [by_move.pop(move) for move in (each.move, *each.other_orders)]
            assert replace(merged[0], visits=sum(one.visits for one in merged)) == replace(
                each, turn=None, reasons=(), other_orders=()
            )
        assert not by_move


@each_table
def test_the_order_agrees_with_the_figures_and_the_equal_moves_come_first(table):
    for position in decisions(table)[::3]:
        candidates = best_move(position, iterations=50, seed=1).candidates
        figures = [each.expected_points if table.players == 1 else each.win_probability for each in candidates]
        assert all(one >= other for one, other in pairwise(figures))
        assert all(one >= other for one, other in pairwise([True, *(each.is_equal for each in candidates)]))
        assert candidates[0].is_equal


def test_a_lucky_mean_is_pooled_and_a_gap_is_set_against_its_own_error():
    standings = [(1, 90, 0.60, 0), (2, 30, 0.56, 0), (3, 10, 0.64, 0), (4, 20, 0.50, 0), (5, 1, 0.45, 0)]
    errors = {1: (0.01, 0), 2: (0.02, 0.015), 3: (0.03, 0.03), 4: (0.02, 0.02), 5: (0.2, 0.2)}
    candidates = candidates_of("takenoko", standings, errors, lambda win: win / 2, is_solo=False)
    assert [each.win_probability for each in candidates] == pytest.approx([0.3, 0.29, 0.29, 0.25, 0.225])
    assert [each.win_probability_error for each in candidates] == pytest.approx([0.005, 0.01, 0.015, 0.01, 0.1])
    assert [each.is_equal for each in candidates] == [True, True, True, False, False]


def test_the_error_shrinks_with_the_search_and_covers_the_spread_between_seeds():
    position = open_decision()
    move = best_move(position, iterations=40, seed=0).move
    short, long = (
        [best_move(position, only=[move], iterations=count, seed=seed).candidates[0] for seed in range(12)]
        for count in (12, 140)
    )
    assert 0 < max(each.win_probability_error for each in long) < min(each.win_probability_error for each in short)
    mean = sum(each.win_probability for each in long) / len(long)
    assert sum(abs(each.win_probability - mean) <= 3 * each.win_probability_error for each in long) >= 10


def test_a_plan_names_the_plot_to_hope_for_its_odds_and_the_card():
    position = Position.from_record(LAST_TURN).play("channel")
    (candidate,) = best_move(position, only=["plots"], iterations=200, seed=1, explain=True).candidates
    hoped = candidate.turn.branches[0]
    outcomes = position.view(2).play("plots").chance_outcomes()
    assert hoped.probability == pytest.approx(sum(odds for each, odds in outcomes.items() if "green" in str(each)))
    assert "claim plot-green-triangle" in map(str, hoped.moves)
    assert candidate.turn.text.startswith(f"Draw plots. With a green plot ({hoped.probability:.0%}), lay it at 1,1")
    (scores,) = (reason for reason in candidate.reasons if reason.kind == "scores")
    assert (scores.card, scores.points) == ("plot-green-triangle", 2)
    assert scores.probability == pytest.approx(hoped.probability)


def test_two_orders_of_one_turn_are_one_candidate_unless_both_are_asked_for():
    position = next(
        each
        for each in decisions(TAKENOKO)
        if best_move(each, iterations=60, seed=1, explain=True).candidates[0].other_orders
    )
    best, *others = best_move(position, iterations=60, seed=1, explain=True).candidates
    assert not set(best.other_orders) & {each.move for each in others}
    both = best_move(position, only=[best.move, best.other_orders[0]], iterations=60, seed=1, explain=True)
    assert [bool(each.turn) for each in both.candidates] == [True, True]


@pytest.mark.parametrize("choice", [{"level": 1}, {"level": 7}, {"evaluator": "handmade"}, {"threads": 2}])
def test_any_search_can_be_explained(choice):
    position = open_decision()
    effort = {} if "level" in choice else {"iterations": 40}
    best = best_move(position, seed=1, explain=True, **effort, **choice).candidates[0]
    assert best.reasons
    assert list(endings(position.view(position.to_move), best.turn))


def test_a_snapshot_is_explained():
    position = open_decision()
    position = Position.from_snapshot(position.snapshot(position.to_move))
    assert list(endings(position, best_move(position, iterations=40, explain=True).candidates[0].turn))


def test_a_solved_turn_is_planned_as_well_as_its_figure_says():
    position = Position.from_record(LAST_TURN).play("channel")
    advice = best_move(position, iterations=2000, seed=1, explain=True)
    assert advice.is_exact
    for candidate in advice.candidates[:3]:
        ends = list(endings(position.view(2), candidate.turn))
        won = sum(odds / len(end.winners) for end, odds in ends if 2 in end.winners)
        assert (candidate.reasons[0].kind, candidate.reasons[0].figure) == ("solved", pytest.approx(won))
    assert 0 < advice.candidates[0].win_probability < 1
