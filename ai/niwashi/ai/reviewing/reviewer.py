"""Reviewing a whole game within a budget."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from random import Random
from time import monotonic

from niwashi.ai.advice import Estimate
from niwashi.ai.advisor import estimate
from niwashi.ai.evaluation.choice import EvaluatorChoice
from niwashi.ai.registry import find_game_ai
from niwashi.ai.reviewing.decisions import SearchOptions, judge_move
from niwashi.ai.reviewing.findings import Review, ReviewStep, SeatReview
from niwashi.ai.reviewing.luck import luck_of
from niwashi.ai.search.budget import DEFAULT_MEMORY, MAX_ITERATIONS, seconds, whole_number
from niwashi.ai.search.decision import checked_seed
from niwashi.ai.search.stop import StopFlag
from niwashi.engine import Move, NiwashiError, Position
from niwashi.engine.play.steps import Step, rewound, steps
from niwashi.engine.position import timeline_of

# A count and not a time, so that a record gets the same review on any machine, however busy.
DEFAULT_ITERATIONS = 3000
_LEAST_TIME_PER_DECISION = 0.0002
_WORLDS_OF_A_VIEW = 32


def review(
    position: Position,
    *,
    seats: Iterable[int] = (),
    time: float | None = None,
    iterations: int | None = None,
    seed: int | None = None,
    evaluator: EvaluatorChoice = None,
    on_progress: Callable[[int, int], None] | None = None,
) -> Review:
    """Judge the decisions that led to a position, and give every roll and draw its luck.

    `seats` limits the decisions to those seats'; by default it is every seat whose own secrets the position shows.
    `iterations` is the effort of each decision, and with it a record always gets the same review; another `seed` gives
    a second opinion. `time`, in its place, is about how many seconds the whole review takes. `on_progress` is called
    with the steps done and their total.
    """
    reviewer = Reviewer(position, seats, time, iterations, seed, evaluator)
    while reviewer.done < reviewer.total:
        reviewer.advance()
        if on_progress:
            on_progress(reviewer.done, reviewer.total)
    return reviewer.result()


class Reviewer:
    """A review, a step at a time, so that a server can let other searches take turns with it."""

    def __init__(
        self,
        position: Position,
        seats: Iterable[int],
        time: float | None,
        iterations: int | None,
        seed: int | None,
        evaluator: EvaluatorChoice,
        memory: int = DEFAULT_MEMORY,
    ) -> None:
        if not timeline_of(position).is_record:
            raise NiwashiError("a snapshot has no moves to review; give a record")
        _check_effort(time, iterations)
        self._position, self._evaluator, self._memory = position, evaluator, memory
        self._iterations = None if time else iterations or DEFAULT_ITERATIONS
        self._time, self._end = time, 0.0
        self._seed = checked_seed(seed or 0)
        self._value_seed = Random(self._seed).getrandbits(63)
        self._reviewed: list[ReviewStep] = []
        self.steps = list(steps(position))
        self.total = len(self.steps)
        self.shown_seats = _seats_shown(position, self.steps)
        """The seats whose own secrets the position shows."""
        self._judged = _seats_to_judge(position, self.shown_seats, list(seats))
        self.decisions = self.decisions_left = sum(map(self._is_judged, self.steps))

    @property
    def done(self) -> int:
        return len(self._reviewed)

    def finish_within(self, seconds: float) -> None:
        """Share this time among the decisions that are left, in place of the effort that was asked for."""
        self._iterations, self._end = None, monotonic() + seconds

    def advance(self, stop: StopFlag | None = None) -> None:
        """Review the next step. Once `stop` is set, the result is worthless."""
        if self._time and not self._end:
            self.finish_within(self._time)
        step, judgement, luck = self.steps[self.done], None, None
        # Seeded by the step alone, so that a record and a seat's view of it judge that seat alike.
        seeds = Random(f"{self._seed}/{self.done}")
        if step.seat is None:
            luck = luck_of(step, self._value, seeds.getrandbits(63))
        elif isinstance(step.event, Move) and self._is_judged(step):
            share = max((self._end - monotonic()) / self.decisions_left, _LEAST_TIME_PER_DECISION)
            options = SearchOptions(evaluator=self._evaluator, memory=self._memory, stop=stop)
            judgement = judge_move(step.before.view(step.seat), step.event, share, self._iterations, seeds, options)
            judgement = replace(judgement, move_kind=find_game_ai(self._position.game).explainer.kind_of(step.event))
            self.decisions_left -= 1
        after = self._value(step.after)
        self._reviewed.append(
            ReviewStep(step.seat, step.event, after.win_probabilities, after.expected_points, judgement, luck)
        )

    def result(self) -> Review:
        seats = range(1, self._position.players + 1)
        totals = tuple(_totals(seat, seat in self._judged, self._reviewed) for seat in seats)
        return Review(tuple(self._reviewed), totals, self._value(rewound(self._position, 0)).win_probabilities)

    def _is_judged(self, step: Step) -> bool:
        return step.seat in self._judged and _is_decision(step)

    def _value(self, position: Position) -> Estimate:
        """One seed throughout, so that two estimates differ by their positions and not by their samples."""
        worlds = 1 if len(self.shown_seats) == position.players else _WORLDS_OF_A_VIEW
        return estimate(position, worlds=worlds, seed=self._value_seed, evaluator=self._evaluator, plays_on=True)


def _check_effort(time: float | None, iterations: int | None) -> None:
    if time is not None and iterations is not None:
        raise NiwashiError("a review takes a time or a number of iterations, not both")
    if time is not None:
        seconds("a review's time", time)
    if iterations is not None:
        whole_number("a review's number of iterations", iterations, 1, MAX_ITERATIONS)


def _seats_shown(position: Position, history: Sequence[Step]) -> set[int]:
    return {
        seat
        for seat in range(1, position.players + 1)
        if not any(timeline_of(step.after).state.lacks_secrets_of(seat - 1) for step in history)
    }


def _seats_to_judge(position: Position, shown: set[int], wanted: list[int]) -> set[int]:
    for seat in wanted:
        if seat not in range(1, position.players + 1):
            raise NiwashiError(f"a seat of this game is a number from 1 to {position.players}")
        if seat not in shown:
            raise NiwashiError(f"the record hides what seat {seat} knew, so its moves can't be judged")
    return set(wanted) or shown


def _is_decision(step: Step) -> bool:
    """The moves of a seat that has left are the host's."""
    is_own_move = isinstance(step.event, Move) and step.seat not in step.before.departed
    return is_own_move and len(step.before.legal_moves()) > 1


def _totals(seat: int, is_judged: bool, reviewed: Sequence[ReviewStep]) -> SeatReview:
    judgements = [step.judgement for step in reviewed if step.seat == seat and step.judgement]
    marks = Counter(judgement.mark for judgement in judgements)
    lucks = [step.luck for step in reviewed if step.luck]
    return SeatReview(
        seat=seat,
        is_judged=is_judged,
        decisions=len(judgements),
        doubtful_moves=marks["doubtful"],
        bad_moves=marks["bad"],
        very_bad_moves=marks["very bad"],
        loss=sum(judgement.loss for judgement in judgements),
        points_loss=sum(judgement.points_loss for judgement in judgements),
        luck=sum(luck.win_probabilities[seat - 1] for luck in lucks),
        points_luck=sum(luck.points[seat - 1] for luck in lucks),
    )
