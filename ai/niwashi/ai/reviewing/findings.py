"""What a review answers. Win probabilities are expected shares of the win, from 0 to 1."""

from dataclasses import dataclass
from typing import Literal

from niwashi.ai.explaining.explanation import Plan, Reason
from niwashi.engine import Move

Mark = Literal["doubtful", "bad", "very bad"]


@dataclass(frozen=True, slots=True)
class Judgement:
    """A decision, judged on what its seat knew at the time."""

    best_move: Move
    """The better move, or the played one if none was found better."""
    loss: float = 0.0
    """The win probability that the played move gave away."""
    loss_error: float = 0.0
    """The standard error of `loss`."""
    points_loss: float = 0.0
    """The expected final points that it gave away. It can be negative: the best move plays to win."""
    mark: Mark | None = None
    turn: Plan | None = None
    """The better move's plan. This and the reasons are set only if there is a better move."""
    reasons: tuple[Reason, ...] = ()
    played_reasons: tuple[Reason, ...] = ()
    """The played move's, if the turn had gone on as well as it could. One may say what it missed."""
    move_kind: str = ""
    """The played move's, to sum up mistakes by."""


@dataclass(frozen=True, slots=True)
class Luck:
    """By seat: how much better a chance outcome was than an average one."""

    win_probabilities: tuple[float, ...]
    points: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class ReviewStep:
    seat: int | None
    """None for chance."""
    event: Move | str
    """A departure is text: `resign` or `forfeit CAUSE`."""
    win_probabilities: tuple[float, ...]
    """By seat, after the event, given all that the record shows."""
    expected_points: tuple[float, ...]
    judgement: Judgement | None = None
    """For a move of a judged seat that had a choice."""
    luck: Luck | None = None
    """For a chance outcome."""


@dataclass(frozen=True, slots=True)
class SeatReview:
    """One player's totals of skill and luck."""

    seat: int
    is_judged: bool
    decisions: int
    doubtful_moves: int
    bad_moves: int
    very_bad_moves: int
    loss: float
    """The win probability that its decisions gave away in all."""
    points_loss: float
    luck: float
    """The win probability that all the rolls and draws, anybody's, brought it."""
    points_luck: float


@dataclass(frozen=True, slots=True)
class Review:
    steps: tuple[ReviewStep, ...]
    """One for each event of the position's history."""
    seats: tuple[SeatReview, ...]
    initial_win_probabilities: tuple[float, ...]
