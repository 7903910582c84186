"""A bot that is a server with the best-move call."""

from niwashi.ai.players.player import Cause, ForfeitError, Player
from niwashi.api.addresses import is_host_and_port
from niwashi.api.errors import Code, ServiceError
from niwashi.api.messages import read_move
from niwashi.bench import Terms
from niwashi.bench.bots.starting import StartBackoff
from niwashi.clients.client.remote import Client
from niwashi.engine import Move, NiwashiError, Position
from niwashi.engine.position import timeline_of
from niwashi.engine.reading.words import quoted
from niwashi.engine.records.writer import GrowingRecord
from niwashi.v1 import common_pb2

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
        self._address = address.removeprefix("//").removesuffix("/")
        if not (address.startswith("//") and is_host_and_port(self._address)):
            raise NiwashiError(f"a served bot is named grpc://HOST:PORT, not {quoted('grpc:' + address)}")
        self._terms = terms
        self._client: Client | None = None
        self._backoff = StartBackoff()
        self._record = GrowingRecord()

    def start_game(self) -> None:
        if self._client:
            return
        with self._backoff.attempt():
            # A stock gRPC server hangs up on pings, which would cost a slow bot its game.
            self._client = Client(self._address, retry_for=0, ping_interval=None)
            try:
                # Any call opens the connection, and a refusal shows a server as well as an answer does.
                self._client.list_games(timeout=_CONNECT_SECONDS)
            except ServiceError as error:
                if error.code in (Code.UNAVAILABLE, Code.DEADLINE_EXCEEDED):
                    self.close()
                    raise ForfeitError("unreachable", f"no server answers at {self._address}") from error

    def choose(self, view: Position, time: float, seed: int) -> Move:
        assert self._client
        position = common_pb2.Position(record=self._record.write(timeline_of(view)))
        try:
            timeout = time + self._terms.grace
            advice = self._client.get_best_move(position, time=time, decks=self._terms.decks, timeout=timeout)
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
