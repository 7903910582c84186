"""What a search answers."""

from dataclasses import dataclass

from niwashi.ai.explaining.explanation import Plan, Reason
from niwashi.engine import Move, NiwashiError


class NoAdviceError(NiwashiError):
    """The position leaves no move to advise on, or hides the mover's own secrets."""


@dataclass(frozen=True, slots=True)
class Candidate:
    move: Move
    visits: int
    win_probability: float
    """The mover's expected share of the win after this move."""
    expected_points: float
    """The mover's expected final score after it."""
    win_probability_error: float = 0.0
    """The standard error of `win_probability`."""
    is_equal: bool = True
    """It is the best move, or within the search's noise of it."""
    turn: Plan | None = None
    """This and the rest are set for the first three candidates of explained advice."""
    reasons: tuple[Reason, ...] = ()
    other_orders: tuple[Move, ...] = ()
    """Moves that start the same turn in another order. They aren't listed again, and their visits count here."""


@dataclass(frozen=True, slots=True)
class Belief:
    """What an opponent probably holds."""

    seat: int
    cards: dict[str, float]
    """The probability that it holds at least one of each card, the likeliest first."""


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    candidates: tuple[Candidate, ...]
    """The moves that the search tried, the best first."""
    plan: tuple[Move, ...]
    """The move and what would follow it, up to the next chance event or the end of the turn."""
    win_probabilities: tuple[float, ...]
    """By seat, after the move."""
    expected_points: tuple[float, ...]
    """Final scores by seat, after the move."""
    beliefs: tuple[Belief, ...]
    """Empty unless asked for, and in a game with no secret hands."""
    iterations: int
    time: float
    """Seconds spent."""
    is_exact: bool
    """The rest of the game was solved, not estimated."""


@dataclass(frozen=True, slots=True)
class Estimate:
    """A position's worth to each seat, without a search."""

    win_probabilities: tuple[float, ...]
    expected_points: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Comparison:
    """Two moves, valued with equal budgets on the same worlds and dice."""

    first: Candidate
    second: Candidate
    win_probability_error: float
    """The standard error of the difference between their win probabilities."""
    points_error: float
    """Likewise for their expected points."""
    is_exact: bool = False
