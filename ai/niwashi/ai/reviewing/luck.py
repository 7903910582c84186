"""The luck of a roll or a draw: the value of what came, less the mean value of what might have come."""

from collections import Counter
from collections.abc import Callable, Sequence

from niwashi.ai.advice import Estimate
from niwashi.ai.reviewing.findings import Luck
from niwashi.engine import Move, Position
from niwashi.engine.play.steps import Step
from niwashi.engine.position import timeline_of

_SAMPLES = 256
_FEW_OUTCOMES = 32
_UNSEEN = "?"


def luck_of(step: Step, value: Callable[[Position], Estimate], seed: int) -> Luck:
    if _UNSEEN in str(step.event):
        nothing = (0.0,) * step.before.players
        return Luck(nothing, nothing)
    outcomes = _weighted_outcomes(step.before, seed)
    actual, possible = value(step.after), [value(step.before.play(outcome)) for outcome in outcomes]
    weights = list(outcomes.values())
    return Luck(
        _excess(actual.win_probabilities, [estimate.win_probabilities for estimate in possible], weights),
        _excess(actual.expected_points, [estimate.expected_points for estimate in possible], weights),
    )


def _weighted_outcomes(position: Position, seed: int) -> dict[Move, float]:
    """All of them if they are few, and else a sample. Listing thousands would take longer than the rest of a review."""
    state = timeline_of(position).state
    drawn = Counter(state.sample_chance(seed ^ index) for index in range(_SAMPLES))
    if len(drawn) <= _FEW_OUTCOMES:
        return position.chance_outcomes()
    return {Move(position.game, event): count / _SAMPLES for event, count in drawn.items()}


def _excess(actual: Sequence[float], possible: list[Sequence[float]], weights: list[float]) -> tuple[float, ...]:
    return tuple(
        sum(weight * (own - values[seat]) for values, weight in zip(possible, weights, strict=True))
        for seat, own in enumerate(actual)
    )
