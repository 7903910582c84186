"""The blocking client."""

import time
from collections.abc import Generator
from typing import Self, TypeVar

import grpc

from niwashi.clients.client.calls import Call, Stream
from niwashi.clients.client.remote import Remote

_Result = TypeVar("_Result")


class Client(Remote):
    """A connection to a Niwashi server, with a method for each call of the API. Threads may share it."""

    _library = grpc

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, call: Call[_Result], /) -> _Result:
        attempts = self._attempts_at_call(call)
        while True:
            with attempts:
                return call.result(attempts.send())
            time.sleep(attempts.pause)

    def _stream(self, stream: Stream[_Result], /) -> Generator[_Result, None, None]:
        attempts = self._attempts_at_stream(stream)
        while not attempts.has_ended:
            time.sleep(attempts.pause)
            with attempts.opened() as replies:
                yield from map(attempts.receive, replies)
