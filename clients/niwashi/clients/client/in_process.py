"""The referee and the advisor without a server: the same calls, answered by the same operations."""

from collections.abc import Callable, Generator
from importlib import import_module
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from google.protobuf.message import Message

from niwashi.clients.client.advisor import AdvisorCalls
from niwashi.clients.client.calls import Call, Stream
from niwashi.clients.client.referee import RefereeCalls
from niwashi.server.common.resources import IN_PROCESS, Cutoff, Resources
from niwashi.server.referee import operations as referee

_Result = TypeVar("_Result")
_Report = Callable[[Message], None]

_RULINGS: dict[str, Callable[[Any, Resources], Message]] = {
    "ListGamesRequest": referee.list_games,
    "DescribePositionRequest": referee.describe_position,
    "ApplyMoveRequest": referee.apply_move,
    "AdjudicateRequest": referee.adjudicate,
    "AdjudicateManyRequest": referee.adjudicate_next,
    "ScoreTableRequest": referee.score_table,
}
# By name, so that a command that only needs the rules never imports the AI.
_SEARCHES = {
    "GetBestMoveRequest": ("niwashi.server.advisor.operations", "get_best_move"),
    "AnalyzeRequest": ("niwashi.server.advisor.operations", "analyze"),
    "PlayTurnRequest": ("niwashi.server.advisor.operations", "play_turn"),
    "ReviewGameRequest": ("niwashi.server.advisor.review", "review_game"),
}


class InProcessClient(RefereeCalls, AdvisorCalls):
    """It has no limits on a search, and no deadlines."""

    def __init__(self, resources: Resources = IN_PROCESS) -> None:
        self._resources = resources

    def _call(self, call: Call[_Result], /) -> _Result:
        if ruling := _RULINGS.get(call.request.DESCRIPTOR.name):
            return call.result(ruling(call.request, self._resources))
        search = _search_for(call.request)
        (reply,) = _replies_of(lambda _, cutoff: search(call.request, self._resources, cutoff))
        return call.result(reply)

    def _stream(self, stream: Stream[_Result], /) -> Generator[_Result, None, None]:
        if ruling := _RULINGS.get(stream.request.DESCRIPTOR.name):
            while isinstance(requests := stream.opening(), list) and requests:
                yield from (stream.receive(ruling(request, self._resources)) for request in requests)
        else:
            search = _search_for(stream.request)
            for reply in _replies_of(lambda report, cutoff: search(stream.request, report, self._resources, cutoff)):
                yield stream.receive(reply)


def _search_for(request: Message) -> Callable[..., Message]:
    module, name = _SEARCHES[request.DESCRIPTOR.name]
    search: Callable[..., Message] = getattr(import_module(module), name)
    return search


def _replies_of(search: Callable[[_Report, Cutoff], Message]) -> Generator[Message, None, None]:
    """A search's reports, and last its answer. It runs on a thread of its own, so that Ctrl-C stops it at once."""
    from niwashi.ai import StopFlag

    stop = StopFlag()
    replies: SimpleQueue[Message | Exception | None] = SimpleQueue()

    def run() -> None:
        try:
            replies.put(search(replies.put, Cutoff(stop)))
        except Exception as error:
            replies.put(error)
        finally:
            replies.put(None)

    thread = Thread(target=run, daemon=True)
    thread.start()
    try:
        while (reply := replies.get()) is not None:
            if isinstance(reply, Exception):
                raise reply
            yield reply
    finally:
        stop.set()
        thread.join()
