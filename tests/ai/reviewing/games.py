"""Games to review: well played, and with planted blunders."""

from random import Random

from niwashi.ai import best_move
from niwashi.ai.advisor import estimate
from niwashi.engine import Dealer


def played_by_best(opening, seed, iterations):
    dealer = Dealer(seed)
    position = opening.deal(dealer)
    while not position.is_over:
        position = position.play(best_move(position, iterations=iterations, seed=seed).move).deal(dealer)
    return position


def thrown_at_the_last_choice(opening):
    """A random game that its last choice loses; that step's index; and the moves that, by the rules alone, won."""
    for seed in range(1000):
        dealer, chooser = Dealer(seed), Random(seed)
        position = opening.deal(dealer)
        while not position.is_over:
            moves = position.legal_moves()
            if len(moves) > 1:
                choice = position
            position = position.play(chooser.choice(moves)).deal(dealer)
        seat = choice.to_move
        winning = [move for move in choice.legal_moves() if _after_forced_moves(choice.play(move)).winners == [seat]]
        if winning and seat not in position.winners:
            return position, len(choice.history), winning
    raise AssertionError("no game was lost by its last choice")


def ending_in_a_blunder(opening, seed, least_loss, iterations):
    """Well played up to the first move that can give away so much; None if there is none.

    The loss is judged one move ahead, and confirmed by a search of each move alone. Neither is what a review does.
    """
    dealer = Dealer(seed)
    position = opening.deal(dealer)
    while not position.is_over:
        view, seat = position.view(position.to_move), position.to_move - 1
        best = best_move(view, iterations=iterations, seed=seed)
        worst = min(view.legal_moves(), key=lambda move: estimate(view.play(move), worlds=2).win_probabilities[seat])
        if worst != best.move:
            good, bad = (best_move(view, only=[move], iterations=iterations, seed=seed) for move in (best.move, worst))
            if good.win_probabilities[seat] - bad.win_probabilities[seat] >= least_loss:
                return position.play(worst)
        position = position.play(best.move).deal(dealer)
    return None


def _after_forced_moves(position):
    while len(moves := position.legal_moves()) == 1:
        position = position.play(moves[0])
    return position
