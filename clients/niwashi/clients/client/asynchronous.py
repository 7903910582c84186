"""The asyncio client."""

import asyncio
from collections.abc import AsyncGenerator
from typing import Self, TypeVar

import grpc

from niwashi.clients.client.calls import Call, Stream
from niwashi.clients.client.remote import CHANNEL_OPTIONS, Remote
from niwashi.clients.client.retries import Attempts

_Result = TypeVar("_Result")


class AsyncClient(Remote[grpc.aio.Channel]):
    """`Client` for asyncio: await a call, and read a stream with `async for`. Make it inside the loop that uses it."""

    async def close(self) -> None:
        await self._channel.close(None)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def _open_channel(self, credentials: grpc.ChannelCredentials | None) -> grpc.aio.Channel:
        if credentials is None:
            return grpc.aio.insecure_channel(self._target, CHANNEL_OPTIONS)
        return grpc.aio.secure_channel(self._target, credentials, CHANNEL_OPTIONS)

    async def _call(self, call: Call[_Result], /) -> _Result:
        attempts = self._attempts_at_call(call.timeout)
        while True:
            try:
                return call.result(await self._send(type(call.request), call.request, attempts))
            except grpc.RpcError as failure:
                error = self._error_of(failure)
            await asyncio.sleep(attempts.pause_after(error, call.is_repeatable))

    async def _stream(self, stream: Stream[_Result], /) -> AsyncGenerator[_Result, None]:
        attempts = Attempts(stream.timeout, self._retry_for)
        while True:
            replies = self._send(type(stream.request), stream.opening(), attempts)
            try:
                async for reply in replies:
                    attempts.start_afresh()
                    yield stream.receive(reply)
                if not stream.goes_on():
                    return
                continue
            except grpc.RpcError as failure:
                error = self._error_of(failure)
            finally:
                replies.cancel()
            await asyncio.sleep(attempts.pause_after(error, stream.is_repeatable))
