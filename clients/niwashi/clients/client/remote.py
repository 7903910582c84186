"""What the blocking client and the asyncio one share: their calls and their settings."""

from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from niwashi.clients.client.advisor import AdvisorCalls
from niwashi.clients.client.attempts import Attempts, StreamAttempts
from niwashi.clients.client.calls import Call, Stream
from niwashi.clients.client.channel import Channel
from niwashi.clients.client.matches import MatchCalls
from niwashi.clients.client.referee import RefereeCalls
from niwashi.engine import NiwashiError
from niwashi.server.settings import DEFAULT_PORT

_Item = TypeVar("_Item")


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

    def _attempts_at_call(self, call: Call[Any]) -> Attempts:
        return Attempts(self._channel, call, self._timeout if call.timeout is None else call.timeout, self._retry_for)

    def _attempts_at_stream(self, stream: Stream[_Item]) -> StreamAttempts[_Item]:
        return StreamAttempts(self._channel, stream, stream.timeout, self._retry_for)
