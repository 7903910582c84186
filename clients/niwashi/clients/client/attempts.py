"""When to try a call again, and how long it may still take. A client only has to wait, in its own way."""

import math
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import grpc

from niwashi.api.errors import Code, ServiceError
from niwashi.clients.client.calls import StreamingCall, UnaryCall
from niwashi.clients.client.channel import Channel

_Item = TypeVar("_Item")

_NEVER_SENT = "failed to connect to all addresses"
_FIRST_PAUSE = 0.05
_LONGEST_PAUSE = 2.0
# gRPC fails a call at once if its deadline is centuries away.
_LONGEST_TIMEOUT = 365 * 86400


class Attempts:
    """The attempts at one call. They share its deadline, and stop once they have failed for `retry_for` seconds.

    Each is made in a `with` block of this. The block raises a failure that is final, and otherwise sets `pause`.
    """

    def __init__(
        self, channel: Channel, call: UnaryCall[Any] | StreamingCall[Any], timeout: float | None, retry_for: float
    ):
        self._channel = channel
        self._call = call
        self._deadline = math.inf if timeout is None or timeout > _LONGEST_TIMEOUT else time.monotonic() + timeout
        self._retry_for = retry_for
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.pause = 0.0
        """The seconds to wait before the next attempt."""
        self._backoff = _FIRST_PAUSE
        self._give_up_at: float | None = None

    def send(self) -> Any:
        """What gRPC returns depends on the kind of call and of channel."""
        timeout = None if self._deadline == math.inf else max(self._deadline - time.monotonic(), 0.0)
        return self._channel.send(type(self._call.request), self._call.opening(), timeout)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, failure: BaseException | None, traceback: object) -> bool:
        if not isinstance(failure, grpc.RpcError):
            return False
        error, now = self._channel.error_of(failure), time.monotonic()
        if self._give_up_at is None:
            self._give_up_at = min(now + self._retry_for, self._deadline)
        pause = self._pause_for(error)
        if pause is None or now + pause >= self._give_up_at:
            raise error from None
        self.pause, self._backoff = pause, min(self._backoff * 2, _LONGEST_PAUSE)
        return True

    def _pause_for(self, error: ServiceError) -> float | None:
        # The jitter keeps clients that failed together from coming back together.
        backoff = self._backoff * random.SystemRandom().uniform(0.5, 1)
        if error.code is Code.RESOURCE_EXHAUSTED and error.retry_after is not None:
            # The server turned the call away before doing anything, so even one that isn't repeatable is safe.
            return max(error.retry_after, 0) + backoff
        if isinstance(self._call, UnaryCall) and (error.reason == "SHUTTING_DOWN" or _NEVER_SENT in error.message):
            return backoff
        return backoff if self._call.is_repeatable and error.code is Code.UNAVAILABLE else None


class StreamAttempts(Attempts, Generic[_Item]):
    _call: StreamingCall[_Item]
    has_ended = False

    @contextmanager
    def opened(self) -> Iterator[Any]:
        """One attempt's replies. Leaving the block cancels it."""
        replies = self.send()
        try:
            with self:
                yield replies
                self.has_ended = not self._call.goes_on()
        finally:
            replies.cancel()

    def receive(self, reply: Any) -> _Item:
        """After a reply, the next failure is a new one."""
        self._start_afresh()
        return self._call.receive(reply)
