"""AdvisorService: each request is checked at once, and then waits in the search queue."""

import math
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from typing import TypeVar

from google.protobuf.message import Message
from prometheus_client import Counter, Info

from niwashi.ai.registry import ADVISED_GAMES
from niwashi.ai.search.budget import DEFAULT_TIME
from niwashi.api.errors import try_later
from niwashi.engine import Dealer, Position, describe_game
from niwashi.server.advisor.info import server_info
from niwashi.server.advisor.operations import Analysis, BestMove, RestOfTurn
from niwashi.server.advisor.review import GameReview
from niwashi.server.advisor.search import SearchLimits
from niwashi.server.common.resources import UNHURRIED, Cutoff, Resources
from niwashi.server.transport.searches import Demand
from niwashi.server.transport.service import CallContext, Host, Service
from niwashi.v1 import advisor_pb2 as pb
from niwashi.v1.review_pb2 import ReviewGameRequest, ReviewGameResponse

T = TypeVar("T")
R = TypeVar("R", bound=Message)

REVIEWS_PER_THREAD = 2
_REVIEW_RETRY_AFTER = 5.0
# A review's slice ends only between decisions, and one of many iterations can take seconds.
_SLICE = Demand(1.0)
_SLOW_ITERATIONS_A_SECOND = 20_000


@asynccontextmanager
async def mount(host: Host) -> AsyncIterator[Service]:
    _warm_up(host.resources)
    advisor = Advisor(host)
    yield Service(
        pb.DESCRIPTOR.services_by_name["AdvisorService"],
        {
            "GetBestMove": advisor.get_best_move,
            "Analyze": advisor.analyze,
            "PlayTurn": advisor.play_turn,
            "ReviewGame": advisor.review_game,
            "GetServerInfo": advisor.get_server_info,
        },
    )


def _warm_up(resources: Resources) -> None:
    """Games and their weights load on first use, which no caller's deadline should pay for."""
    for game in map(describe_game, ADVISED_GAMES):
        position = Position.start(game.name, game.player_counts[0], decks=resources.decks).deal(Dealer(0))
        SearchLimits(resources, iterations=1).search(position, UNHURRIED)


def _demand(limits: SearchLimits, *, is_timed: bool = True) -> Demand:
    untimed = DEFAULT_TIME if limits.level else (limits.iterations or math.inf) / _SLOW_ITERATIONS_A_SECOND
    if limits.time and limits.time <= untimed:
        return Demand(limits.time, is_timed, limits.threads)
    return Demand(untimed, False, limits.threads)


class Advisor:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._reviews = 0
        self._answers = Counter("niwashi_advice", "Searches that answered.", ["shortened"], registry=host.metrics)
        self._iterations = Counter("niwashi_advice_iterations", "Their iterations.", registry=host.metrics)
        self._info = server_info(host.resources)
        Info("niwashi_build", "The release.", registry=host.metrics).info({"version": self._info.version})
        weights = Info("niwashi_weights", "The net of each game.", ["game"], registry=host.metrics)
        for each in self._info.weights:
            weights.labels(each.game).info({"sha256": each.sha256, "shipped": str(each.is_shipped).lower()})

    async def get_server_info(self, request: pb.GetServerInfoRequest, call: CallContext) -> pb.GetServerInfoResponse:
        return self._info

    async def get_best_move(self, request: pb.GetBestMoveRequest, call: CallContext) -> pb.GetBestMoveResponse:
        decision = await self._read(BestMove, request)
        response = await self._search(decision, decision.run, call)
        self._count(response.advice)
        return response

    async def play_turn(self, request: pb.PlayTurnRequest, call: CallContext) -> pb.PlayTurnResponse:
        turn = await self._read(RestOfTurn, request)
        response = await self._search(turn, turn.run, call)
        for step in response.steps:
            self._count(step.advice)
        return response

    async def analyze(self, request: pb.AnalyzeRequest, call: CallContext) -> AsyncIterator[pb.AnalyzeResponse]:
        analysis = await self._read(Analysis, request)
        if not analysis.needs_search:
            yield analysis.run(UNHURRIED, lambda report: None)
            return
        # An analysis that asks for no time is usually cancelled long before the server's limit.
        demand = _demand(analysis.limits, is_timed=request.search.HasField("time"))
        reports = self._host.searches.stream(analysis.run, call.deadline, demand)
        async with aclosing(reports):
            async for report in reports:
                if report.is_final:
                    self._count(report.advice)
                yield report

    async def review_game(self, request: ReviewGameRequest, call: CallContext) -> AsyncIterator[ReviewGameResponse]:
        """A review is admitted to the queue once, and then takes turns in it."""
        searches, resources = self._host.searches, self._host.resources
        if self._reviews >= REVIEWS_PER_THREAD * self._host.settings.search_threads:
            message = f"the server is reviewing {self._reviews} games, the most that it takes; try again shortly"
            raise try_later("QUEUE_FULL", message, _REVIEW_RETRY_AFTER)
        self._reviews += 1
        try:
            review = await searches.run(lambda _: GameReview(request, resources, call.deadline), call.deadline, _SLICE)
            for board in review.boards():
                yield board
            while (response := await searches.run_patiently(review.advance, _SLICE)).HasField("progress"):
                yield response
            yield response
        finally:
            self._reviews -= 1

    async def _read(self, kind: Callable[[R, Resources], T], request: R) -> T:
        return await self._host.reading.run(request.ByteSize(), lambda: kind(request, self._host.resources))

    async def _search(self, job: BestMove | RestOfTurn, run: Callable[[Cutoff], T], call: CallContext) -> T:
        if not job.needs_search:
            return run(UNHURRIED)
        return await self._host.searches.run(run, call.deadline, _demand(job.limits))

    def _count(self, advice: pb.Advice) -> None:
        self._answers.labels(str(advice.shortened).lower()).inc()
        self._iterations.inc(advice.iterations)
