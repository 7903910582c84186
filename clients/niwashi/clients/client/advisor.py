"""The calls of AdvisorService. Times are in seconds."""

from collections.abc import Iterable
from typing import Any, TypedDict, Unpack

from niwashi.clients.client.calls import StreamingCall, UnaryCall, streaming, unary
from niwashi.clients.client.requests import MoveLike, PositionLike, Text, duration, moves_of, position_of
from niwashi.v1 import advisor_pb2 as pb
from niwashi.v1.review_pb2 import ReviewGameRequest, ReviewGameResponse


class SearchOptions(TypedDict, total=False):
    """A search stops at whichever of `time`, `iterations` and `level` comes first."""

    time: float | None
    iterations: int | None
    level: int | None
    seed: int | None
    threads: int | None
    decks: Text | None
    explain: bool


class DecisionOptions(SearchOptions, total=False):
    only: Iterable[MoveLike]
    exclude: Iterable[MoveLike]
    include_beliefs: bool


class AdvisorCalls:
    @unary
    def get_best_move(
        self, position: PositionLike, *, timeout: float | None = None, **options: Unpack[DecisionOptions]
    ) -> UnaryCall[pb.Advice]:
        """Choose a move, by default in 100 ms."""
        return UnaryCall(pb.GetBestMoveRequest(**_fields(position, **options)), timeout, lambda reply: reply.advice)

    @streaming
    def analyze(
        self,
        position: PositionLike,
        *,
        report_interval: float | None = None,
        timeout: float | None = None,
        **options: Unpack[DecisionOptions],
    ) -> StreamingCall[pb.AnalyzeResponse]:
        """Report a search as it deepens. Each report is whole. With no limit it runs until the stream is closed."""
        request = pb.AnalyzeRequest(**_fields(position, **options), report_interval=duration(report_interval))
        return StreamingCall(request, timeout)

    @unary
    def play_turn(
        self, position: PositionLike, *, timeout: float | None = None, **options: Unpack[SearchOptions]
    ) -> UnaryCall[pb.PlayTurnResponse]:
        """Play the rest of the mover's turn, up to the next chance event. The limits are those of each decision."""
        return UnaryCall(pb.PlayTurnRequest(**_fields(position, **options)), timeout)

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
    ) -> StreamingCall[ReviewGameResponse]:
        """Judge every decision of a record. The boards come first, if asked for; then progress; and last the review."""
        request = ReviewGameRequest(
            position=position_of(record, decks),
            seats=seats,
            time=duration(time),
            iterations=iterations,
            seed=seed,
            include_boards=include_boards,
        )
        return StreamingCall(request, timeout)

    @unary
    def get_server_info(self, *, timeout: float | None = None) -> UnaryCall[pb.GetServerInfoResponse]:
        """The server's version, and the checksum of each game's weights."""
        return UnaryCall(pb.GetServerInfoRequest(), timeout)

    @streaming
    def open_review(
        self, saved: bytes, *, include_boards: bool = False, timeout: float | None = None
    ) -> StreamingCall[ReviewGameResponse]:
        """Read a .review file. Its position comes first; then the boards, if asked for; and last the review."""
        return StreamingCall(ReviewGameRequest(saved_review=saved, include_boards=include_boards), timeout)


def _fields(
    position: PositionLike, time: float | None = None, decks: Text | None = None, **options: Any
) -> dict[str, Any]:
    if strays := options.keys() - DecisionOptions.__annotations__:
        raise TypeError(f"a search has no option {min(strays)!r}")
    search = {name: options.pop(name, None) for name in ("iterations", "level", "seed", "threads")}
    moves = {name: moves_of(options[name]) for name in ("only", "exclude") if name in options}
    return options | moves | {"position": position_of(position, decks), "search": {"time": duration(time), **search}}
