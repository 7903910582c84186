"""A bot that is a server with the best-move call."""

import re

from niwashi.ai.players import ForfeitError, Player
from niwashi.ai.players.player import Cause
from niwashi.bench import Terms
from niwashi.clients.bots.starting import Starts
from niwashi.clients.client.blocking import Client
from niwashi.engine import Move, NiwashiError, Position
from niwashi.engine.words import quoted
from niwashi.server.errors import Code, ServiceError
from niwashi.server.requests import read_move

_ADDRESS = re.compile(r"//((?:[\w.-]+|\[[0-9a-fA-F:]+\]):(\d{1,5}))/?", re.ASCII)
_CONNECT_SECONDS = 5
_CAUSES: dict[Code, Cause] = {
    Code.DEADLINE_EXCEEDED: "time",
    Code.UNAVAILABLE: "unreachable",
    Code.UNIMPLEMENTED: "unreachable",
    Code.UNAUTHENTICATED: "unreachable",
    Code.RESOURCE_EXHAUSTED: "unreachable",
}


class ServedBot(Player):
    def __init__(self, address: str, terms: Terms) -> None:
        """`address` is what follows `grpc:`."""
        found = _ADDRESS.fullmatch(address)
        if not found or not 0 < int(found[2]) < 2**16:
            raise NiwashiError(f"a served bot is named grpc://HOST:PORT, not {quoted('grpc:' + address)}")
        self._address = found[1]
        self._terms = terms
        self._client: Client | None = None
        self._starts = Starts()

    def start_game(self) -> None:
        if self._client:
            return
        with self._starts.attempt():
            # The scheme keeps a host called "unix" from being read as a socket's path.
            self._client = Client(f"dns:///{self._address}", retry_for=0)
            try:
                # Any call opens the connection, and a refusal shows a server as well as an answer does.
                self._client.list_games(timeout=_CONNECT_SECONDS)
            except ServiceError as error:
                if error.code in (Code.UNAVAILABLE, Code.DEADLINE_EXCEEDED):
                    self.close()
                    raise ForfeitError("unreachable", f"no server answers at {self._address}") from error

    def choose(self, view: Position, time: float, seed: int) -> Move:
        assert self._client
        try:
            timeout = time + self._terms.grace
            advice = self._client.get_best_move(view, time=time, decks=self._terms.decks, timeout=timeout)
        except ServiceError as error:
            self.close()
            raise ForfeitError(_CAUSES.get(error.code, "crash"), f"{error.code.name}: {error}") from error
        try:
            return read_move(view, advice.move, "advice.move")
        except NiwashiError as error:
            raise ForfeitError("illegal", f"it answered {quoted(advice.move.notation)}: {error}") from error

    def close(self) -> None:
        if self._client:
            self._client.close()
            self._client = None
