"""The blocking client."""

import time
from collections.abc import Generator
from typing import Self, TypeVar

import grpc

from niwashi.clients.client.calls import Call, Stream
from niwashi.clients.client.remote import CHANNEL_OPTIONS, Remote
from niwashi.clients.client.retries import Attempts

_Result = TypeVar("_Result")


class Client(Remote[grpc.Channel]):
    """A connection to a Niwashi server, with a method for each call of the API. Threads may share it."""

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open_channel(self, credentials: grpc.ChannelCredentials | None) -> grpc.Channel:
        if credentials is None:
            return grpc.insecure_channel(self._target, CHANNEL_OPTIONS)
        return grpc.secure_channel(self._target, credentials, CHANNEL_OPTIONS)

    def _call(self, call: Call[_Result], /) -> _Result:
        attempts = self._attempts_at_call(call.timeout)
        while True:
            try:
                return call.result(self._send(type(call.request), call.request, attempts))
            except grpc.RpcError as failure:
                error = self._error_of(failure)
            time.sleep(attempts.pause_after(error, call.is_repeatable))

    def _stream(self, stream: Stream[_Result], /) -> Generator[_Result, None, None]:
        attempts = Attempts(stream.timeout, self._retry_for)
        while True:
            replies = self._send(type(stream.request), stream.opening(), attempts)
            try:
                for reply in replies:
                    attempts.start_afresh()
                    yield stream.receive(reply)
                if not stream.goes_on():
                    return
                continue
            except grpc.RpcError as failure:
                error = self._error_of(failure)
            finally:
                replies.cancel()
            time.sleep(attempts.pause_after(error, stream.is_repeatable))
