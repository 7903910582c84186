"""The server, the position and the connections that every part uses."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import grpc

from niwashi.engine import Position
from niwashi.v1.advisor_pb2_grpc import AdvisorServiceStub
from niwashi.v1.referee_pb2_grpc import RefereeServiceStub
from tests.cases import find_case

_MIDDLE_OF_THE_GAME = 80
_MANY_MOVES = 12


def middle_game() -> str:
    """The record of a two-player game of Takenoko, up to a decision with many moves."""
    lines = find_case("games/takenoko-2p-01").text.splitlines(keepends=True)
    prefixes = ("".join(lines[:end]) for end in range(_MIDDLE_OF_THE_GAME, len(lines)))
    return next(prefix for prefix in prefixes if len(Position.from_record(prefix).legal_moves()) >= _MANY_MOVES)


RECORD = middle_game()


class Caller:
    def __init__(self, channel: grpc.aio.Channel) -> None:
        self.referee = RefereeServiceStub(channel)
        self.advisor = AdvisorServiceStub(channel)


@asynccontextmanager
async def connected(address: str) -> AsyncIterator[Caller]:
    """A caller with a connection of its own; by default the channels of a process share one."""
    async with grpc.aio.insecure_channel(address, [("grpc.use_local_subchannel_pool", 1)]) as channel:
        await channel.channel_ready()
        yield Caller(channel)
