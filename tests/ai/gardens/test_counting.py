import random

from niwashi.ai.advisor import estimate
from niwashi.ai.gardens.practice import practice_decks
from niwashi.engine import Position
from tests.engine.gardens.tables import deck_file, played_until, random_decks, turned_up


def believing_in(decks, position):
    return Position.from_record(position.to_record(), decks=decks)


def test_the_net_trusts_a_lead_in_statues_more_when_no_others_are_left():
    position = turned_up(3, "statue+statue stream stream", "tree1 tree1 tree1", "tree2 tree2 tree2")
    position = position.play("take A statue+statue left")
    scarce, plenty = (
        estimate(believing_in(deck_file(*[f"8 tree1 8 tree2 8 stream 8 {card}"] * 3), position)).win_probabilities[0]
        for card in ("bench", "statue")
    )
    assert scarce > plenty + 0.05


def test_the_hand_made_evaluator_counts_no_cards():
    dealt = played_until(20, 3, decks=random_decks(1))
    assert estimate(dealt, evaluator="handmade") == estimate(believing_in(None, dealt), evaluator="handmade")


def test_practice_decks_differ_and_can_be_played():
    first, second = (practice_decks(random.Random(seed)) for seed in (1, 2))
    assert first != second
    assert played_until(0, 4, decks=first).is_over
