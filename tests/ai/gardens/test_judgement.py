import random

import pytest

from bench.scripts.strength.gardens import foreign_decks, highest_scoring_move
from niwashi.ai import best_move
from niwashi.ai.advisor import estimate
from niwashi.engine import Dealer, Position
from tests.engine.gardens.tables import solo, turned_up

pytestmark = pytest.mark.parametrize("evaluator", ["handmade", None], ids=["hand-made", "net"])


def test_it_takes_a_rich_card_that_is_in_no_deck(evaluator):
    dull = "path-ew path-ew path-ew"
    position = turned_up(2, f"{dull} path-ew", f"{dull} tree1+bench+stream", f"{dull} path-ew")
    assert "tree1+bench+stream" in str(best_move(position, iterations=20, seed=1, evaluator=evaluator).move)


def test_alone_it_crosses_a_row_of_trees_and_expects_more_than_it_has(evaluator):
    position = solo(A="tree2 right, tree2 left, tree2 left")
    for row in "ABC":
        position = position.play(f"display {row} tree2")
    takes = ["take A tree2 left", "take A tree2 right"]
    advice = best_move(position, iterations=40, seed=1, only=takes, evaluator=evaluator)
    assert str(advice.move) == "take A tree2 right"
    assert advice.expected_points[0] > position.scores[0] + 10


@pytest.mark.parametrize("players", range(1, 5))
def test_the_points_expected_at_the_start_are_about_those_of_the_end(evaluator, players):
    expected = scored = 0
    for seed in range(8):
        dealer = Dealer(seed)
        position = Position.start("gardens", players).deal(dealer)
        expected += sum(estimate(position, evaluator=evaluator).expected_points)
        while not position.is_over:
            position = position.play(best_move(position, iterations=1, seed=seed, evaluator=evaluator).move).deal(
                dealer
            )
        scored += sum(position.scores)
    assert expected == pytest.approx(scored, rel=0.15)


def test_with_cards_it_has_never_seen_it_beats_taking_the_highest_score(evaluator):
    wins = 0
    for seed in range(6):
        dealer, chooser = Dealer(seed), random.Random(seed)
        position = Position.start("gardens", decks=foreign_decks(chooser)).deal(dealer)
        while not position.is_over:
            if position.to_move == 1:
                move = highest_scoring_move(position, 1, chooser)
            else:
                move = best_move(position, iterations=8, seed=seed, evaluator=evaluator).move
            position = position.play(move).deal(dealer)
        wins += position.winners == [2]
    assert wins >= 5
