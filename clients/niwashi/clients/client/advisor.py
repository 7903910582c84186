"""The calls of AdvisorService. Times are in seconds."""

from collections.abc import Iterable
from typing import TypedDict, Unpack

from niwashi.clients.client.calls import Call, Stream, streaming, unary, whole
from niwashi.clients.client.requests import MoveLike, PositionLike, Text, duration, moves_of, position_of
from niwashi.v1.advisor_pb2 import (
    Advice,
    AnalyzeRequest,
    AnalyzeResponse,
    GetBestMoveRequest,
    PlayTurnRequest,
    PlayTurnResponse,
    Search,
)
from niwashi.v1.review_pb2 import ReviewGameRequest, ReviewGameResponse


class SearchLimits(TypedDict, total=False):
    """How hard to think. A search stops at whichever limit comes first."""

    time: float | None
    iterations: int | None
    level: int | None
    seed: int | None
    threads: int | None


class AdvisorCalls:
    @unary
    def get_best_move(
        self,
        position: PositionLike,
        *,
        only: Iterable[MoveLike] = (),
        exclude: Iterable[MoveLike] = (),
        include_beliefs: bool = False,
        decks: Text | None = None,
        timeout: float | None = None,
        **limits: Unpack[SearchLimits],
    ) -> Call[Advice]:
        """Choose a move within `time`, `iterations` or `level`, by default in 100 ms. It takes `seed` and `threads`."""
        request = GetBestMoveRequest(
            position=position_of(position, decks),
            search=_search(**limits),
            only=moves_of(only),
            exclude=moves_of(exclude),
            include_beliefs=include_beliefs,
        )
        return Call(request, lambda reply: reply.advice, timeout)

    @streaming
    def analyze(
        self,
        position: PositionLike,
        *,
        only: Iterable[MoveLike] = (),
        exclude: Iterable[MoveLike] = (),
        include_beliefs: bool = False,
        report_interval: float | None = None,
        decks: Text | None = None,
        timeout: float | None = None,
        **limits: Unpack[SearchLimits],
    ) -> Stream[AnalyzeResponse]:
        """Report a search as it deepens. Each report is whole. With no limit it runs until the stream is closed."""
        request = AnalyzeRequest(
            position=position_of(position, decks),
            search=_search(**limits),
            only=moves_of(only),
            exclude=moves_of(exclude),
            include_beliefs=include_beliefs,
            report_interval=duration(report_interval),
        )
        return Stream(request, whole(AnalyzeResponse), timeout)

    @unary
    def play_turn(
        self,
        position: PositionLike,
        *,
        decks: Text | None = None,
        timeout: float | None = None,
        **limits: Unpack[SearchLimits],
    ) -> Call[PlayTurnResponse]:
        """Play the rest of the mover's turn, up to the next chance event. The limits are those of each decision."""
        request = PlayTurnRequest(position=position_of(position, decks), search=_search(**limits))
        return Call(request, whole(PlayTurnResponse), timeout)

    @streaming
    def review_game(
        self,
        record: PositionLike,
        *,
        seats: Iterable[int] = (),
        time: float | None = None,
        iterations: int | None = None,
        seed: int | None = None,
        include_boards: bool = False,
        decks: Text | None = None,
        timeout: float | None = None,
    ) -> Stream[ReviewGameResponse]:
        """Judge every decision of a record. The boards come first, if asked for; then progress; and last the review."""
        request = ReviewGameRequest(
            position=position_of(record, decks),
            seats=seats,
            time=duration(time),
            iterations=iterations,
            seed=seed,
            include_boards=include_boards,
        )
        return Stream(request, whole(ReviewGameResponse), timeout)


def _search(
    time: float | None = None,
    iterations: int | None = None,
    level: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
) -> Search:
    return Search(time=duration(time), iterations=iterations, level=level, seed=seed, threads=threads)
