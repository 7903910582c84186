"""The ReviewGame call. It runs in slices, between which a server gives other searches their turn."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict

from niwashi.ai.reviewing.findings import Review
from niwashi.ai.reviewing.reviewer import Reviewer
from niwashi.api.errors import blaming, invalid, over_limit, shutting_down
from niwashi.api.messages import description_message, effect_messages, to_message
from niwashi.api.saved_reviews import check_review, read_saved_review
from niwashi.engine import Move, Position
from niwashi.engine.game import Json
from niwashi.engine.play.steps import rewound
from niwashi.server.advisor.search import longest_search, read_time
from niwashi.server.common.requests import read_position
from niwashi.server.common.resources import Cutoff, Resources
from niwashi.v1 import review_pb2 as pb

MAX_ITERATIONS = 100_000
MAX_SAVED_BYTES = 2 * 2**20
SLICE = 0.1
# A review can overrun its time by a decision or two, so it aims to end this far toward its deadline.
_SHARE_OF_DEADLINE = 0.8
# A decision at the default effort is taken to need this long, until some have been timed.
_FIRST_PACE = 0.02
_DECISIONS_OF_FIRST_PACE = 5


class GameReview:
    """`deadline` is the call's, on the clock of `time.monotonic`."""

    def __init__(self, request: pb.ReviewGameRequest, resources: Resources, deadline: float | None = None) -> None:
        self._saved = _read_saved(request) if request.saved_review else None
        if request.position.HasField("snapshot"):
            raise invalid("position.snapshot", "a snapshot has no moves to review; give a record")
        self._include_boards = request.include_boards
        self._max_time = longest_search(resources)
        self._deadline = deadline or math.inf
        self._time, self._iterations = _read_effort(request, self._max_time)
        if self._saved is None:
            self._position = read_position(request.position, resources)
        else:
            self._position = read_position(self._saved.position, resources, "saved_review.position")
            with blaming("saved_review"):
                check_review(self._saved.review, self._position)
        weights, memory = resources.weights.get(self._position.game), resources.search_memory
        with blaming("seats"):
            self._reviewer = Reviewer(
                self._position, request.seats, self._time, self._iterations, request.seed, weights, memory
            )
        self._searched = 0.0
        """Seconds of this review's own processor time, which other work on the machine doesn't swell."""
        self._started: float | None = None
        self._shortened = False

    def run(self, cutoff: Cutoff, report: Callable[[pb.ReviewGameResponse], None]) -> pb.ReviewGameResponse:
        """All of it at once. Calls `report` with the boards and the progress, and returns the review."""
        for board in self.boards():
            report(board)
        while (response := self.advance(cutoff)).HasField("progress"):
            report(response)
        return response

    def boards(self) -> Iterator[pb.ReviewGameResponse]:
        """Those that the request asked for, after a saved review's position."""
        if self._saved is not None:
            yield pb.ReviewGameResponse(position=self._saved.position)
        if not self._include_boards:
            return
        shown = self._reviewer.shown_seats
        viewer = min(shown, default=None)
        yield _board(0, rewound(self._position, 0), viewer, [])
        for index, step in enumerate(self._reviewer.steps, 1):
            viewer = step.after.to_move if step.after.to_move in shown else viewer
            yield _board(index, step.after, viewer, step.effects())

    def advance(self, cutoff: Cutoff) -> pb.ReviewGameResponse:
        """Work for one slice. The answer is the progress, or in the end the review."""
        if self._saved is not None:
            return pb.ReviewGameResponse(review=self._saved.review)
        reviewer, started, spent = self._reviewer, time.monotonic(), time.thread_time()
        if reviewer.done == reviewer.total:
            return pb.ReviewGameResponse(review=_review_message(self._position, reviewer.result(), self._shortened))
        self._keep_to_limits(started)
        while reviewer.done < reviewer.total and time.monotonic() < started + SLICE:
            reviewer.advance(cutoff.stop)
            if cutoff.stop and cutoff.stop.is_set():
                raise shutting_down()
        self._searched += time.thread_time() - spent
        return pb.ReviewGameResponse(progress=pb.ReviewProgress(steps_done=reviewer.done, steps_total=reviewer.total))

    def _keep_to_limits(self, now: float) -> None:
        if self._iterations and self._searched > self._max_time:
            message = f"with so many the review takes over {self._max_time:g} s, this server's limit"
            raise over_limit("iterations", message, self._max_time)
        if self._iterations or self._shortened or (self._time and self._reviewer.done):
            return
        self._started = self._started or now
        until_deadline, until_limit = (self._deadline - now) * _SHARE_OF_DEADLINE, self._max_time - self._searched
        if self._still_needs(now - self._started) > until_deadline or self._still_needs(self._searched) > until_limit:
            self._shortened = True
            self._reviewer.finish_within(min(until_deadline, until_limit))

    def _still_needs(self, spent: float) -> float:
        """The time that was asked for, or at the default effort what the rest would take at the pace so far."""
        left = self._reviewer.decisions_left
        timed = self._reviewer.decisions - left + _DECISIONS_OF_FIRST_PACE
        return self._time or left * (spent + _FIRST_PACE * _DECISIONS_OF_FIRST_PACE) / timed


def _read_saved(request: pb.ReviewGameRequest) -> pb.SavedReview:
    if strays := {field.name for field, _ in request.ListFields()} - {"saved_review", "include_boards"}:
        raise invalid(min(strays), 'give this or "saved_review", not both')
    if len(request.saved_review) > MAX_SAVED_BYTES:
        raise over_limit("saved_review", "a server opens a saved review of at most 2 MiB", MAX_SAVED_BYTES)
    with blaming("saved_review"):
        return read_saved_review(request.saved_review)


def _read_effort(request: pb.ReviewGameRequest, max_time: float) -> tuple[float | None, int | None]:
    if request.HasField("iterations"):
        if request.HasField("time"):
            raise invalid("iterations", 'give this or "time", not both')
        if request.iterations < 1:
            raise invalid("iterations", "expected 1 or more")
        if request.iterations > MAX_ITERATIONS:
            raise over_limit("iterations", f"a review gives a decision at most {MAX_ITERATIONS}", MAX_ITERATIONS)
        return None, request.iterations
    if not request.HasField("time"):
        return None, None
    return read_time(request.time, "time", max_time), None


def _board(index: int, position: Position, viewer: int | None, effects: list[Json]) -> pb.ReviewGameResponse:
    description = description_message(position, viewer, legal_moves=False)
    board = pb.ReviewBoard(index=index, description=description, effects=effect_messages(position.game, effects))
    return pb.ReviewGameResponse(board=board)


def _review_message(position: Position, review: Review, shortened: bool) -> pb.Review:
    steps = [
        {"notation": str(step.event), "move": step.event if isinstance(step.event, Move) else None}
        | {name: getattr(step, name) for name in ("seat", "win_probabilities", "expected_points", "judgement", "luck")}
        for step in review.steps
    ]
    seats = [
        {"name": position.tags.get(f"name-{seat.seat}"), "score": score, **asdict(seat)}
        for seat, score in zip(review.seats, position.scores, strict=True)
    ]
    outcome = {"game": position.game, "is_over": position.is_over, "winners": position.winners}
    return to_message(pb.Review, review, steps=steps, seats=seats, shortened=shortened, **outcome)
