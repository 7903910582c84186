"""In the turn that ends the game, the odds are counted."""

import json
import math
from statistics import fmean, stdev

import pytest

from niwashi.ai import StopFlag, best_move
from niwashi.ai.advisor import compare_moves
from niwashi.ai.search.parameters import SearchParameters
from niwashi.ai.takenoko.last_turn import LastTurn
from niwashi.engine import Position
from niwashi.engine.move import event_of
from niwashi.engine.position import timeline_of
from tests.ai.games import TAKENOKO, decisions, untimed
from tests.ai.takenoko.last_turns import Enumeration, TooLargeError, best, last_turn, mean, real_last_turn
from tests.cases import FOLDER
from tests.engine.takenoko.tables import table

AMPLE = 10**6
CASES = [json.loads(line) for line in (FOLDER / "last-turns.jsonl").read_text(encoding="utf-8").splitlines()]
HOPELESS = {"plot": "plot-yellow-rhombus", "gardener": "gardener-yellow-grove", "panda": "panda-pink"}
BARE_PLOTS = "1,0 green+watershed", "0,1 yellow", "-1,0 pink"


def solved(position, **settings):
    advice = best_move(position, **{"iterations": AMPLE, "seed": 1} | settings)
    assert advice.is_exact
    return advice


def odds_of(candidate):
    return candidate.win_probability, candidate.expected_points


def last_seat(*plots, me, rivals_claims=(), actions=()):
    """Seat 2 of two is to act, in the wind of the last round. For a deck that it lacks, it holds a hopeless card."""
    hand = me["hand"] + [card for deck, card in HOPELESS.items() if not any(deck in own for own in me["hand"])]
    rival = {"hand": [], "hidden": dict.fromkeys(HOPELESS, 1), "claimed": list(rivals_claims)}
    turn = {"seat": 2, "actions": list(actions)}
    return table(*plots, me=rival, others=[me | {"hand": hand}], turn=turn, options={"max_rounds": 20})


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
@pytest.mark.heavy
def test_each_move_has_the_odds_that_another_implementation_counts(case):
    position = Position.from_snapshot(case["snapshot"])
    advice = solved(position, iterations=200)
    stated = {str(candidate.move): candidate.win_probability for candidate in advice.candidates}
    assert stated == pytest.approx(case["moves"], abs=1e-6)
    assert case["moves"][str(advice.move)] == case["win_probability"]
    assert advice.win_probabilities[position.to_move - 1] == stated[str(advice.move)]


@pytest.mark.heavy
def test_each_move_has_the_odds_of_a_plain_enumeration(effort):
    """From the end of each turn back, for as long as the enumeration stays small."""
    checked = uncertain = 0
    for seed in range(100):
        enumeration = Enumeration(last_turn(seed)[0].to_move, most_states=1500 * effort)
        for position in reversed(last_turn(seed)):
            try:
                counted = {move: enumeration.odds(position.play(move)) for move in position.legal_moves()}
            except TooLargeError:
                break
            advice = solved(position)
            assert {each.move: pytest.approx(odds_of(each)) for each in advice.candidates} == counted
            assert counted[advice.move] == pytest.approx(best(counted.values()))
            checked += 1
            uncertain += counted[advice.move][1] % 1 > 1e-6
    assert checked > 200
    assert uncertain > 8


@pytest.mark.heavy
def test_a_whole_turn_is_worth_what_its_best_move_leads_to(effort):
    """Too large to enumerate. But every legal move is valued here, which checks what the step before left out."""

    def worth(position, seat):
        if position.is_over:
            return (seat in position.winners) / len(position.winners), position.scores[seat - 1]
        if position.is_chance:
            outcomes = position.chance_outcomes()
            return mean([worth(position.play(outcome), seat) for outcome in outcomes], outcomes.values())
        return odds_of(solved(position).candidates[0])

    for seed in range(25 * effort):
        for position in last_turn(seed):
            advice = solved(position)
            assert len(advice.candidates) == len(position.legal_moves())
            assert advice.move == advice.candidates[0].move
            assert worth(position.play(advice.move), position.to_move) == pytest.approx(odds_of(advice.candidates[0]))


