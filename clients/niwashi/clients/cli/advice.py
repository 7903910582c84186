"""A search's advice, for people and as JSON."""

import textwrap
from collections.abc import Iterable

from niwashi.api.messages import to_dict
from niwashi.clients.cli.output import table
from niwashi.engine.game import Json
from niwashi.engine.reading.words import counted
from niwashi.v1.advisor_pb2 import Advice, Belief, Candidate
from niwashi.v1.explanation_pb2 import Reason

_SHOWN_CANDIDATES = 8
_SHOWN_CARDS = 5
_WIDTH = 100


def advice_json(advice: Advice) -> Json:
    """It leaves out the time taken, so that the same seed and iterations print the same line."""
    beliefs = [
        {"seat": belief.seat, "cards": {held.card: held.probability for held in belief.cards}}
        for belief in advice.beliefs
    ]
    return {name: value for name, value in to_dict(advice, zeros=True).items() if name != "time"} | {"beliefs": beliefs}


def advice_text(advice: Advice) -> str:
    heading = f"Best move for seat {advice.seat}: {advice.move.notation}"
    explained = [_explained(each) for each in advice.candidates if each.HasField("turn")]
    if len(advice.plan) > 1 and not explained:
        heading += f"\nThen: {'; '.join(move.notation for move in advice.plan[1:])}"
    return "\n\n".join([heading, *explained, _candidates(advice), *map(_belief, advice.beliefs), _effort(advice)])


def explanation_lines(plan: str, reasons: Iterable[Reason]) -> list[str]:
    """Indented, to stand under the move."""
    parts = [(plan, "  ", "  "), *((reason.text, "  - ", "    ") for reason in reasons)]
    return [
        line
        for text, first, later in parts
        for line in textwrap.wrap(text, _WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)
    ]


def _explained(candidate: Candidate) -> str:
    orders = "; ".join(move.notation for move in candidate.other_orders)
    heading = candidate.move.notation + (f"  (or first: {orders})" if orders else "")
    return "\n".join([heading, *explanation_lines(candidate.turn.text, candidate.reasons)])


def _candidates(advice: Advice) -> str:
    rows = [
        (
            f"  {tried.move.notation}",
            f"{tried.win_probability:.1%}",
            f"{tried.win_probability_error:.1%}",
            f"{tried.expected_points:.1f}",
            f"{tried.visits:,}",
            "about equal" if index and tried.is_equal else "",
        )
        for index, tried in enumerate(advice.candidates[:_SHOWN_CANDIDATES])
    ]
    unshown = len(advice.candidates) - len(rows)
    more = f"\n  and {unshown} more; --json lists them" if unshown else ""
    return table([("  move", "wins", "error", "points", "visits", ""), *rows], "<>>>><") + more


def _belief(belief: Belief) -> str:
    rows = [(f"  {held.card}", f"{held.probability:.0%}") for held in belief.cards[:_SHOWN_CARDS]]
    return f"Seat {belief.seat} probably holds:\n{table(rows, '<>')}" if rows else f"Seat {belief.seat} holds nothing."


def _effort(advice: Advice) -> str:
    if advice.is_exact:
        return "The rest of the game was solved exactly."
    if not advice.iterations:
        return "There was nothing to choose between."
    shortened = "; the server cut the search short" if advice.shortened else ""
    return f"{counted(advice.iterations, 'iteration')}{shortened}."
