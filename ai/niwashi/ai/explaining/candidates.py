"""Explaining the leading candidates of a search. It reads only the view, and no clock or seed."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from niwashi.ai.advice import Candidate
from niwashi.ai.explaining.explainer import Explainer
from niwashi.ai.explaining.orders import can_start_with, end_alike
from niwashi.ai.explaining.planning import Line
from niwashi.ai.explaining.reasons import reasons_for
from niwashi.ai.explaining.sentences import plan_of, worded
from niwashi.engine.move import event_of

EXPLAINED = 3


def explained(
    explainer: Explainer, candidates: Sequence[Candidate], plan: Callable[[int], Line], merges: bool, is_exact: bool
) -> tuple[Candidate, ...]:
    """With `merges`, a candidate that is a leading one's turn in another order becomes part of it."""
    kept: list[Candidate] = []
    lines: list[Line] = []
    for candidate in candidates:
        move, rivals = event_of(candidate.move), list(enumerate(lines)) if merges else []
        same = next((index for index, line in rivals if can_start_with(explainer.start, line, move)), None)
        if same is None and len(lines) < EXPLAINED:
            own = plan(move)
            same = next((index for index, line in rivals if end_alike(line, own)), None)
            lines += [own] * (same is None)
        if same is None:
            kept.append(candidate)
        else:
            visits, orders = kept[same].visits + candidate.visits, (*kept[same].other_orders, candidate.move)
            kept[same] = replace(kept[same], visits=visits, other_orders=orders)
    for index, reasons in enumerate(reasons_for(explainer, kept, lines, is_exact)):
        told = tuple(worded(explainer, reason, not index) for reason in reasons)
        kept[index] = replace(kept[index], turn=plan_of(explainer, lines[index]), reasons=told)
    return tuple(kept)
