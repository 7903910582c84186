"""The services on grpc.aio, with health checks and reflection."""

from collections.abc import Sequence
from contextlib import aclosing
from typing import Any
from urllib.parse import unquote

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from niwashi.api.errors import ServiceError
from niwashi.api.status import DETAILS_TRAILER, REQUEST_ID_HEADER, to_status
from niwashi.server.transport.gate import Gate
from niwashi.server.transport.listening import Address, Certificate, cannot_listen
from niwashi.server.transport.reading import MAX_REQUEST_BYTES, Payload
from niwashi.server.transport.service import CallContext, Method, Service, deadline_after, request_id_of

Context = grpc.aio.ServicerContext[Any, Any]

_OPTIONS = [
    # By default a second server would silently share the port.
    ("grpc.so_reuseport", 0),
    ("grpc.max_receive_message_length", MAX_REQUEST_BYTES),
    # Pings find the callers that vanished without closing their streams, and callers may ping to find us gone.
    ("grpc.keepalive_time_ms", 60_000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.min_ping_interval_without_data_ms", 5_000),
    # By default a burst of over 1,000 calls is cancelled at random before the gate can give it a retry hint.
    ("grpc.server.max_pending_requests", 10_000),
    ("grpc.server.max_pending_requests_hard_limit", 20_000),
]
_STATUS_CODES = {code.value[0]: code for code in grpc.StatusCode}


class GrpcServer:
    def __init__(self, services: Sequence[Service], gate: Gate) -> None:
        self.arrivals = 0
        """The calls so far."""
        self._gate = gate
        self._server = grpc.aio.server(options=_OPTIONS)
        self._health = health.aio.HealthServicer()
        self._services = {service.descriptor.full_name: service for service in services}
        for name, service in self._services.items():
            service.health.listeners.append(self._publish_health)
            handlers = {method.name: self._handler(method) for method in service.methods()}
            self._server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(name, handlers)])
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        names = [*self._services, health.SERVICE_NAME, reflection.SERVICE_NAME]
        reflection.enable_server_reflection(names, self._server)

    async def start(self, address: Address, certificate: Certificate | None) -> Address:
        """Returns the address with the port that was bound."""
        try:
            if certificate:
                port = self._server.add_secure_port(str(address), _credentials(certificate))
            else:
                port = self._server.add_insecure_port(str(address))
        except RuntimeError:
            raise cannot_listen(address, "gRPC could not open the port") from None
        await self._health.set(health.OVERALL_HEALTH, health_pb2.HealthCheckResponse.SERVING)
        await self._publish_health()
        await self._server.start()
        return Address(address.host, port)

    async def fail_health_checks(self) -> None:
        await self._health.enter_graceful_shutdown()

    async def stop(self, grace: float) -> None:
        """Take no new calls, and cancel those that are still open after `grace` seconds."""
        await self._server.stop(grace)

    async def _publish_health(self) -> None:
        status = health_pb2.HealthCheckResponse
        for name, service in self._services.items():
            await self._health.set(name, status.SERVING if service.health.is_serving else status.NOT_SERVING)

    def _handler(self, method: Method) -> "grpc.RpcMethodHandler[Any, Any]":
        async def handle(_: object, context: Context) -> bytes | None:
            async def receive() -> Payload | None:
                return Payload(data) if isinstance(data := await context.read(), bytes) else None

            self.arrivals += 1
            call = _call(context)
            # A trailer, since a channel's retry policy no longer applies to a call that has received headers.
            context.set_trailing_metadata(((REQUEST_ID_HEADER, call.request_id),))
            try:
                if not method.streams_responses:
                    return (await self._gate.answer(method, receive, call)).SerializeToString()
                # Not a generator: gRPC doesn't close one when its call is cancelled, and the search would go on.
                async with aclosing(self._gate.stream(method, receive, call)) as responses:
                    async for response in responses:
                        await context.write(response.SerializeToString())
            except ServiceError as error:
                _fail(context, call, error)
            return None if method.streams_responses else b""

        # Every request is taken as a stream, or gRPC would receive it before the gate has seen its key.
        if method.streams_responses:
            return grpc.stream_stream_rpc_method_handler(handle)
        return grpc.stream_unary_rpc_method_handler(handle)


def _credentials(certificate: Certificate) -> grpc.ServerCredentials:
    in_use = None

    def if_renewed() -> grpc.ServerCertificateConfiguration | None:
        """gRPC asks before each handshake."""
        nonlocal in_use
        if (pair := certificate.key_and_chain) == in_use:
            return None
        in_use = pair
        return grpc.ssl_server_certificate_configuration([pair])

    first = grpc.ssl_server_certificate_configuration([certificate.key_and_chain])
    return grpc.dynamic_ssl_server_credentials(first, if_renewed)  # type: ignore[arg-type]


def _call(context: Context) -> CallContext:
    headers = {name: value for name, value in context.invocation_metadata() or () if isinstance(value, str)}
    address = unquote(context.peer()).partition(":")[2].rpartition(":")[0].strip("[]")
    return CallContext("grpc", address, headers, deadline_after(context.time_remaining()), request_id_of(headers))


def _fail(context: Context, call: CallContext, error: ServiceError) -> None:
    trailers: list[tuple[str, str | bytes]] = [
        (REQUEST_ID_HEADER, call.request_id),
        (DETAILS_TRAILER, to_status(error).SerializeToString()),
    ]
    if error.retry_after is not None:
        # A channel with a retry policy obeys this without any code of the caller's.
        trailers.append(("grpc-retry-pushback-ms", str(round(error.retry_after * 1000))))
    context.set_trailing_metadata(tuple(trailers))
    context.set_code(_STATUS_CODES[error.code])
    context.set_details(str(error))
