"""The blocking client and the asyncio one. They share their calls and settings, and differ in how they wait."""

import asyncio
import time
from collections.abc import AsyncGenerator, Generator
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any, Self, TypeVar

import grpc

from niwashi.api.addresses import DEFAULT_PORT
from niwashi.clients.client.advisor import AdvisorCalls
from niwashi.clients.client.attempts import Attempts, StreamAttempts
from niwashi.clients.client.calls import StreamingCall, UnaryCall
from niwashi.clients.client.channel import Channel
from niwashi.clients.client.matches import MatchCalls
from niwashi.clients.client.referee import RefereeCalls
from niwashi.engine import NiwashiError

_Result = TypeVar("_Result")


class Remote(RefereeCalls, AdvisorCalls, MatchCalls):
    _library: ModuleType

    def __init__(
        self,
        address: str = f"localhost:{DEFAULT_PORT}",
        *,
        api_key: str | None = None,
        tls: bool = False,
        tls_ca: str | PathLike[str] | None = None,
        timeout: float | None = 120.0,
        retry_for: float = 10.0,
        ping_interval: float | None = 10.0,
    ) -> None:
        """Nothing is sent before the first call.

        `tls_ca` is a PEM file of the certificates to trust in place of the usual ones, and implies `tls`. `timeout` is
        the deadline of a call that names none; a stream has none by default. A call that is safe to repeat is tried
        again until it has failed for `retry_for` seconds. While a call is open the server is pinged every
        `ping_interval` seconds, and is given up on if it takes as long to answer.
        """
        if address.lower().startswith(("http://", "https://")):
            raise NiwashiError(f"a server's address is the HOST:PORT of its gRPC, such as localhost:{DEFAULT_PORT}")
        certificates = None if tls_ca is None else Path(tls_ca)
        self._channel = Channel(self._library, address, api_key, tls, certificates, ping_interval)
        self._timeout = timeout
        self._retry_for = retry_for

    def _attempts_at_call(self, call: UnaryCall[Any]) -> Attempts:
        return Attempts(self._channel, call, self._timeout if call.timeout is None else call.timeout, self._retry_for)


class Client(Remote):
    """A connection to a Niwashi server, with a method for each call of the API. Threads may share it."""

    _library = grpc

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, call: UnaryCall[_Result], /) -> _Result:
        attempts = self._attempts_at_call(call)
        while True:
            with attempts:
                return call.result(attempts.send())
            time.sleep(attempts.pause)

    def _stream(self, stream: StreamingCall[_Result], /) -> Generator[_Result, None, None]:
        attempts = StreamAttempts[_Result](self._channel, stream, stream.timeout, self._retry_for)
        while not attempts.has_ended:
            time.sleep(attempts.pause)
            with attempts.opened() as replies:
                yield from map(attempts.receive, replies)


class AsyncClient(Remote):
    """`Client` for asyncio: await a call, and read a stream with `async for`. Make it inside the loop that uses it."""

    _library = grpc.aio

    async def close(self) -> None:
        await self._channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _call(self, call: UnaryCall[_Result], /) -> _Result:
        attempts = self._attempts_at_call(call)
        while True:
            with attempts:
                return call.result(await attempts.send())
            await asyncio.sleep(attempts.pause)

    async def _stream(self, stream: StreamingCall[_Result], /) -> AsyncGenerator[_Result, None]:
        attempts = StreamAttempts[_Result](self._channel, stream, stream.timeout, self._retry_for)
        while not attempts.has_ended:
            await asyncio.sleep(attempts.pause)
            with attempts.opened() as replies:
                async for reply in replies:
                    yield attempts.receive(reply)
