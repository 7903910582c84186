"""Choosing which of a plan's facts are worth saying, and setting a candidate against the best."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from niwashi.ai.advice import Candidate
from niwashi.ai.explaining.explainer import Explainer, Fact
from niwashi.ai.explaining.explanation import Reason
from niwashi.ai.explaining.planning import Line
from niwashi.engine.core.frozen import FrozenState

_MOST_FACTS = 4
_DIGITS = 7  # so that the odds of all the branches add up to exactly 1
# In points, as weights are.
_WORTH_SAYING, _WORTH_REPEATING, _WORTH_MISSING = 0.15, 0.2, 0.25
_WEIGHT_OF_A_WIN = 20
# A fact that every leading candidate shares doesn't help to choose between them.
_SHARED_DISCOUNT = 0.4


class _Account(NamedTuple):
    candidate: Candidate
    facts: list[Fact]


def reasons_for(
    explainer: Explainer, candidates: Sequence[Candidate], lines: Sequence[Line], is_exact: bool
) -> Iterator[list[Reason]]:
    """For each of the leading candidates, whose plans are `lines`. The best is first."""
    accounts = [_Account(candidates[index], _facts_of(explainer, line, is_exact)) for index, line in enumerate(lines)]
    best, unit = accounts[0], "points" if explainer.start.players == 1 else "wins"
    differences = [_difference(explainer, best, each) for each in accounts[1:]]
    for index, own in enumerate(accounts):
        solved = [Reason("solved", figure=_figure(own, unit), source=unit)] * is_exact
        reasons = solved + _leading(own, accounts)
        if len(accounts) == 1:
            yield reasons or [Reason("only_move" if len(explainer.start.legal_moves()) == 1 else "nothing_stands_out")]
            continue
        worse, difference = accounts[index or 1], differences[max(index - 1, 0)]
        other = (best if index else worse).candidate.move
        if index and difference:
            reasons = [*(each for each in reasons if each != difference.instead), difference]
        if worse.candidate.is_equal:
            reasons.append(Reason("about_equal", move=other))
        elif not is_exact and not (difference and (index or difference.instead in reasons)):
            margin = _figure(best, unit) - _figure(worse, unit)
            reasons.append(Reason("rated_lower" if index else "rated_higher", move=other, figure=margin, source=unit))
        yield reasons


def _figure(account: _Account, unit: str) -> float:
    return account.candidate.expected_points if unit == "points" else account.candidate.win_probability


def _facts_of(explainer: Explainer, line: Line, is_exact: bool) -> list[Fact]:
    """Each with the probability of the branches on which it holds, and its weight scaled by that."""
    totals: dict[tuple[Reason, str], tuple[float, float]] = {}
    for events, end, probability in line.paths():
        # A solver's figure says more than the results of a few branches do.
        result = () if is_exact else _result(explainer.seat, end)
        for reason, weight, topic in (*explainer.facts(events, end), *result):
            odds, total = totals.get((reason, topic), (0, 0))
            totals[reason, topic] = odds + probability, total + weight * probability
    return [
        Fact(replace(reason, probability=round(odds, _DIGITS)), round(weight, _DIGITS), topic)
        for (reason, topic), (odds, weight) in totals.items()
    ]


def _result(seat: int, end: FrozenState) -> Iterator[Fact]:
    if end.is_over and end.players > 1:
        share = (seat in end.leaders) / len(end.leaders)
        result = "win" if share == 1 else "shared_win" if share else "loss"
        yield Fact(Reason("ends_game", source=result), _WEIGHT_OF_A_WIN * share or -1, "result")


def _leading(own: _Account, every: Sequence[_Account]) -> list[Reason]:
    """What it scores, what else speaks for it, and then what speaks against it."""
    chosen: dict[tuple[str, str], Fact] = {}
    shared = {fact for fact in own.facts if len(every) > 1 and all(fact in each.facts for each in every)}
    interest = {fact: abs(fact.weight) * (_SHARED_DISCOUNT if fact in shared else 1) for fact in own.facts}
    for fact in sorted(own.facts, key=lambda fact: (fact.reason.kind == "scores", interest[fact]), reverse=True):
        least = _WORTH_REPEATING if fact in shared and own is not every[0] else _WORTH_SAYING
        if interest[fact] >= least and (len(chosen) < _MOST_FACTS or fact.reason.kind == "scores"):
            chosen.setdefault((fact.reason.kind, fact.topic), fact)
    return [fact.reason for fact in sorted(chosen.values(), key=lambda fact: fact.weight < 0)]


def _difference(explainer: Explainer, best: _Account, own: _Account) -> Reason | None:
    """What counts most against a plan: a gain of the best one that it misses, or a cost that it alone has."""
    gains = [
        ("misses", fact, _excess(fact, best.facts, own.facts))
        for fact in best.facts
        if fact.weight >= _WORTH_MISSING and not explainer.makes_up_for(own.candidate.move, fact.reason)
    ]
    costs = [
        ("costs", fact, _excess(fact, own.facts, best.facts)) for fact in own.facts if -fact.weight >= _WORTH_MISSING
    ]
    telling = [each for each in gains + costs if each[2] >= _WORTH_MISSING]
    if not telling:
        return None
    kind, fact, _ = max(telling, key=lambda each: (each[2], abs(each[1].weight)))
    return Reason(kind, move=best.candidate.move, instead=fact.reason)


def _excess(fact: Fact, own: list[Fact], others: list[Fact]) -> float:
    """How much more a fact weighs than its like in another plan, and at most how much more its topic does."""
    sign, reason = 1 if fact.weight > 0 else -1, fact.reason
    on_topic = [each for each in others if each.topic == fact.topic]
    alike = [each for each in on_topic if each.reason.kind == reason.kind]
    as_likely = [each.reason for each in alike if each.reason.probability >= reason.probability]
    if any(replace(each, probability=reason.probability) == reason for each in as_likely):
        return 0
    topics_gap = sum(each.weight for each in own if each.topic == fact.topic) - sum(each.weight for each in on_topic)
    counterpart = max((sign * each.weight for each in alike), default=0)
    return min(sign * topics_gap, abs(fact.weight) - counterpart)
