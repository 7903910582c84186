"""The services over Connect: JSON or binary messages on plain HTTP."""

import math
import zlib
from collections.abc import AsyncIterable, AsyncIterator, Sequence
from contextlib import aclosing
from typing import Any

from connectrpc.code import Code as ConnectCode
from connectrpc.compression.gzip import GzipCompression
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.message import Message

from niwashi.server.errors import Code, ServiceError
from niwashi.server.status import details_of
from niwashi.server.transport.codecs import MAX_REQUEST_BYTES, Payload, to_json
from niwashi.server.transport.connect_details import readable
from niwashi.server.transport.gate import Gate
from niwashi.server.transport.service import CallContext, Method, deadline_after
from niwashi.server.transport.uploads import Uploads

Context = RequestContext[Any, Any]

# Compressing a reply would cost the event loop its time, and can reveal a secret by the reply's length.
_IGNORED_HEADERS = (b"accept-encoding", b"connect-accept-encoding")


class ConnectApplication(ConnectASGIApplication[None]):
    def __init__(self, methods: Sequence[Method], gate: Gate, uploads: Uploads) -> None:
        self._methods = {path_of(method): method for method in methods}
        self._uploads = uploads
        endpoints: Any = {path: _endpoint(method, gate) for path, method in self._methods.items()}
        super().__init__(
            service=None,
            endpoints=lambda _: endpoints,
            read_max_bytes=MAX_REQUEST_BYTES,
            interceptors=[_KeyCheck(methods, gate)],
            compressions=[_Gzip()],
            codecs=[_Codec("json"), _Codec("proto")],
        )

    @property
    def path(self) -> str:
        return ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # connectrpc takes every header to be UTF-8.
        headers = {name: value.decode(errors="replace").encode() for name, value in scope["headers"]}
        scope["headers"] = [header for header in headers.items() if header[0] not in _IGNORED_HEADERS]
        is_stream, has_length = self._methods[scope["path"]].streams_requests, b"content-length" in headers
        async with self._uploads.receiving(receive, is_stream=is_stream, has_length=has_length) as whole_messages:

            async def receive_message() -> Any:
                try:
                    return await whole_messages()
                except ServiceError as error:
                    raise _connect_error(error) from None

            await super().__call__(scope, receive_message, send)


def path_of(method: Method) -> str:
    return f"/{method.service}/{method.name}"


class _KeyCheck:
    """Runs before any of the request's body is read."""

    def __init__(self, methods: Sequence[Method], gate: Gate) -> None:
        self._methods = {method.name: method for method in methods}
        self._gate = gate

    async def on_start(self, ctx: Context) -> None:
        try:
            self._gate.check_key(self._methods[ctx.method.name], _call(ctx))
        except ServiceError as error:
            raise _connect_error(error, ctx) from None

    async def on_end(self, token: None, ctx: Context, error: Exception | None) -> None:
        pass


class _Gzip(GzipCompression):
    """One member only: connectrpc's own takes minutes over a request of many tiny ones."""

    def decompress(self, data: bytes | bytearray | memoryview, read_max_bytes: int | None = None) -> bytes:
        inflater = zlib.decompressobj(16 + zlib.MAX_WBITS)
        message = inflater.decompress(data, MAX_REQUEST_BYTES + 1)
        if len(message) > MAX_REQUEST_BYTES:
            raise ConnectError(ConnectCode.RESOURCE_EXHAUSTED, f"uncompressed, this is over {MAX_REQUEST_BYTES} bytes")
        if data and (inflater.unused_data or not inflater.eof):
            raise ConnectError(ConnectCode.INVALID_ARGUMENT, "expected exactly one whole gzip member")
        return message


class _Codec:
    def __init__(self, name: str) -> None:
        self._name = name

    def name(self) -> str:
        return self._name

    def encode(self, message: Message) -> bytes:
        return to_json(message) if self._name == "json" else message.SerializeToString()

    def decode(self, data: bytes | bytearray, message_class: type[Any]) -> Payload:
        return Payload(bytes(data), is_json=self._name == "json")


def _endpoint(method: Method, gate: Gate) -> Endpoint[Any, Any]:
    async def answer(request: Any, context: Context) -> Message:
        try:
            return await gate.answer(method, _payloads(request), _call(context))
        except ServiceError as error:
            raise _connect_error(error, context) from None

    async def stream(request: Any, context: Context) -> AsyncIterator[Message]:
        try:
            async with aclosing(gate.stream(method, _payloads(request), _call(context))) as responses:
                async for response in responses:
                    yield response
        except ServiceError as error:
            raise _connect_error(error, context) from None

    kinds: dict[tuple[bool, bool], tuple[StreamType, Any]] = {
        (False, False): (StreamType.UNARY, Endpoint.unary),
        (False, True): (StreamType.SERVER_STREAM, Endpoint.server_stream),
        (True, False): (StreamType.CLIENT_STREAM, Endpoint.client_stream),
        (True, True): (StreamType.BIDI_STREAM, Endpoint.bidi_stream),
    }
    stream_type, make_endpoint = kinds[method.streams_requests, method.streams_responses]
    info = MethodInfo(
        name=method.name,
        service_name=method.service,
        input=method.request,
        output=method.response,
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=stream_type,
    )
    endpoint: Endpoint[Any, Any] = make_endpoint(info, stream if method.streams_responses else answer)
    return endpoint


def _payloads(request: Payload | AsyncIterable[Payload]) -> Payload | AsyncIterable[Payload]:
    return request if isinstance(request, Payload) else _framed(request)


async def _framed(requests: AsyncIterable[Payload]) -> AsyncIterator[Payload]:
    """A broken stream is the caller's fault, and must not look to the gate like a failure of the server."""
    try:
        async for request in requests:
            yield request
    except ConnectError as error:
        if isinstance(error.__context__, ServiceError):
            raise error.__context__ from None
        code = Code.CANCELLED if error.code is ConnectCode.CANCELED else Code[error.code.name]
        raise ServiceError(code, "UNREADABLE_REQUEST", error.message) from None


def _call(context: Context) -> CallContext:
    address = (context.client_address or "").rpartition(":")[0].strip("[]")
    timeout = None if context.timeout_ms is None else context.timeout_ms / 1000
    return CallContext("http", address, context.request_headers, deadline_after(timeout))


def _connect_error(error: ServiceError, context: Context | None = None) -> ConnectError:
    if context and error.retry_after is not None:
        context.response_headers["retry-after"] = str(math.ceil(error.retry_after))
    code = ConnectCode.CANCELED if error.code is Code.CANCELLED else ConnectCode[error.code.name]
    return ConnectError(code, str(error), [readable(detail) for detail in details_of(error)])
