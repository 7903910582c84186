"""The calls of AdvisorService.

Each is read and checked first, by its class, and run later, so that a server refuses a bad request without queueing it.
"""

import math
from collections.abc import Callable, Sequence

from niwashi.ai import Advice
from niwashi.ai.search.budget import DEFAULT_TIME
from niwashi.api.errors import blaming, invalid, over_limit
from niwashi.api.messages import description_message, effect_messages, read_move, seconds_of, to_message
from niwashi.engine import Move, Position
from niwashi.server.advisor.search import read_search
from niwashi.server.common.requests import following, read_position
from niwashi.server.common.resources import Cutoff, Resources
from niwashi.v1 import advisor_pb2 as pb
from niwashi.v1 import common_pb2

MAX_LISTED_MOVES = 1000
DEFAULT_REPORT_INTERVAL = 0.1
SHORTEST_REPORT_INTERVAL = 0.01


class _Decision:
    _DEFAULT_TIME = DEFAULT_TIME

    def __init__(self, request: pb.GetBestMoveRequest | pb.AnalyzeRequest, resources: Resources) -> None:
        self.limits = read_search(request.search, resources, self._DEFAULT_TIME)
        self._position = read_position(request.position, resources)
        only = _read_legal_moves(self._position, request.only, "only")
        exclude = _read_legal_moves(self._position, request.exclude, "exclude")
        self._options = {
            "only": only,
            "exclude": exclude,
            "beliefs": request.include_beliefs,
            "explain": request.explain,
        }
        legal = self._position.legal_moves()
        if exclude and legal and set(only or legal) <= set(exclude):
            raise invalid("exclude", "this leaves no move to choose from")
        self.needs_search = len(legal) > (0 if request.explain else 1)
        """False if the answer is a refusal or a bare forced move, which need not wait for a core."""

    def _advice(self, cutoff: Cutoff, **reporting: object) -> pb.Advice:
        return advice_message(self._position, *self.limits.search(self._position, cutoff, **self._options, **reporting))


class BestMove(_Decision):
    def run(self, cutoff: Cutoff) -> pb.GetBestMoveResponse:
        return pb.GetBestMoveResponse(advice=self._advice(cutoff))


class Analysis(_Decision):
    _DEFAULT_TIME = math.inf

    def __init__(self, request: pb.AnalyzeRequest, resources: Resources) -> None:
        super().__init__(request, resources)
        has_interval = request.HasField("report_interval")
        self._interval = seconds_of(request.report_interval) if has_interval else DEFAULT_REPORT_INTERVAL
        if self._interval < SHORTEST_REPORT_INTERVAL:
            raise invalid("report_interval", f"expected at least {SHORTEST_REPORT_INTERVAL} s")

    def run(self, cutoff: Cutoff, report: Callable[[pb.AnalyzeResponse], None]) -> pb.AnalyzeResponse:
        def on_report(advice: Advice) -> None:
            report(pb.AnalyzeResponse(advice=advice_message(self._position, advice)))

        advice = self._advice(cutoff, on_report=on_report, report_interval=self._interval)
        return pb.AnalyzeResponse(advice=advice, is_final=True)


class RestOfTurn:
    # The deadline is shared out as if this many decisions were always left, so that late ones aren't starved.
    _DECISIONS_AHEAD = 3

    def __init__(self, request: pb.PlayTurnRequest, resources: Resources) -> None:
        self.limits = read_search(request.search, resources)
        self._sent, self._explain = request.position, request.explain
        self._position = read_position(request.position, resources)
        self.needs_search = self._position.to_move is not None

    def run(self, cutoff: Cutoff) -> pb.PlayTurnResponse:
        position, seat = self._position, self._position.to_move
        whole = Cutoff(cutoff.stop, self.limits.deadline(cutoff))
        steps: list[pb.TurnStep] = []
        while not steps or position.to_move == seat:
            advice, shortened = self.limits.search(position, whole.share(self._DECISIONS_AHEAD), explain=self._explain)
            effects = effect_messages(position.game, position.effects(advice.move))
            steps.append(pb.TurnStep(advice=advice_message(position, advice, shortened), effects=effects))
            position = position.play(advice.move)
        return pb.PlayTurnResponse(
            steps=steps, position=following(self._sent, position), description=description_message(position, seat)
        )


def advice_message(position: Position, advice: Advice, shortened: bool = False) -> pb.Advice:
    beliefs = [
        {"seat": belief.seat, "cards": [{"card": card, "probability": p} for card, p in belief.cards.items()]}
        for belief in advice.beliefs
    ]
    return to_message(pb.Advice, advice, seat=position.to_move, beliefs=beliefs, shortened=shortened)


def _read_legal_moves(position: Position, messages: Sequence[common_pb2.Move], field: str) -> list[Move]:
    if len(messages) > MAX_LISTED_MOVES:
        raise over_limit(field, f"at most {MAX_LISTED_MOVES} moves can be listed", MAX_LISTED_MOVES)
    moves = [read_move(position, message, f"{field}[{index}]") for index, message in enumerate(messages)]
    if position.to_move is not None:
        for index, move in enumerate(moves):
            with blaming(f"{field}[{index}]"):
                position.play(move)
    return moves
