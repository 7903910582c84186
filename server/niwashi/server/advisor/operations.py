"""The calls of AdvisorService.

Each is read and checked first, by its class, and run later, so that a server refuses a bad request without queueing it.
"""

import math
from collections.abc import Callable, Sequence

from niwashi.ai import Advice
from niwashi.ai.search.budget import DEFAULT_TIME
from niwashi.engine import Move, Position
from niwashi.server.advisor.search import read_limits
from niwashi.server.common.requests import following, read_move, read_position
from niwashi.server.common.resources import IN_PROCESS, UNHURRIED, Cutoff, Resources
from niwashi.server.errors import blaming, invalid, over_limit
from niwashi.server.messages import description_message, duration_message, effect_messages, move_message, seconds_of
from niwashi.v1 import advisor_pb2 as pb
from niwashi.v1 import common_pb2

MAX_LISTED_MOVES = 1000
DEFAULT_REPORT_INTERVAL = 0.1
SHORTEST_REPORT_INTERVAL = 0.01


def get_best_move(
    request: pb.GetBestMoveRequest, resources: Resources = IN_PROCESS, cutoff: Cutoff = UNHURRIED
) -> pb.GetBestMoveResponse:
    return BestMove(request, resources).run(cutoff)


def analyze(
    request: pb.AnalyzeRequest,
    report: Callable[[pb.AnalyzeResponse], None],
    resources: Resources = IN_PROCESS,
    cutoff: Cutoff = UNHURRIED,
) -> pb.AnalyzeResponse:
    """Calls `report` as the search deepens, and returns the final report."""
    return Analysis(request, resources).run(cutoff, report)


def play_turn(
    request: pb.PlayTurnRequest, resources: Resources = IN_PROCESS, cutoff: Cutoff = UNHURRIED
) -> pb.PlayTurnResponse:
    return Turn(request, resources).run(cutoff)


class _Decision:
    def __init__(
        self, request: pb.GetBestMoveRequest | pb.AnalyzeRequest, resources: Resources, default_time: float
    ) -> None:
        self.limits = read_limits(request.search, resources, default_time)
        self._position = read_position(request.position, resources)
        self._beliefs = request.include_beliefs
        self._only = _read_legal_moves(self._position, request.only, "only")
        self._exclude = _read_legal_moves(self._position, request.exclude, "exclude")
        legal = self._position.legal_moves()
        if self._exclude and legal and set(self._only or legal) <= set(self._exclude):
            raise invalid("exclude", "this leaves no move to choose from")
        self.needs_search = len(legal) > 1
        """False if the answer is a forced move or a refusal, which need not wait for a core."""

    def _advice(
        self,
        cutoff: Cutoff,
        on_report: Callable[[Advice], None] | None = None,
        interval: float = DEFAULT_REPORT_INTERVAL,
    ) -> pb.Advice:
        advice, shortened = self.limits.search(
            self._position,
            cutoff,
            only=self._only,
            exclude=self._exclude,
            beliefs=self._beliefs,
            on_report=on_report,
            report_interval=interval,
        )
        return advice_message(self._position, advice, shortened)


class BestMove(_Decision):
    def __init__(self, request: pb.GetBestMoveRequest, resources: Resources) -> None:
        super().__init__(request, resources, DEFAULT_TIME)

    def run(self, cutoff: Cutoff) -> pb.GetBestMoveResponse:
        return pb.GetBestMoveResponse(advice=self._advice(cutoff))


class Analysis(_Decision):
    def __init__(self, request: pb.AnalyzeRequest, resources: Resources) -> None:
        super().__init__(request, resources, math.inf)
        has_interval = request.HasField("report_interval")
        self._interval = seconds_of(request.report_interval) if has_interval else DEFAULT_REPORT_INTERVAL
        if self._interval < SHORTEST_REPORT_INTERVAL:
            raise invalid("report_interval", f"expected at least {SHORTEST_REPORT_INTERVAL} s")

    def run(self, cutoff: Cutoff, report: Callable[[pb.AnalyzeResponse], None]) -> pb.AnalyzeResponse:
        def on_report(advice: Advice) -> None:
            report(pb.AnalyzeResponse(advice=advice_message(self._position, advice)))

        return pb.AnalyzeResponse(advice=self._advice(cutoff, on_report, self._interval), is_final=True)


class Turn:
    # The deadline is shared out as if this many decisions were always left, so that late ones aren't starved.
    _DECISIONS_AHEAD = 3

    def __init__(self, request: pb.PlayTurnRequest, resources: Resources) -> None:
        self.limits = read_limits(request.search, resources)
        self._sent = request.position
        self._position = read_position(request.position, resources)
        self.needs_search = self._position.to_move is not None

    def run(self, cutoff: Cutoff) -> pb.PlayTurnResponse:
        position, seat = self._position, self._position.to_move
        whole = Cutoff(cutoff.stop, self.limits.deadline(cutoff))
        steps: list[pb.TurnStep] = []
        while not steps or position.to_move == seat:
            advice, shortened = self.limits.search(position, whole.share(self._DECISIONS_AHEAD))
            effects = effect_messages(position.game, position.effects(advice.move))
            steps.append(pb.TurnStep(advice=advice_message(position, advice, shortened), effects=effects))
            position = position.play(advice.move)
        return pb.PlayTurnResponse(
            steps=steps, position=following(self._sent, position), description=description_message(position, seat)
        )


def advice_message(position: Position, advice: Advice, shortened: bool = False) -> pb.Advice:
    game = position.game
    return pb.Advice(
        move=move_message(game, advice.move),
        seat=position.to_move or 0,
        candidates=[
            pb.Candidate(
                move=move_message(game, candidate.move),
                visits=candidate.visits,
                win_probability=candidate.win_probability,
                expected_points=candidate.expected_points,
            )
            for candidate in advice.candidates
        ],
        plan=[move_message(game, move) for move in advice.plan],
        win_probabilities=advice.win_probabilities,
        expected_points=advice.expected_points,
        beliefs=[
            pb.Belief(seat=belief.seat, cards=[pb.CardBelief(card=c, probability=p) for c, p in belief.cards.items()])
            for belief in advice.beliefs
        ],
        iterations=advice.iterations,
        time=duration_message(advice.time),
        is_exact=advice.is_exact,
        shortened=shortened,
    )


def _read_legal_moves(position: Position, messages: Sequence[common_pb2.Move], field: str) -> list[Move]:
    if len(messages) > MAX_LISTED_MOVES:
        raise over_limit(field, f"at most {MAX_LISTED_MOVES} moves can be listed", MAX_LISTED_MOVES)
    moves = [read_move(position, message, f"{field}[{index}]") for index, message in enumerate(messages)]
    if position.to_move is not None:
        for index, move in enumerate(moves):
            with blaming(f"{field}[{index}]"):
                position.play(move)
    return moves
