from itertools import pairwise, product
from statistics import fmean, stdev

import pytest

from niwashi.ai import best_move
from niwashi.ai.evaluation.calibration import Calibration
from niwashi.ai.evaluation.choice import shipped_weights
from niwashi.ai.net.weights import calibrations_of
from niwashi.ai.registry import find_game_ai
from niwashi.engine import list_games
from tests.ai.games import TAKENOKO, decisions, open_decision
from tests.engine.random_games import Table

BOTH = Calibration(optimism=0.1, sharpening=0.1)


@pytest.mark.parametrize("iterations", [2, 100, 2 * 10**9])
def test_a_correction_keeps_the_order_and_the_certain_results(iterations):
    shares = [BOTH.for_mover((0.5, 0.3, 0.2), 1, iterations)(step / 100) for step in range(101)]
    assert (shares[0], shares[-1]) == (0, 1)
    assert all(lower < higher for lower, higher in pairwise(shares))


def test_a_longer_search_trusts_a_lead_more_up_to_a_point():
    tiny, short, long, longer, longest = (BOTH.shares((0.7, 0.3), 0, count)[0] for count in (2, 16, 100, 10**4, 10**6))
    assert tiny == short < 0.7 < long < longer == longest


@pytest.mark.parametrize("game", [game.name for game in list_games()])
def test_a_shipped_net_has_its_own_fit_for_each_number_of_seats(game):
    kinds = ["search", "estimate"] + ["ending"] * find_game_ai(game).parameters.to_chance
    assert set(calibrations_of(shipped_weights(game))) == set(product(kinds, (2, 3, 4)))


def test_a_short_search_of_a_last_round_is_never_certain_unless_it_is_exact():
    answers = [best_move(each, iterations=16, seed=1) for each in decisions(Table("gardens", 4))[-12:]]
    guesses = [share for advice in answers if not advice.is_exact for share in advice.win_probabilities]
    assert 0.002 < min(guesses) < max(guesses) < 0.99
    assert answers[-1].is_exact
    assert min(answers[-1].win_probabilities) == 0


@pytest.mark.heavy
def test_the_two_seats_agree_on_who_is_ahead_when_the_turn_passes():
    """Uncorrected, each thinks itself a few points better off than the other does."""
    gaps = []
    for seed in range(30):
        stated = [
            (position.to_move, best_move(position, iterations=32, seed=index).win_probabilities[0])
            for index, position in enumerate(decisions(TAKENOKO, seed))
        ]
        gaps += [
            before - after if seat == 1 else after - before
            for (seat, before), (next_seat, after) in pairwise(stated)
            if seat != next_seat
        ]
    assert abs(fmean(gaps)) < 0.03


@pytest.mark.heavy
def test_the_figure_for_a_forced_move_hardly_depends_on_the_seed():
    forced = [position for position in decisions(TAKENOKO) if len(position.legal_moves()) == 1]
    spreads = [stdev(best_move(position, seed=seed).win_probabilities[0] for seed in range(8)) for position in forced]
    assert fmean(spreads) < 0.03


def test_a_functions_values_are_stated_as_it_gave_them():
    advice = best_move(open_decision(), iterations=40, evaluator=lambda world: [0.7, 0.3])
    assert advice.win_probabilities == pytest.approx((0.7, 0.3))
