"""Positions whose best moves can be proved."""

import pytest

from niwashi.ai import best_move
from tests.engine.takenoko.tables import moves, table

NINE_CLAIMS = ["panda-green"] * 4 + ["panda-yellow"] * 4 + ["panda-mixed"]  # 34 points, and the Emperor's 2
SIX_CLAIMS = ["panda-pink"] * 2 + ["panda-mixed"] * 2 + ["panda-green", "gardener-pink-plain"]  # 32 points
DEAD_CARDS = ["plot-pink-rhombus", "plot-yellow-rhombus", "plot-yellow-pink"]
RIVAL = {"claimed": NINE_CLAIMS, "hidden": {"plot": 1, "gardener": 1}}


def last_turn(*plots, hand, **fields):
    """Seat 1 has 32 points against 36, and the game ends with this turn."""
    me = {"hand": hand + DEAD_CARDS, "claimed": SIX_CLAIMS} | fields.pop("me", {})
    return table(*plots, me=me, others=[RIVAL], **fields)


LAST_TURNS = {
    "grow a section, then eat it": last_turn(
        *("1,0 pink 0", "0,1 green 2", "-1,0 yellow 2", "-1,1 green 1"),
        hand=["panda-pink"],
        me={"eaten": {"pink": 1}},
        turn={"weather": "storm", "phase": "acting"},
    ),
    "eat a grove down to size": last_turn(
        *("1,0 pink 4", "0,1 green 2", "-1,0 pink 3", "-1,1 yellow 1"),
        hand=["gardener-pink-grove"],
        turn={"weather": "wind", "actions": ["channel"]},
    ),
    "take a channel, lay it, and tend the plot that it waters": last_turn(
        *("1,0 yellow 1", "0,1 green 1", "1,1 pink+fertilizer 0", "-1,0 pink 1"),
        hand=["gardener-pink-fertilizer"],
        channels=["0,1 1,0"],
        gardener="1,0",
        turn={"weather": "storm", "phase": "acting"},
    ),
}


def is_won(position):
    """Seat 1 can win with no help from chance."""
    if position.is_over or position.is_chance:
        return position.winners == [1]
    return any(is_won(position.play(move)) for move in position.legal_moves())


@pytest.mark.parametrize("name", LAST_TURNS)
def test_a_win_on_the_last_turn_is_found(name):
    position = LAST_TURNS[name]
    winning = [move for move in position.legal_moves() if is_won(position.play(move))]
    assert 0 < len(winning) <= len(position.legal_moves()) // 3
    while not position.is_over:
        position = position.play(best_move(position, iterations=2000, seed=1).move)
        assert is_won(position)


def test_a_claim_that_would_end_the_game_in_a_loss_is_held_back():
    me = {
        "hand": ["plot-green-curve", "panda-pink", "panda-mixed", "gardener-yellow-plain"],
        "claimed": ["panda-green"] * 5 + ["panda-yellow"] * 3,
        "eaten": {"pink": 1, "yellow": 1},
    }
    rival = {"claimed": ["panda-pink"] * 2 + ["panda-mixed"] * 2 + ["panda-yellow", "gardener-pink-plain"]}
    plots = "1,0 green 1", "0,1 green 1", "1,-1 green 1", "-1,0 pink 2", "-1,1 yellow 2"
    position = table(*plots, me=me, others=[rival], turn={"actions": ["channel", "channel"]})
    assert moves(position) == {"claim plot-green-curve", "end"}
    assert position.play("claim plot-green-curve").scores == [31, 33]
    assert str(best_move(position, iterations=200, seed=1).move) == "end"
