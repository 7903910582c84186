"""A method over Connect: JSON or binary messages on plain HTTP."""

import math
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, closing, contextmanager
from functools import partial
from typing import Any

from connectrpc.code import Code as ConnectCode
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.protobuf.message import Message
from starlette.responses import JSONResponse, Response

from niwashi.api.errors import Code, ServiceError, shutting_down
from niwashi.api.status import REQUEST_ID_HEADER, details_of
from niwashi.server.transport.connect_formats import Codec, Gzip, readable
from niwashi.server.transport.gate import Gate
from niwashi.server.transport.reading import MAX_REQUEST_BYTES, Payload
from niwashi.server.transport.service import CallContext, Method, deadline_after
from niwashi.server.transport.uploads import Upload, UploadSpace

Context = RequestContext[Any, Any]

# Compressing a reply would cost the event loop its time, and can reveal a secret by the reply's length.
_IGNORED_HEADERS = (b"accept-encoding", b"connect-accept-encoding")
# By whether the requests stream, and whether the responses do.
_STREAM_TYPES = ((StreamType.UNARY, StreamType.SERVER_STREAM), (StreamType.CLIENT_STREAM, StreamType.BIDI_STREAM))


def error_response(status: int, code: str, message: str, **headers: str) -> Response:
    return JSONResponse({"code": code, "message": message}, status, headers)


class ConnectMethod(ConnectASGIApplication[None]):
    """It is its own interceptor, whose `on_start` runs before any of a request's body is read."""

    path = ""

    def __init__(self, method: Method, gate: Gate, space: UploadSpace) -> None:
        self._method, self._gate, self._space = method, gate, space
        stream_type = _STREAM_TYPES[method.streams_requests][method.streams_responses]
        info = MethodInfo(
            name=method.name,
            service_name=method.service,
            input=method.request,
            output=method.response,
            idempotency_level=IdempotencyLevel.UNKNOWN,
            stream_type=stream_type,
        )
        handler = self._stream if method.streams_responses else self._answer
        super().__init__(
            service=None,
            endpoints=lambda _: {method.path: getattr(Endpoint, stream_type.name.lower())(info, handler)},
            read_max_bytes=MAX_REQUEST_BYTES,
            interceptors=[self],
            compressions=[Gzip()],
            codecs=[Codec("json"), Codec("proto")],
        )

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # connectrpc takes every header to be UTF-8.
        headers = {name: value.decode(errors="replace").encode() for name, value in scope["headers"]}
        scope["headers"] = [header for header in headers.items() if header[0] not in _IGNORED_HEADERS]
        if refusal := self._refusal(scope["method"], headers.get(b"content-type", b"").decode()):
            await refusal(scope, receive, send)
            return

        async def receive_message() -> Any:
            with _as_connect_errors():
                return await upload.receive()

        is_stream, has_length = self._method.streams_requests, b"content-length" in headers
        with closing(Upload(self._space, receive, is_stream=is_stream, has_length=has_length)) as upload:
            await super().__call__(scope, receive_message, send)

    def _refusal(self, verb: str, content_type: str) -> Response | None:
        """connectrpc's own would have no body, or in a stream the status 200, on which no proxy tries elsewhere."""
        method = self._method
        prefix = "application/connect+" if method.streams_requests or method.streams_responses else "application/"
        if verb != "POST":
            return error_response(405, "unimplemented", "a call is a POST", allow="POST")
        if content_type.partition(";")[0].strip().lower() not in (f"{prefix}json", f"{prefix}proto"):
            message = f"{method.name} takes the content-type {prefix}json or {prefix}proto"
            return error_response(415, "invalid_argument", message)
        if method.streams_responses and self._gate.draining.is_set():
            return error_response(503, "unavailable", shutting_down().message)
        return None

    async def on_start(self, ctx: Context) -> None:
        with _as_connect_errors(ctx):
            self._gate.check_key(self._method, _call(ctx))

    async def on_end(self, token: None, ctx: Context, error: Exception | None) -> None:
        pass

    async def _answer(self, request: Any, context: Context) -> Message:
        with _as_connect_errors(context):
            return await self._gate.answer(self._method, partial(_next_payload, request), _call(context))

    async def _stream(self, request: Any, context: Context) -> AsyncIterator[Message]:
        with _as_connect_errors(context):
            responses = self._gate.stream(self._method, partial(_next_payload, request), _call(context))
            async with aclosing(responses):
                async for response in responses:
                    yield response


async def _next_payload(request: Payload | AsyncIterator[Payload]) -> Payload | None:
    try:
        return request if isinstance(request, Payload) else await anext(request, None)
    except ConnectError as error:
        # A broken stream is the caller's fault, and must not look to the gate like a failure of the server.
        if isinstance(error.__cause__, ServiceError):
            raise error.__cause__ from None
        code = Code.CANCELLED if error.code is ConnectCode.CANCELED else Code[error.code.name]
        raise ServiceError(code, "UNREADABLE_REQUEST", error.message) from None


def _call(context: Context) -> CallContext:
    address = (context.client_address or "").rpartition(":")[0].strip("[]")
    timeout = None if context.timeout_ms is None else context.timeout_ms / 1000
    headers = context.request_headers
    return CallContext("http", address, headers, deadline_after(timeout), headers[REQUEST_ID_HEADER])


@contextmanager
def _as_connect_errors(context: Context | None = None) -> Iterator[None]:
    try:
        yield
    except ServiceError as error:
        if context and error.retry_after is not None:
            context.response_headers["retry-after"] = str(math.ceil(error.retry_after))
        code = ConnectCode.CANCELED if error.code is Code.CANCELLED else ConnectCode[error.code.name]
        raise ConnectError(code, str(error), map(readable, details_of(error))) from error
