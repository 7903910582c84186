from collections import Counter

import pytest

from niwashi.engine import Dealer, IllegalMoveError, Position, describe_game
from tests.engine.gardens.tables import deck_file, played_until, solo, turned_up

FOUR = "tree1 tree2 tree3 tree4"


def displays(position):
    return [move for seat, move in position.history if seat is None]


@pytest.mark.parametrize(("players", "rounds", "width"), [(1, 8, 1), (2, 4, 4), (3, 8, 3), (4, 8, 4)])
def test_the_start_seat_moves_on_each_round_until_every_garden_has_24_cards(players, rounds, width):
    finished = played_until(0, players)
    movers = [seat for seat, _ in finished.history if seat]
    assert finished.is_over
    assert movers == [(round + pick) % players + 1 for round in range(rounds) for pick in range(3 * width)]
    assert [len(display.details["cards"]) for display in displays(finished)] == [width] * 3 * rounds


def test_equal_cards_are_one_move_and_are_taken_one_at_a_time():
    position = turned_up(2, "bench bench stream bench", FOUR, FOUR)
    for _ in range(3):
        assert [str(move) for move in position.legal_moves()].count("take A bench left") == 1
        position = position.play("take A bench left")
    assert "take A bench left" not in map(str, position.legal_moves())


def test_a_pair_of_equal_cards_does_not_cancel_in_the_key():
    keys = {turned_up(2, f"{card} {card} tree1 tree2").public_key for card in ("bench", "stream")}
    assert len(keys) == 2


def test_the_key_tells_where_the_visitor_stands():
    assert solo(A="statue left, statue right") != solo(A="statue right, statue left")


@pytest.mark.parametrize(
    ("position", "event", "rule"),
    [
        (turned_up(2), "take A tree1 left", "display of row A must be turned up first"),
        (turned_up(2, FOUR), f"display C {FOUR}", "row B is next"),
        (turned_up(2), "display A tree1 tree2", "with 2 players a display has 4 cards in each row, not 2"),
        (turned_up(2, FOUR, FOUR, FOUR), f"display A {FOUR}", "until the display is empty"),
        (turned_up(2, FOUR, FOUR, FOUR), "take B bench left", "bench isn't in the display of row B, which holds tree1"),
        (turned_up(1, *["bench"] * 3).play("take A bench left"), "take A bench left", "already taken its card of row"),
    ],
)
def test_a_refusal_names_the_rule(position, event, rule):
    with pytest.raises(IllegalMoveError, match=rule):
        position.play(event)


def test_a_move_announces_its_placing_its_walk_and_its_points():
    position = solo(A="tree1 left")
    for row in "ABC":
        position = position.play(f"display {row} tree1+bench")
    placed, walked, *scored = position.effects("take A tree1+bench right")
    assert (placed["kind"], placed["column"], placed["card"]["name"]) == ("placed", 1, "tree1+bench")
    assert (walked["kind"], walked["from_column"], walked["column"]) == ("walked", -1, 1)
    assert [(effect["source"], effect["points"]) for effect in scored] == [("walked_trees", 3), ("benches", 2)]


def test_the_last_move_announces_the_final_scoring():
    position = played_until(1, 3)
    move = position.legal_moves()[0]
    effects, scores = position.effects(move), position.scores
    for effect in effects:
        if effect["kind"] == "scored":
            scores[effect["seat"] - 1] += effect["points"]
    assert effects[-1] == {"kind": "game_over"}
    assert scores == position.play(move).scores


def test_four_players_are_dealt_every_card_of_the_decks_once():
    typed = [display.details for display in displays(played_until(0, 4))]
    dealt = Counter((display["row"], card["name"]) for display in typed for card in display["cards"])
    assert dealt == {(card["deck"], card["name"]): card["copies"] for card in describe_game("gardens").cards()}


def test_no_choice_of_a_player_shifts_the_deal():
    position, dealer = Position.start("gardens", 3), Dealer(0)
    while not (position := position.deal(dealer)).is_over:
        position = position.play(position.legal_moves()[0])
    assert displays(position) == displays(played_until(0, 3, seed=0))


def test_chance_draws_from_the_cards_not_yet_seen_and_a_card_from_outside_removes_none():
    position = Position.start("gardens", 1, decks=deck_file(*["tree1 31 bench"] * 3))
    for card, chance_of_tree in [("statue", 1 / 32), ("bench", 1 / 31), ("tree1", 0), ("tree1", 0)]:
        for event in ("display {} {}", "take {} {} left"):
            for row in "ABC":
                position = position.play(event.format(row, card))
        chances = {str(outcome): chance for outcome, chance in position.chance_outcomes().items()}
        assert chances.get("display A tree1", 0) == pytest.approx(chance_of_tree)
