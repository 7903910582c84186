"""The services over Connect: JSON or binary messages on plain HTTP."""

import math
from collections.abc import AsyncIterable, AsyncIterator, Sequence
from contextlib import aclosing
from typing import Any

from connectrpc.code import Code as ConnectCode
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.message import Message

from niwashi.server.errors import Code, ServiceError
from niwashi.server.hosting.codecs import MAX_REQUEST_BYTES, Payload, to_json
from niwashi.server.hosting.connect_details import readable
from niwashi.server.hosting.gate import Gate
from niwashi.server.hosting.service import Call, Method, deadline_after
from niwashi.server.status import details_of

Context = RequestContext[Any, Any]


class ConnectApplication(ConnectASGIApplication[None]):
    def __init__(self, methods: Sequence[Method], gate: Gate) -> None:
        endpoints: Any = {path_of(method): _endpoint(method, gate) for method in methods}
        super().__init__(
            service=None,
            endpoints=lambda _: endpoints,
            read_max_bytes=MAX_REQUEST_BYTES,
            # Compressing would cost the event loop its time, and can reveal a secret by a reply's length.
            compressions=(),
            codecs=[_Codec("json"), _Codec("proto")],
        )

    @property
    def path(self) -> str:
        return ""


def path_of(method: Method) -> str:
    return f"/{method.service}/{method.name}"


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
        code = Code.CANCELLED if error.code is ConnectCode.CANCELED else Code[error.code.name]
        raise ServiceError(code, "UNREADABLE_REQUEST", error.message) from None


def _call(context: Context) -> Call:
    address = (context.client_address or "").rpartition(":")[0].strip("[]")
    timeout = None if context.timeout_ms is None else context.timeout_ms / 1000
    return Call("http", address, context.request_headers, deadline_after(timeout))


def _connect_error(error: ServiceError, context: Context) -> ConnectError:
    if error.retry_after is not None:
        context.response_headers["retry-after"] = str(math.ceil(error.retry_after))
    code = ConnectCode.CANCELED if error.code is Code.CANCELLED else ConnectCode[error.code.name]
    return ConnectError(code, str(error), [readable(detail) for detail in details_of(error)])
