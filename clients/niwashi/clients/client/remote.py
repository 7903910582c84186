"""What the blocking client and the asyncio one share: their settings, and gRPC's view of a call."""

from abc import ABC, abstractmethod
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, Generic, TypeVar

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from google.rpc.status_pb2 import Status

from niwashi.clients.client.addresses import is_host_and_port
from niwashi.clients.client.advisor import AdvisorCalls
from niwashi.clients.client.matches import MatchCalls
from niwashi.clients.client.referee import RefereeCalls
from niwashi.clients.client.retries import Attempts
from niwashi.engine import NiwashiError
from niwashi.server.errors import Code, ServiceError
from niwashi.server.settings import DEFAULT_PORT
from niwashi.server.status import from_status
from niwashi.v1 import advisor_pb2, matches_pb2, referee_pb2

_Channel = TypeVar("_Channel", grpc.Channel, grpc.aio.Channel)

_MAX_CERTIFICATE_BYTES = 4 * 2**20
_STATUS_KEY = "grpc-status-details-bin"
# When a write to a stream fails, grpc.aio reports this in place of the real status. Another attempt finds that out.
_FAILED_WRITE = "Internal error from Core"
_CAUSES = {
    Code.UNAVAILABLE: "can't reach a server at {}",
    Code.DEADLINE_EXCEEDED: "the server at {} didn't answer in time",
    Code.UNIMPLEMENTED: "the server at {} doesn't offer this call",
}
CHANNEL_OPTIONS = (
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    # Despite its name, this is how long a connection may take to open.
    ("grpc.min_reconnect_backoff_ms", 10_000),
    # Pings notice a connection that died without a word.
    ("grpc.keepalive_time_ms", 60_000),
    ("grpc.max_receive_message_length", 64 * 2**20),
)


class Remote(RefereeCalls, AdvisorCalls, MatchCalls, ABC, Generic[_Channel]):
    def __init__(
        self,
        address: str = f"localhost:{DEFAULT_PORT}",
        *,
        api_key: str | None = None,
        tls: bool = False,
        tls_ca: str | PathLike[str] | None = None,
        timeout: float | None = 120.0,
        retry_for: float = 10.0,
    ) -> None:
        """Nothing is sent before the first call.

        `tls_ca` is a PEM file of the certificates to trust in place of the usual ones, and implies `tls`. `timeout` is
        the deadline of a call that names none; a stream has none by default. A call that is safe to repeat is tried
        again until it has failed for `retry_for` seconds.
        """
        if address.lower().startswith(("http://", "https://")):
            raise NiwashiError(f"a server's address is the HOST:PORT of its gRPC, such as localhost:{DEFAULT_PORT}")
        api_key = api_key and api_key.strip()
        if api_key and not (api_key.isascii() and api_key.isprintable()):
            raise NiwashiError("an API key is made of printable ASCII characters")
        self._address = address
        # The scheme keeps a host that is called "unix" from being read as a socket's path.
        self._target = f"dns:///{address}" if is_host_and_port(address) else address
        self._metadata = (("authorization", f"Bearer {api_key}"),) if api_key else ()
        self._timeout = timeout
        self._retry_for = retry_for
        trusted = None if tls_ca is None else _read_certificates(Path(tls_ca))
        self._channel: _Channel = self._open_channel(
            grpc.ssl_channel_credentials(trusted) if tls or trusted is not None else None
        )
        self._methods: dict[type[Message], Any] = {}

    @abstractmethod
    def _open_channel(self, credentials: grpc.ChannelCredentials | None) -> _Channel: ...

    def _attempts_at_call(self, timeout: float | None) -> Attempts:
        return Attempts(self._timeout if timeout is None else timeout, self._retry_for)

    def _send(self, request_type: type[Message], opening: Message | list[Message], attempts: Attempts) -> Any:
        """Start an attempt. What it returns depends on the kind of call and of channel."""
        if request_type not in self._methods:
            self._methods[request_type] = self._method_for(request_type)
        payload = iter(opening) if isinstance(opening, list) else opening
        return self._methods[request_type](payload, timeout=attempts.time_left(), metadata=self._metadata)

    def _method_for(self, request_type: type[Message]) -> Any:
        method = _methods_by_request()[request_type.DESCRIPTOR.full_name]
        shape = "_".join("stream" if side else "unary" for side in (method.client_streaming, method.server_streaming))
        return getattr(self._channel, shape)(
            f"/{method.containing_service.full_name}/{method.name}",
            request_serializer=request_type.SerializeToString,
            response_deserializer=GetMessageClass(method.output_type).FromString,
        )

    def _error_of(self, failure: Any) -> ServiceError:
        for key, value in failure.trailing_metadata() or ():
            if key == _STATUS_KEY:
                return from_status(Status.FromString(value))
        # Without details the failure is gRPC's own, or a proxy's.
        code = Code.UNAVAILABLE if failure.details() == _FAILED_WRITE else Code[failure.code().name]
        cause = _CAUSES.get(code, "the call to {} failed").format(self._address)
        return ServiceError(code, code.name, f"{cause} ({failure.details()})")


def _read_certificates(path: Path) -> bytes:
    """gRPC would take a wrong file, and then report only that it can't connect."""
    with path.open("rb") as file:
        certificates = file.read(_MAX_CERTIFICATE_BYTES + 1)
    if len(certificates) > _MAX_CERTIFICATE_BYTES or b"-----BEGIN CERTIFICATE-----" not in certificates:
        raise NiwashiError(f"{path} is not a PEM file of certificates, of at most 4 MiB")
    return certificates


@cache
def _methods_by_request() -> dict[str, MethodDescriptor]:
    return {
        method.input_type.full_name: method
        for module in (referee_pb2, advisor_pb2, matches_pb2)
        for service in module.DESCRIPTOR.services_by_name.values()
        for method in service.methods
    }
