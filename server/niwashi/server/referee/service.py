"""RefereeService. Nothing here waits for a search."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

from google.protobuf.message import Message

from niwashi.server.common.resources import Resources
from niwashi.server.referee import operations
from niwashi.server.transport.reading import LARGE_BYTES
from niwashi.server.transport.service import CallContext, Host, Service
from niwashi.v1 import referee_pb2

_SLOW_REQUESTS = (referee_pb2.CheckPositionRequest, referee_pb2.DrawPositionRequest)


@asynccontextmanager
async def mount(host: Host) -> AsyncIterator[Service]:
    def handler(operation: Callable[[Any, Resources], Message]) -> Callable[[Message, CallContext], Awaitable[Message]]:
        return lambda request, call: host.reading.run(_weight(request), lambda: operation(request, host.resources))

    handlers = {name: handler(operation) for name, operation in operations.OPERATIONS.items()}

    async def adjudicate_many(requests: AsyncIterator[Message], call: CallContext) -> AsyncIterator[Message]:
        # The next game is read only once this verdict is written, so a slow reader holds back its own games.
        async for request in requests:
            yield await handlers["AdjudicateMany"](request, call)

    service = referee_pb2.DESCRIPTOR.services_by_name["RefereeService"]
    yield Service(service, {**handlers, "AdjudicateMany": adjudicate_many})


def _weight(request: Message) -> int:
    """Listing chance outcomes, or mends, can take as long as reading a large record, and so can a picture."""
    is_slow = isinstance(request, _SLOW_REQUESTS) or getattr(request, "include_chance_outcomes", False)
    return request.ByteSize() + (LARGE_BYTES if is_slow else 0)
