"""The calls of RefereeService."""

from collections.abc import Iterable, Iterator
from typing import TypedDict, Unpack

from google.protobuf.message import Message

from niwashi.clients.client.calls import StreamingCall, UnaryCall, streaming, unary
from niwashi.clients.client.requests import MoveLike, PositionLike, Text, deck_file, move_of, position_of, saved
from niwashi.v1 import referee_pb2 as pb
from niwashi.v1.common_pb2 import DeckFile, Description

_BATCH_RECORDS = 256
_BATCH_BYTES = 8 * 2**20


class DescriptionOptions(TypedDict, total=False):
    show_all: bool
    include_chance_outcomes: bool
    include_chance_picker: bool
    include_setup: bool


class RefereeCalls:
    @unary
    def list_games(
        self, game: str = "", *, decks: Text | None = None, timeout: float | None = None
    ) -> UnaryCall[list[pb.Game]]:
        """Every game, or the one named, with its table options and cards."""
        return UnaryCall(
            pb.ListGamesRequest(game=game, decks=deck_file(decks)), timeout, lambda reply: list(reply.games)
        )

    @unary
    def describe_position(
        self,
        position: PositionLike,
        *,
        viewer: int | None = None,
        decks: Text | None = None,
        timeout: float | None = None,
        **options: Unpack[DescriptionOptions],
    ) -> UnaryCall[Description]:
        """A position with its legal moves, and the table as `viewer` sees it; 0 is a spectator."""
        request = pb.DescribePositionRequest(position=position_of(position, decks), viewer=viewer, **options)
        return UnaryCall(request, timeout, lambda reply: reply.description)

    @unary
    def apply_move(
        self,
        position: PositionLike,
        move: MoveLike | None = None,
        *,
        viewer: int | None = None,
        at_random: bool = False,
        decks: Text | None = None,
        timeout: float | None = None,
        **options: Unpack[DescriptionOptions],
    ) -> UnaryCall[pb.ApplyMoveResponse]:
        """Play a move or a chance outcome, given or `at_random`. The reply's `position` is ready for the next call."""
        request = pb.ApplyMoveRequest(
            position=position_of(position, decks),
            move=None if at_random and move is None else move_of(move),
            viewer=viewer,
            at_random=at_random,
            **options,
        )
        return UnaryCall(request, timeout)

    @unary
    def check_position(
        self, position: PositionLike, *, decks: Text | None = None, timeout: float | None = None
    ) -> UnaryCall[pb.CheckPositionResponse]:
        """All that makes a snapshot or a set-up impossible, with the obvious mends, and the table to go on editing."""
        return UnaryCall(pb.CheckPositionRequest(position=position_of(position, decks)), timeout)

    @unary
    def draw_position(
        self,
        position: PositionLike,
        *,
        viewer: int | None = None,
        decks: Text | None = None,
        timeout: float | None = None,
    ) -> UnaryCall[str]:
        """A seat's view as an SVG document."""
        request = pb.DrawPositionRequest(position=position_of(position, decks), viewer=viewer)
        return UnaryCall(request, timeout, lambda reply: reply.svg)

    @unary
    def adjudicate(
        self, record: Text, *, decks: Text | None = None, timeout: float | None = None
    ) -> UnaryCall[pb.Verdict]:
        """Judge a record. An illegal or malformed one is a verdict, and raises nothing."""
        request = pb.AdjudicateRequest(record_bytes=saved(record), decks=deck_file(decks))
        return UnaryCall(request, timeout, lambda reply: reply.verdict)

    @streaming
    def adjudicate_many(
        self, records: Iterable[Text], *, decks: Text | None = None, timeout: float | None = None
    ) -> StreamingCall[pb.AdjudicateManyResponse]:
        """Judge records, and answer each in order. After a lost connection, only the unanswered ones are sent again."""
        if isinstance(records, str | bytes):
            raise TypeError("adjudicate_many takes several records; use adjudicate for one")
        return _Verdicts(iter(records), deck_file(decks), timeout)

    @unary
    def score_table(self, game: str, table: Text, *, timeout: float | None = None) -> UnaryCall[pb.ScoreTableResponse]:
        """Score a finished table that is typed without its moves."""
        return UnaryCall(pb.ScoreTableRequest(game=game, table_bytes=saved(table)), timeout)


class _Verdicts(StreamingCall[pb.AdjudicateManyResponse]):
    """Sends a batch at a time. Drawing it here, and not on gRPC's thread, lets the source's errors reach the caller."""

    def __init__(self, records: Iterator[Text], decks: DeckFile | None, timeout: float | None) -> None:
        super().__init__(pb.AdjudicateManyRequest(), timeout)
        self._requests = (pb.AdjudicateManyRequest(record_bytes=saved(record), decks=decks) for record in records)
        self._unanswered: list[Message] = []

    def opening(self) -> list[Message]:
        self.goes_on()
        return list(self._unanswered)

    def receive(self, reply: pb.AdjudicateManyResponse) -> pb.AdjudicateManyResponse:
        del self._unanswered[0]
        return reply

    def goes_on(self) -> bool:
        room = _BATCH_BYTES - sum(request.ByteSize() for request in self._unanswered)
        while room > 0 and len(self._unanswered) < _BATCH_RECORDS:
            if (request := next(self._requests, None)) is None:
                break
            self._unanswered.append(request)
            room -= request.ByteSize()
        return bool(self._unanswered)
