"""Every plan is played, and every reason is checked against the engine."""

from dataclasses import replace
from importlib import import_module
from itertools import islice

import pytest

from niwashi.ai import best_move
from niwashi.engine import list_games
from tests.ai.explaining.plans import endings, positions

GAMES = [game.name for game in list_games()]
SEARCH = {"iterations": 24, "seed": 1, "beliefs": True, "explain": True}
POSITIONS = 100  # so --effort=50 checks 5,000 of each game


@pytest.mark.timeout(3600)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.heavy
def test_explanations_are_true_legal_and_from_the_movers_view(game, effort):
    kinds = check_positions(game, POSITIONS * effort)
    assert len(rules_of(game).KINDS - kinds) <= (0 if effort >= 50 else 4)


def rules_of(game):
    return import_module(f"tests.ai.{game}.reasons")


def check_positions(game, count):
    """Returns the kinds of reason that came up."""
    kinds = set()
    for position in islice(positions(game, rules_of(game).TABLES), count):
        view = position.view(position.to_move)
        advice = best_move(position, **SEARCH)
        assert replace(advice, time=0) == replace(best_move(view, **SEARCH), time=0)
        ends = {each.move: list(endings(view, each.turn)) for each in advice.candidates[:3]}
        assert len({frozenset(end for end, _ in each) for each in ends.values()}) == len(ends)
        for candidate in advice.candidates[:3]:
            assert candidate.turn.moves[0] == candidate.move
            assert candidate.reasons
            for reason in candidate.reasons:
                assert reason.text.endswith(".")
                check_reason(reason, view, advice, candidate, ends)
                kinds.add(reason.kind)
    return kinds


def check_reason(reason, view, advice, candidate, ends):
    best, figure = advice.candidates[0], "expected_points" if view.players == 1 else "win_probability"
    other = advice.candidates[min(1, len(advice.candidates) - 1)] if candidate is best else best
    match reason.kind:
        case "misses":
            assert reason.move == best.move != candidate.move
            check_reason(reason.instead, view, advice, best, ends)
            assert share(reason.instead, view, ends[candidate.move]) < reason.instead.probability
        case "costs":
            assert reason.move == best.move != candidate.move
            check_reason(reason.instead, view, advice, candidate, ends)
            assert share(reason.instead, view, ends[best.move]) < reason.instead.probability
        case "solved":
            assert (advice.is_exact, reason.figure) == (True, getattr(candidate, figure))
        case "about_equal":
            assert (reason.move, candidate.is_equal, other.is_equal) == (other.move, True, True)
        case "rated_higher" | "rated_lower":
            gap = getattr(candidate, figure) - getattr(other, figure)
            assert (reason.move, reason.figure) == (other.move, gap if reason.kind == "rated_higher" else -gap)
        case "only_move" | "nothing_stands_out":
            assert (len(advice.candidates), len(view.legal_moves()) == 1) == (1, reason.kind == "only_move")
        case _:
            # A card that is drawn, and then claimed after a second draw, is left out of the stated odds.
            found = share(reason, view, ends[candidate.move])
            assert found == pytest.approx(reason.probability, abs=1e-6) or (
                reason.kind == "scores_drawn_card" and found > reason.probability
            ), reason
    if reason.belief:
        assert reason.belief == next(each.cards[reason.card] for each in advice.beliefs if each.seat == reason.seat)


def share(reason, start, ends):
    return sum(probability for end, probability in ends if holds(reason, start, end))


def holds(reason, start, end):
    if reason.kind != "ends_game":
        return rules_of(start.game).holds(reason, start, end)
    result = "loss" if start.to_move not in end.winners else "win" if len(end.winners) == 1 else "shared_win"
    return end.is_over and result == reason.source
