"""No choice depends on the order of a list, or on a compass direction."""

from statistics import mean

import pytest

from niwashi.ai import LEVELS, best_move
from niwashi.engine import Dealer, Position
from tests.ai.games import decisions, untimed
from tests.engine.gardens.tables import solo, turned_up
from tests.engine.random_games import Table
from tests.engine.takenoko.tables import table

SEEDS = range(60)


def cell_of(move):
    return str(move).split()[-1]


def finished_garden(level, seed):
    dealer = Dealer(seed)
    position = Position.start("takenoko").deal(dealer)
    while not position.is_over:
        position = position.play(best_move(position, level=level, seed=seed).move).deal(dealer)
    return position.snapshot(1)["takenoko"]["plots"]


@pytest.mark.parametrize("level", [1, 3, 4, 7, 8])
def test_self_play_lays_a_compact_and_mostly_watered_garden_around_the_pond(level):
    gardens = [finished_garden(level, seed) for seed in range(6)]
    cells = [[(plot["cell"]["q"], plot["cell"]["r"]) for plot in garden] for garden in gardens]
    assert mean(max(max(abs(q), abs(r), abs(q + r)) for q, r in garden) for garden in cells) <= 4
    assert all(abs(mean(cell[axis] for garden in cells for cell in garden)) < 0.7 for axis in (0, 1))
    assert mean(plot["irrigated"] for garden in gardens for plot in garden) > 0.7


@pytest.mark.parametrize("level", LEVELS[:9])
def test_the_first_plot_goes_on_any_side_of_the_pond(level):
    position = Position.start("takenoko").deal(Dealer(1)).play("plots").deal(Dealer(1))
    assert len({cell_of(best_move(position, level=level, seed=seed).move) for seed in SEEDS}) == 6


@pytest.mark.parametrize("level", LEVELS[:9])
def test_the_first_card_of_a_garden_goes_on_either_side(level):
    position = turned_up(2, *["tree1 tree2 tree3 bench"] * 3)
    sides = [str(best_move(position, level=level, seed=seed).move).split()[-1] for seed in SEEDS]
    assert 0.25 < sides.count("left") / len(sides) < 0.75


@pytest.mark.parametrize("iterations", [1, 200], ids=["by the policy", "in the tree"])
def test_a_plan_sends_the_gardener_any_way(iterations):
    ring = [f"{cell} green 3" for cell in ("1,0", "1,-1", "0,-1", "-1,0", "-1,1", "0,1")]
    position = table(
        *ring, me={"hand": ["plot-pink-rhombus", "gardener-green-plain", "panda-pink"]}, turn={"weather": "wind"}
    )
    plans = [best_move(position, iterations=iterations, seed=seed, only=["channel"]).plan for seed in SEEDS]
    assert len({plan[1] for plan in plans}) == 6


@pytest.mark.parametrize("game", ["takenoko", "gardens"])
@pytest.mark.parametrize("level", [1, 3, 7, 8])
def test_the_order_in_which_moves_are_offered_changes_nothing(game, level):
    for position in decisions(Table(game, 2))[:40]:
        moves = position.legal_moves()
        first, second = (best_move(position, level=level, seed=1, only=order) for order in (moves, moves[::-1]))
        assert untimed(first) == untimed(second)


def test_the_solver_takes_any_of_its_best_moves():
    position = solo(A="statue left," * 4 + "statue right," * 3)
    for row in "ABC":
        position = position.play(f"display {row} statue")
    position = position.play("take B statue right")
    answers = [best_move(position, level=10, seed=seed) for seed in SEEDS]
    assert all(advice.is_exact for advice in answers)
    assert len({advice.move for advice in answers}) > 1