@pytest.mark.heavy
def test_the_win_is_proved_alike_without_the_points(effort):
    shares = set()
    for seed in range(60 * effort):
        for position in last_turn(seed):
            view, seat = timeline_of(position).state, position.to_move - 1
            solver = LastTurn(view, None, 2**24, None)
            solver.node_limit, solver.ignores_points = 2**40, True
            solver.allow(math.inf)
            candidates = solved(position, only=position.legal_moves()).candidates
            exact = {event_of(each.move): each.win_probability for each in candidates}
            first = solver.likeliest_first(view.legal_moves(), seed)[0]
            assert solver.solve(first)[1][seat] == pytest.approx(exact[first]) == max(exact.values())
            assert {move: solver.solve(move)[1][seat] for move in exact} == pytest.approx(exact)
            shares.add(exact[first])
    assert len(shares) > 3


@pytest.mark.parametrize(("rivals_claims", "share"), [([], 1), (["panda-yellow"] * 4, 0)])
def test_the_win_is_counted_where_the_points_would_take_too_long(rivals_claims, share):
    me = {"hand": ["plot-pink-triangle", "panda-green"], "eaten": {"green": 2}}
    position = last_seat(*BARE_PLOTS, me=me, rivals_claims=rivals_claims)
    advice = best_move(position, iterations=40, seed=1)
    assert (advice.is_exact, advice.win_probabilities) == (False, (1 - share, share))
    assert {(each.win_probability, each.win_probability_error) for each in advice.candidates} == {(share, 0)}
    assert solved(position, only=[advice.move]).win_probabilities == advice.win_probabilities


@pytest.mark.heavy
def test_all_that_is_advised_after_a_proof_of_the_win_alone_keeps_that_share():
    def share_after(position, move):
        return pytest.approx(solved(position, only=[move]).candidates[0].win_probability)

    checked = 0
    for position in (position for seed in range(60) for position in last_turn(seed)):
        advice = best_move(position, iterations=40, seed=1, explain=True)
        first = advice.candidates[0]
        if advice.is_exact or first.reasons[0].kind != "solved":
            continue
        checked += 1
        assert advice.plan == (advice.move,)
        assert first.win_probability == pytest.approx(solved(position).candidates[0].win_probability)
        assert all(first.win_probability == share_after(position, each.move) for each in advice.candidates)
        planned = position
        for move in first.turn.moves:
            assert first.win_probability == share_after(planned, move)
            planned = planned.play(move)
    assert checked > 5


def test_the_wind_may_draw_plots_twice():
    """The triangle lacks two pink plots, and the second draw's odds depend on all three of the first."""
    me = {"hand": ["plot-pink-triangle"], "chips": {"watershed": 1}}
    position = last_seat("1,0 pink 1", me=me)
    outcomes = position.play("plots").chance_outcomes()
    odds = [odds_of(solved(position.play("plots").play(outcome)).candidates[0]) for outcome in outcomes]
    assert odds_of(solved(position, only=["plots"]).candidates[0]) == pytest.approx(mean(odds, outcomes.values()))
    assert len(set(odds)) > 3


def test_a_panda_card_waits_if_a_drawn_one_may_use_its_sections_better():
    me = {"hand": ["panda-green"], "eaten": {"green": 2, "yellow": 1, "pink": 1}}
    position = last_seat(*BARE_PLOTS, me=me, rivals_claims=["panda-pink"], actions=["channel"])
    advice = solved(position)
    assert (str(advice.move), advice.win_probabilities[1]) == ("draw panda", pytest.approx(3 / 13))


def test_a_search_covers_a_draw_s_outcomes_evenly_and_without_bias():
    me = {"hand": ["panda-green"], "eaten": {"green": 2, "yellow": 1, "pink": 1}}
    position = last_seat(*BARE_PLOTS, me=me, rivals_claims=["panda-pink"], actions=["channel"])
    settings = {"only": ["draw panda"], "iterations": 64, "_parameters": SearchParameters(solves=False, tree=False)}
    wins = [best_move(position, seed=seed, **settings).candidates[0].win_probability for seed in range(100)]
    assert fmean(wins) == pytest.approx(3 / 13, abs=0.01)
    assert stdev(wins) < 0.5 * math.sqrt(3 / 13 * 10 / 13 / 64)


