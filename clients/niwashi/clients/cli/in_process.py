"""The referee and the advisor without a server: the same calls, answered by the same operations."""

from collections.abc import Callable, Generator
from pkgutil import resolve_name
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from google.protobuf.message import Message

from niwashi.clients.client.advisor import AdvisorCalls
from niwashi.clients.client.calls import StreamingCall, UnaryCall
from niwashi.clients.client.referee import RefereeCalls
from niwashi.server.common.resources import IN_PROCESS, Cutoff, Resources
from niwashi.server.referee import operations as referee

_Result = TypeVar("_Result")

# By name, so that a command that only needs the rules never imports the AI.
_SEARCHES = {
    "GetBestMove": "niwashi.server.advisor.operations:BestMove",
    "Analyze": "niwashi.server.advisor.operations:Analysis",
    "PlayTurn": "niwashi.server.advisor.operations:RestOfTurn",
    "ReviewGame": "niwashi.server.advisor.review:GameReview",
}


class InProcessClient(RefereeCalls, AdvisorCalls):
    """It has no limits on a search, and no deadlines."""

    def __init__(self, resources: Resources = IN_PROCESS) -> None:
        self._resources = resources

    def _call(self, call: UnaryCall[_Result], /) -> _Result:
        if operation := referee.OPERATIONS.get(_method_of(call.request)):
            return call.result(operation(call.request, self._resources))
        (reply,) = _replies_of(lambda cutoff, _: self._search_for(call.request).run(cutoff))
        return call.result(reply)

    def _stream(self, stream: StreamingCall[_Result], /) -> Generator[_Result, None, None]:
        operation: Any = referee.OPERATIONS.get(_method_of(stream.request))
        if not operation:
            yield from _replies_of(self._search_for(stream.request).run)
        while isinstance(requests := stream.opening(), list) and requests:
            yield from (stream.receive(operation(request, self._resources)) for request in requests)

    def _search_for(self, request: Message) -> Any:
        return resolve_name(_SEARCHES[_method_of(request)])(request, self._resources)


def _method_of(request: Message) -> str:
    return request.DESCRIPTOR.name.removesuffix("Request")


def _replies_of(search: Callable[[Cutoff, Callable[[Message], None]], Message]) -> Generator[Any, None, None]:
    """A search's reports, and last its answer. It runs on a thread of its own, so that Ctrl-C stops it at once."""
    from niwashi.ai import StopFlag

    stop = StopFlag()
    replies: SimpleQueue[Message | Exception | None] = SimpleQueue()

    def run() -> None:
        try:
            replies.put(search(Cutoff(stop), replies.put))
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
