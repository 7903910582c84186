import asyncio
import inspect
from contextlib import ExitStack, closing

import pytest

from niwashi.clients import AsyncClient, Client
from tests.clients.client.relay import Relay


class Awaited:
    """An AsyncClient whose calls are run to their end, so that one test serves both clients."""

    def __init__(self, runner, address, **settings):
        async def create():
            return AsyncClient(address, **settings)

        self._runner = runner
        self._client = runner.run(create())

    def __getattr__(self, name):
        def call(*arguments, **keywords):
            started = getattr(self._client, name)(*arguments, **keywords)
            return self._items(started) if inspect.isasyncgen(started) else self._runner.run(started)

        return call

    def _items(self, stream):
        async def wait_for(step):
            return await step

        try:
            while (item := self._runner.run(wait_for(anext(stream, None)))) is not None:
                yield item
        finally:
            self._runner.run(wait_for(stream.aclose()))


@pytest.fixture(params=["blocking", "asyncio"])
def connect(request):
    with ExitStack() as stack:

        def connect(address, **settings):
            if request.param == "blocking":
                return stack.enter_context(Client(address, **settings))
            return stack.enter_context(closing(Awaited(stack.enter_context(asyncio.Runner()), address, **settings)))

        yield connect


@pytest.fixture
def client(connect, server):
    return connect(server.address)


@pytest.fixture
def relay(server):
    with closing(Relay(server.address)) as relay:
        yield relay
