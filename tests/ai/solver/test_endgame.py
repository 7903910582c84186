import pytest

from niwashi.ai import StopFlag, best_move
from niwashi.ai.advisor import compare_moves
from niwashi.ai.search.budget import MIN_MEMORY
from tests.engine.gardens.tables import played_until, random_decks

AMPLE = 10**6


def merit(finished, seat):
    rivals = [score for other, score in enumerate(finished.scores, 1) if other != seat]
    return (seat in finished.winners) / len(finished.winners), finished.scores[seat - 1] - max(rivals, default=0)


def best_ending(position):
    """By trying every line, with no table and no pruning."""
    if position.is_over:
        return position
    endings = [best_ending(position.play(move)) for move in position.legal_moves()]
    seat = position.to_move

    def liking(finished):
        return merit(finished, seat), [-score for score in finished.scores[seat:] + finished.scores[:seat]]

    return max(endings, key=liking)


def merit_of_advice(advice, seat):
    rivals = [points for other, points in enumerate(advice.expected_points, 1) if other != seat]
    return advice.win_probabilities[seat - 1], advice.expected_points[seat - 1] - max(rivals, default=0)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("players", "cards_left"), [(1, 3), (2, 5), (2, 6), (3, 6), (4, 7)])
def test_every_move_is_valued_as_brute_force_values_it(players, cards_left, seed):
    position = played_until(cards_left, players, seed, random_decks(seed) if seed % 2 else None)
    seat = position.to_move
    merits = {move: merit(best_ending(position.play(move)), seat) for move in position.legal_moves()}
    advice = best_move(position, iterations=AMPLE)
    assert advice.is_exact
    assert merit_of_advice(advice, seat) == merits[advice.move] == max(merits.values())
    assert [merits[candidate.move] for candidate in advice.candidates] == sorted(merits.values(), reverse=True)
    assert all(candidate.win_probability == merits[candidate.move][0] for candidate in advice.candidates)


@pytest.mark.parametrize("seed", range(3))
def test_the_promised_result_holds_to_the_end_even_with_a_crowded_table(seed):
    position, promises = played_until(10, 2, seed), set()
    while not position.is_over:
        advice = best_move(position, iterations=AMPLE, memory=MIN_MEMORY)
        promises.add(merit_of_advice(advice, 1))
        position = position.play(advice.move)
    assert promises == {merit(position, 1)}


def test_with_two_seats_the_winner_is_proved_where_the_lead_is_out_of_reach():
    shares = []
    for seed in range(40):
        position = played_until(9, 2, seed)
        advice = best_move(position, iterations=50, seed=seed)
        if not advice.is_exact and not advice.candidates[0].win_probability_error:
            shares.append(advice.win_probabilities[position.to_move - 1])
            assert best_move(position, iterations=AMPLE).win_probabilities == advice.win_probabilities
            assert best_move(position, iterations=AMPLE, only=[advice.move]).candidates[0].win_probability == shares[-1]
            assert sum(candidate.visits for candidate in advice.candidates) == 50
    assert {0, 1} <= set(shares)


def test_a_seat_that_left_gets_no_share_of_a_solved_game():
    position = played_until(5, 3)
    leader = best_ending(position).winners[0]
    advice = best_move(position.resign(leader), iterations=AMPLE)
    assert advice.is_exact
    assert (advice.win_probabilities[leader - 1], sum(advice.win_probabilities)) == (0, 1)


def test_nothing_is_exact_while_cards_are_still_to_be_turned_up():
    assert not best_move(played_until(4, 1), iterations=100).is_exact


def test_the_search_answers_when_the_iterations_allow_no_proof():
    advice = best_move(played_until(12, 2), iterations=40, seed=1)
    assert (advice.is_exact, advice.iterations) == (False, 40)


@pytest.mark.parametrize("iterations", [1, 10, 30, 60, 120, 500])
def test_an_iteration_limit_is_kept_and_gives_the_same_answer_again(iterations):
    first, second = (best_move(played_until(8, 2), iterations=iterations, seed=1) for _ in range(2))
    assert first.candidates == second.candidates
    assert 1 <= first.iterations == sum(candidate.visits for candidate in first.candidates) <= iterations


def test_a_stop_flag_or_the_clock_ends_a_long_proof():
    position, stop = played_until(12, 4), StopFlag()
    stop.set()
    assert not best_move(position, iterations=AMPLE, stop=stop).is_exact
    assert not best_move(position, time=0.001).is_exact


def test_only_the_moves_asked_for_are_solved_and_their_comparison_has_no_error():
    position = played_until(6, 2)
    best, *_, worst = best_move(position, iterations=AMPLE).candidates
    assert best_move(position, iterations=AMPLE, only=[worst.move]).move == worst.move
    comparison = compare_moves(position, worst.move, best.move, iterations=AMPLE)
    assert (comparison.first.move, comparison.first.win_probability) == (worst.move, worst.win_probability)
    assert (comparison.second.win_probability, comparison.win_probability_error) == (best.win_probability, 0)
