"""What taking a card does: to the mover's garden, and to the picks that follow."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from niwashi.ai.explaining.explainer import Fact
from niwashi.ai.explaining.explanation import Reason
from niwashi.ai.gardens.explaining.worth import worth_by_side
from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.gardens.cards import card_name, parse_card
from niwashi.engine.gardens.model import FINAL_SOURCES, TRACK_SOURCES, row_letter
from niwashi.engine.gardens.pieces import ROWS
from niwashi.engine.gardens.table import deck_of, displays_of, final_scoring, garden_of, turn_of, unpack_take

# The weights, in points, or in points for each point named.
_AT_THE_END = {"tree_kinds": 0.8, "streams": 1.0, "pathways": 0.35}
_PROSPECT, _RIVALS_GAIN, _NEXT_PICK = 0.35, 0.6, 0.4
_STATUE_IN_A_RACE, _STATUE_LEAD = 2.0, 0.25
_CLOSE_RACE = 2
_LEAST_DENIED, _LEAST_LEFT, _LEAST_AWAITED = 2, 5, 3
_TREES = ("tree1", "tree2", "tree3", "tree4")


class _Pick(NamedTuple):
    worth: int
    """The points at once, and the change in the final scoring but for statues, on the better side."""
    row: int
    card: int

    def reason(self, kind: str) -> Reason:
        return Reason(kind, card=card_name(self.card), row=row_letter(self.row), points=self.worth)


def garden_facts(start: FrozenState, seat: int, move: int, end: FrozenState) -> Iterator[Fact]:
    row = unpack_take(move)[0]
    tracks = zip(TRACK_SOURCES, garden_of(start, seat).track, garden_of(end, seat).track, strict=False)
    if scored := {source: new - old for source, old, new in tracks if new > old}:
        points = sum(scored.values())
        yield Fact(Reason("scores", source="+".join(scored), points=points), points, "now")
    before, after = final_scoring(start, seat), final_scoring(end, seat)
    changes = {source: new - old for source, old, new in zip(FINAL_SOURCES, before.points, after.points, strict=True)}
    for source, weight in _AT_THE_END.items():
        if points := changes[source]:
            kind = "gains_at_end" if points > 0 else "loses_at_end"
            yield Fact(Reason(kind, source=source, row=row_letter(row), points=abs(points)), weight * points, source)
    rivals = [final_scoring(end, other).statues for other in range(end.players) if other != seat]
    if rivals and after.statues > before.statues:
        is_close = any(abs(after.statues - rival) <= _CLOSE_RACE for rival in rivals)
        weight = _STATUE_IN_A_RACE * is_close * (after.statues - before.statues) + _STATUE_LEAD * changes["statues"]
        reason = Reason(
            "statues", points=changes["statues"], before=before.statues, after=after.statues, count=max(rivals)
        )
        yield Fact(reason, max(weight, _PROSPECT * 2), "statues")
    yield from _prospects(start, seat, row, end)


def pick_facts(start: FrozenState, seat: int, move: int, end: FrozenState) -> Iterator[Fact]:
    players, turn = end.players, turn_of(start)
    rivals = [(seat + wait) % players for wait in range(1, players)]
    is_same_round = turn_of(end).round == turn.round
    if is_same_round and rivals:
        yield from _denials(end, rivals, move)
        yield from _following_picks(end, seat, rivals)
    if rivals and turn.round + 1 < turn.rounds and not (is_same_round and _best_picks(end, seat)):
        yield Fact(Reason("next_round", count=(seat - turn.round - 1) % players), _NEXT_PICK, "order")


def _denials(end: FrozenState, rivals: list[int], move: int) -> Iterator[Fact]:
    row, card, _ = unpack_take(move)
    for rival in [rival for rival in rivals if _may_take(end, rival, row)]:
        lost, left = _worth(end, rival, row, card), max(_worth(end, rival, row, each) for each in displays_of(end)[row])
        if lost - left >= _LEAST_DENIED:
            reason = replace(_Pick(lost, row, card).reason("denies"), seat=rival + 1, after=left)
            yield Fact(reason, _RIVALS_GAIN * (lost - left) / len(rivals), "rivals")


def _following_picks(end: FrozenState, seat: int, rivals: list[int]) -> Iterator[Fact]:
    theirs = _best_picks(end, rivals[0])
    if theirs[0].worth >= _LEAST_LEFT:
        weight = -_RIVALS_GAIN * (theirs[0].worth - _LEAST_LEFT + 1) / len(rivals)
        yield Fact(replace(theirs[0].reason("leaves"), seat=rivals[0] + 1), weight, "rivals")
    for index, own in enumerate(_best_picks(end, seat)):
        takers = sum(_may_take(end, rival, own.row) for rival in rivals)
        is_likely = not index and own.worth >= _LEAST_AWAITED and own[1:] != theirs[0][1:]
        weight = is_likely * _NEXT_PICK * (1 if takers else own.worth)
        yield Fact(replace(own.reason("next_pick"), count=takers), weight, "order")


def _prospects(start: FrozenState, seat: int, row: int, end: FrozenState) -> Iterator[Fact]:
    """A feature that would now bring more than before the move. That matters only if one can still come."""
    wishes = [(row, feature) for feature in (*_TREES, "fountain")] + [(other, "stream") for other in range(ROWS)]
    for place, feature in wishes:
        # A stream scores at the end, and the others at once.
        before, after = (
            max(
                (worth[feature == "stream"] for worth in worth_by_side(state, seat, place, parse_card(feature))),
                default=0,
            )
            for state in (start, end)
        )
        if after > max(before, 1):
            reason = Reason("builds", card=feature, row=row_letter(place), before=before, after=after)
            yield Fact(reason, _PROSPECT * (after - before) * _can_come(end, seat, place, feature), "prospects")


def _can_come(state: FrozenState, seat: int, row: int, feature: str) -> bool:
    turn = turn_of(state)
    is_dealt_again = turn.round + (turn.rows_turned_up > row) < turn.rounds
    cards = deck_of(state, row)[1] * is_dealt_again + displays_of(state)[row] * _may_take(state, seat, row)
    return any(feature in card_name(card).split("+") for card in cards)


def _may_take(state: FrozenState, seat: int, row: int) -> bool:
    """In this round."""
    return len(garden_of(state, seat).rows[row].cards) < turn_of(state).row_quota


def _worth(state: FrozenState, seat: int, row: int, card: int) -> int:
    return max(map(sum, worth_by_side(state, seat, row, card)))


def _best_picks(state: FrozenState, seat: int) -> list[_Pick]:
    """Those that tie for the most, in this round."""
    rows = [(row, cards) for row, cards in enumerate(displays_of(state)) if _may_take(state, seat, row)]
    picks = sorted({_Pick(_worth(state, seat, row, card), row, card) for row, cards in rows for card in cards})
    return [pick for pick in picks if pick.worth == picks[-1].worth]
