"""The way to one server: all that a client knows of gRPC."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import grpc
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass
from google.rpc.status_pb2 import Status

from niwashi.api.addresses import is_host_and_port, is_loopback
from niwashi.api.errors import Code, ServiceError, shutting_down
from niwashi.api.status import DETAILS_TRAILER, REQUEST_ID_HEADER, from_status
from niwashi.engine import NiwashiError
from niwashi.v1 import advisor_pb2, matches_pb2, referee_pb2

_OPTIONS = (
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 1000),
    # Despite its name, this is how long a connection may take to open.
    ("grpc.min_reconnect_backoff_ms", 10_000),
    # By default pings let up while a client only listens.
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.max_receive_message_length", 64 * 2**20),
)
# The server hangs up on a client that pings more often.
_SHORTEST_PING, _LONGEST_PING = 5, 86400
_MAX_CERTIFICATE_BYTES = 4 * 2**20
# When a write to a stream fails, grpc.aio reports this in place of the real status. Another attempt finds that out.
_FAILED_WRITE = "Internal error from Core"
# A proxy resets a stream this way when the server behind it dies, and gRPC calls that INTERNAL.
_RESET_BY_PROXY = "RST_STREAM with error code 2"
_CAUSES = {
    Code.UNAVAILABLE: "can't reach a server at {}",
    Code.DEADLINE_EXCEEDED: "the server at {} didn't answer in time",
    Code.UNIMPLEMENTED: "the server at {} doesn't offer this call",
}


class Channel:
    """`library` is `grpc`, or `grpc.aio`, with which what `send` and `close` return is to be awaited."""

    def __init__(
        self, library: ModuleType, address: str, api_key: str | None, tls: bool, tls_ca: Path | None, ping: float | None
    ) -> None:
        self._address = address
        self._is_closed = False
        self._metadata = _authorization(api_key)
        self._methods: dict[type[Message], Any] = {}
        # The scheme keeps a host that is called "unix" from being read as a socket's path.
        target = f"dns:///{address}" if is_host_and_port(address) else address
        # gRPC would send even a call to this machine to the proxy that `http_proxy` names.
        options = (*_OPTIONS, *_ping_options(ping), ("grpc.enable_http_proxy", int(not is_loopback(address))))
        if tls or tls_ca:
            credentials = grpc.ssl_channel_credentials(_read_certificates(tls_ca) if tls_ca else None)
            self._channel = library.secure_channel(target, credentials, options)
        else:
            self._channel = library.insecure_channel(target, options)

    def send(self, kind: type[Message], opening: Message | list[Message], timeout: float | None) -> Any:
        """Start the call whose request is of this kind. A list is sent as a stream."""
        if kind not in self._methods:
            self._methods[kind] = self._method_for(kind)
        payload = iter(opening) if isinstance(opening, list) else opening
        return self._methods[kind](payload, timeout=timeout, metadata=self._metadata)

    def error_of(self, failure: Any) -> ServiceError:
        error = self._cause_of(failure)
        trailers = failure.trailing_metadata() or ()
        error.request_id = next((value for key, value in trailers if key == REQUEST_ID_HEADER), None)
        return error

    def _cause_of(self, failure: Any) -> ServiceError:
        code = Code[failure.code().name]
        for key, value in failure.trailing_metadata() or ():
            # Somebody else's server, such as a bot's, may put anything there.
            with suppress(DecodeError, KeyError):
                if key == DETAILS_TRAILER and (status := Status.FromString(value)).code == code:
                    return from_status(status)
        # Without details the failure is gRPC's own, or a proxy's.
        if code is Code.CANCELLED and not self._is_closed:
            # A server that is stopping cancels the calls that it has not yet begun.
            return shutting_down()
        if failure.details() == _FAILED_WRITE or _RESET_BY_PROXY in (failure.details() or ""):
            code = Code.UNAVAILABLE
        cause = _CAUSES.get(code, "the call to {} failed").format(self._address)
        return ServiceError(code, code.name, f"{cause} ({failure.details()})")

    def close(self) -> Any:
        self._is_closed = True
        return self._channel.close()

    def _method_for(self, kind: type[Message]) -> Any:
        method = _methods_by_request()[kind.DESCRIPTOR.full_name]
        shape = "_".join("stream" if side else "unary" for side in (method.client_streaming, method.server_streaming))
        return getattr(self._channel, shape)(
            f"/{method.containing_service.full_name}/{method.name}",
            request_serializer=kind.SerializeToString,
            response_deserializer=GetMessageClass(method.output_type).FromString,
        )


def _ping_options(interval: float | None) -> list[tuple[str, int]]:
    """Pings notice a server that froze, or a connection that died, without a word. Each has as long to come back."""
    if interval is None:
        return []
    if not _SHORTEST_PING <= interval <= _LONGEST_PING:
        raise NiwashiError(f"ping_interval is from {_SHORTEST_PING} to {_LONGEST_PING} seconds, or None")
    names = ("grpc.keepalive_time_ms", "grpc.keepalive_timeout_ms", "grpc.http2.ping_timeout_ms")
    return [(name, round(interval * 1000)) for name in names]


def _authorization(api_key: str | None) -> tuple[tuple[str, str], ...]:
    key = (api_key or "").strip()
    if not (key.isascii() and key.isprintable()):
        raise NiwashiError("an API key is made of printable ASCII characters")
    return (("authorization", f"Bearer {key}"),) if key else ()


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