@pytest.mark.parametrize(
    ("rivals_card", "share"), [("gardener-green-watershed", 1), ("panda-yellow", 0.5), ("panda-pink", 0)]
)
def test_a_tie_goes_to_the_panda_cards_and_is_then_shared(rivals_card, share):
    me = {"hand": ["panda-yellow"], "eaten": {"yellow": 2}}
    position = last_seat(*BARE_PLOTS, me=me, rivals_claims=[rivals_card], actions=["channel"] * 2)
    advice = solved(position)
    assert advice.win_probabilities == (1 - share, share)
    assert [str(move) for move in advice.plan] == ["claim panda-yellow", "end"]
    # The search finds the same certain result, and no correction for optimism touches it.
    searched = best_move(position, iterations=50, _parameters=SearchParameters(solves=False))
    assert (searched.is_exact, searched.win_probabilities) == (False, advice.win_probabilities)
    comparison = compare_moves(position, "claim panda-yellow", "end", iterations=50)
    assert (comparison.first.win_probability, comparison.win_probability_error) == (share, 0)


@pytest.mark.parametrize("players", [3, 4])
def test_the_rivals_who_lead_get_the_rest_of_the_win_and_a_seat_that_left_gets_none(players):
    position = real_last_turn(players)[0]
    for leaver in range(1, players + 1):
        finished = left = position.resign(leaver)
        advice = solved(left)
        assert (advice.win_probabilities[leaver - 1], sum(advice.win_probabilities)) == (0, pytest.approx(1))
        while not finished.is_over:
            finished = finished.play(
                next(iter(finished.chance_outcomes())) if finished.is_chance else solved(finished).move
            )
        assert all(advice.win_probabilities[winner - 1] > 0 for winner in finished.winners)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_rivals_cards_and_the_pile_are_not_looked_at(players):
    for position in real_last_turn(players):
        view = position.view(position.to_move)
        answers = [untimed(solved(each)) for each in (position, view, view.sample_world(1), view.sample_world(2))]
        assert answers == [answers[0]] * 4


def test_only_the_last_turn_is_solved_and_beliefs_come_with_it():
    game, last = decisions(TAKENOKO), real_last_turn(2)
    assert not any(best_move(position, iterations=100).is_exact for position in game[-len(last) - 8 : -len(last)])
    assert solved(last[0], beliefs=True).beliefs == best_move(last[0], iterations=1, beliefs=True).beliefs != ()


@pytest.mark.parametrize("iterations", [1, 20, 40, 100])
def test_an_iteration_limit_is_kept_and_gives_the_same_answer_in_any_order(iterations):
    for seed in range(20):
        position = last_turn(seed)[0]
        moves = position.legal_moves()
        first, second = (
            best_move(position, iterations=iterations, seed=2, only=order) for order in (moves, moves[::-1])
        )
        assert untimed(first) == untimed(second)
        assert 1 <= first.iterations == sum(candidate.visits for candidate in first.candidates) <= iterations


def test_the_search_answers_if_the_solver_is_stopped_or_has_too_little():
    position, stop = last_seat("1,0 pink 1", me={"hand": ["plot-pink-triangle"]}), StopFlag()
    stop.set()
    assert not best_move(position, iterations=AMPLE, stop=stop).is_exact
    for iterations in (20, 150):  # too few to start, and too few to finish
        unsolved = best_move(position, iterations=iterations, seed=1)
        searched = best_move(position, iterations=iterations, seed=1, _parameters=SearchParameters(solves=False))
        assert untimed(unsolved) == untimed(searched)


def test_equal_moves_are_chosen_by_lot():
    ring = [f"{cell} green 3" for cell in ("1,0", "1,-1", "0,-1", "-1,0", "-1,1", "0,1")]
    position = last_seat(*ring, me={"hand": ["gardener-green-plain"]}, actions=["channel"])
    assert len({solved(position, seed=seed).move for seed in range(60)}) == 6
