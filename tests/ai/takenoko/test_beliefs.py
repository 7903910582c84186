import pytest

from bench.scripts.strength.foresight import belief_losses
from niwashi.ai import best_move
from niwashi.engine import Position
from tests.ai.games import TAKENOKO, decisions
from tests.engine.random_games import random_game
from tests.engine.takenoko.tables import dealt, play


def mean_losses(positions):
    read, counted = zip(*(belief_losses(position) for position in positions), strict=True)
    return sum(read) / len(read), sum(counted) / len(counted)


def test_reading_the_table_predicts_a_good_players_cards_better_than_counting():
    read, counted = mean_losses(position for seed in range(8) for position in decisions(TAKENOKO, seed)[10::12])
    assert read < 0.95 * counted


def test_it_is_hardly_worse_than_counting_against_a_player_that_moves_at_random():
    positions = [position for seed in range(8) for position in random_game(TAKENOKO, seed)[20::60] if position.to_move]
    read, counted = mean_losses(positions)
    assert read < 1.1 * counted


def after_the_rival_ate(colour):
    position = play(dealt(), "plots", "tiles green yellow pink", f"place {colour} 1,0", "channel", "end")
    return play(position, "panda 1,0", "channel", "end", "weather sun")


def test_eating_a_colour_hints_at_its_card():
    pink, yellow = (
        best_move(after_the_rival_ate(colour), iterations=1, beliefs=True).beliefs[0] for colour in ("pink", "yellow")
    )
    assert pink.seat == 2
    assert pink.cards["panda-pink"] > yellow.cards["panda-pink"]
    assert yellow.cards["panda-yellow"] > pink.cards["panda-yellow"]


def test_no_card_is_ruled_out_but_by_counting():
    cards = best_move(after_the_rival_ate("pink"), iterations=1, beliefs=True).beliefs[0].cards
    assert len(cards) == 34 - 2
    assert {"plot-green-line", "gardener-green-plain"}.isdisjoint(cards)
    assert sum(cards.values()) == pytest.approx(3)


def test_a_snapshot_has_no_history_so_its_beliefs_are_the_counts():
    snapshot = Position.from_snapshot(after_the_rival_ate("pink").snapshot(1))
    cards = best_move(snapshot, iterations=1, beliefs=True).beliefs[0].cards
    assert cards["panda-pink"] == pytest.approx(3 / 14, abs=0.02)
