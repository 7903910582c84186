"""The asyncio client."""

import asyncio
from collections.abc import AsyncGenerator
from typing import Self, TypeVar

import grpc

from niwashi.clients.client.calls import Call, Stream
from niwashi.clients.client.remote import Remote

_Result = TypeVar("_Result")


class AsyncClient(Remote):
    """`Client` for asyncio: await a call, and read a stream with `async for`. Make it inside the loop that uses it."""

    _library = grpc.aio

    async def close(self) -> None:
        await self._channel.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _call(self, call: Call[_Result], /) -> _Result:
        attempts = self._attempts_at_call(call)
        while True:
            with attempts:
                return call.result(await attempts.send())
            await asyncio.sleep(attempts.pause)

    async def _stream(self, stream: Stream[_Result], /) -> AsyncGenerator[_Result, None]:
        attempts = self._attempts_at_stream(stream)
        while not attempts.has_ended:
            await asyncio.sleep(attempts.pause)
            with attempts.opened() as replies:
                async for reply in replies:
                    yield attempts.receive(reply)
