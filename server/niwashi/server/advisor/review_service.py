"""AdvisorService's ReviewGame: admitted to the search queue once, and then taking turns in it."""

from collections.abc import AsyncIterator

from niwashi.server.advisor.review import GameReview
from niwashi.server.errors import try_later
from niwashi.server.transport.searches import Demand
from niwashi.server.transport.service import CallContext, Host
from niwashi.v1 import review_pb2 as pb

REVIEWS_PER_THREAD = 2
_RETRY_AFTER = 5.0
# A slice ends only between decisions, and one of many iterations can take seconds.
_SLICE = Demand(1.0)


class Reviews:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._limit = REVIEWS_PER_THREAD * host.settings.search_threads
        self._open = 0

    async def review_game(
        self, request: pb.ReviewGameRequest, call: CallContext
    ) -> AsyncIterator[pb.ReviewGameResponse]:
        if self._open >= self._limit:
            message = f"the server is reviewing {self._limit} games, the most that it takes; try again shortly"
            raise try_later("QUEUE_FULL", message, _RETRY_AFTER)
        searches, resources = self._host.searches, self._host.resources
        self._open += 1
        try:
            review = await searches.run(lambda _: GameReview(request, resources, call.deadline), call.deadline, _SLICE)
            for board in review.boards():
                yield board
            while (response := await searches.run_patiently(review.advance, _SLICE)).HasField("progress"):
                yield response
            yield response
        finally:
            self._open -= 1
