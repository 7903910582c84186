"""A search's advice, for people and as JSON."""

from niwashi.api.messages import to_dict
from niwashi.clients.cli.output import table
from niwashi.engine.game import Json
from niwashi.engine.reading.words import counted
from niwashi.v1.advisor_pb2 import Advice, Belief

_SHOWN_CANDIDATES = 8
_SHOWN_CARDS = 5


def advice_json(advice: Advice) -> Json:
    """It leaves out the time taken, so that the same seed and iterations print the same line."""
    beliefs = [
        {"seat": belief.seat, "cards": {held.card: held.probability for held in belief.cards}}
        for belief in advice.beliefs
    ]
    return {name: value for name, value in to_dict(advice, zeros=True).items() if name != "time"} | {"beliefs": beliefs}


def advice_text(advice: Advice) -> str:
    heading = f"Best move for seat {advice.seat}: {advice.move.notation}"
    if len(advice.plan) > 1:
        heading += f"\nThen: {'; '.join(move.notation for move in advice.plan[1:])}"
    return "\n\n".join([heading, _candidates(advice), *map(_belief, advice.beliefs), _effort(advice)])


def _candidates(advice: Advice) -> str:
    rows = [
        (
            f"  {tried.move.notation}",
            f"{tried.win_probability:.1%}",
            f"{tried.expected_points:.1f}",
            f"{tried.visits:,}",
        )
        for tried in advice.candidates[:_SHOWN_CANDIDATES]
    ]
    unshown = len(advice.candidates) - len(rows)
    more = f"\n  and {unshown} more; --json lists them" if unshown else ""
    return table([("  move", "wins", "points", "visits"), *rows], "<>>>") + more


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
