"""Everything on the HTTP port: the API, health, metrics and a web page's files."""

import json
import logging
from collections.abc import Awaitable, Callable, Sequence
from http import HTTPStatus
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from niwashi.engine.reading.words import nearest, quoted
from niwashi.server.errors import ServiceError, shutting_down
from niwashi.server.transport.connect import ConnectApplication, path_of
from niwashi.server.transport.gate import Gate
from niwashi.server.transport.keys import Keyring
from niwashi.server.transport.origins import Origins
from niwashi.server.transport.service import Host, Method, Service
from niwashi.server.transport.uploads import Uploads

Event = dict[str, Any]
Send = Callable[[Event], Awaitable[None]]
Headers = dict[str, str]

CONTENT_SECURITY_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_ALWAYS = {
    "content-security-policy": CONTENT_SECURITY_POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
    "vary": "origin",
    "x-accel-buffering": "no",  # Or nginx would hold back a stream's messages.
}
_PREFLIGHT = {
    "access-control-allow-methods": "POST",
    "access-control-allow-headers": (
        "authorization, content-type, content-encoding, connect-content-encoding, connect-accept-encoding, "
        "connect-protocol-version, connect-timeout-ms, x-user-agent"
    ),
    "access-control-max-age": "7200",
}
_TEXT = "text/plain; charset=utf-8"
_PAGE_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}

logger = logging.getLogger(__name__)


class Reply(NamedTuple):
    status: HTTPStatus
    headers: Headers
    body: bytes = b""


class Site:
    """An ASGI application."""

    def __init__(
        self, services: Sequence[Service], gate: Gate, host: Host, keyring: Keyring, pages: Path | None
    ) -> None:
        self._host = host
        self._gate = gate
        self._services = {service.descriptor.full_name: service for service in services}
        self._keyring = keyring
        self._origins = Origins([host.settings.host, *host.settings.allow_host], host.settings.allow_origin)
        self._methods = {path_of(method): method for service in services for method in service.methods()}
        self._connect: Any = ConnectApplication(list(self._methods.values()), gate, Uploads(host.metrics))
        self._files = _read_files(pages) if pages else {}

    async def __call__(self, scope: Event, receive: Callable[[], Awaitable[Event]], send: Send) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        refusal = self._refuse_stranger(headers)
        send = _adding(_ALWAYS if refusal else _ALWAYS | _cross_origin(headers), send)
        reply = refusal or self._reply(scope["method"], scope["path"], scope["query_string"], headers)
        if reply is None:
            await self._connect(scope, receive, send)
            return
        fields = _encoded(reply.headers | {"content-length": str(len(reply.body))})
        await send({"type": "http.response.start", "status": reply.status.value, "headers": fields})
        await send({"type": "http.response.body", "body": reply.body})

    def _refuse_stranger(self, headers: Headers) -> Reply | None:
        host, origin = headers.get("host"), headers.get("origin")
        # A proxy may have replaced the host name, but then the browser still tells that the page is our own.
        if headers.get("sec-fetch-site") == "same-origin":
            origin = None
        if host is not None and not self._origins.allows_host(host):
            message = f"the host name {quoted(host)} is not allowed; the operator can allow it with --allow-host"
        elif origin is not None and not self._origins.allows_origin(origin, host or ""):
            message = f"the origin {quoted(origin)} is not allowed; the operator can allow it with --allow-origin"
        else:
            return None
        logger.info("refused", extra={"fields": {"cause": message}})
        return _error(HTTPStatus.FORBIDDEN, "permission_denied", message)

    def _reply(self, verb: str, path: str, query: bytes, headers: Headers) -> Reply | None:
        """None for a call of the API."""
        if verb == "OPTIONS":
            return Reply(HTTPStatus.OK, _PREFLIGHT)
        if path in self._methods:
            method = self._methods[path]
            if method.streams_responses and self._host.draining.is_set():
                # A stream's own errors come with the status 200, on which no proxy tries another server.
                return _error(HTTPStatus.SERVICE_UNAVAILABLE, "unavailable", shutting_down().message)
            return _refuse_misuse(method, verb, headers.get("content-type", ""))
        if verb not in ("GET", "HEAD"):
            return _error(HTTPStatus.NOT_FOUND, "unimplemented", self._unknown_method(path))
        if path == "/healthz":
            return self._health(dict(parse_qsl(query.decode("latin-1"))).get("service"))
        if path == "/metrics":
            return self._metrics(headers)
        return self._files.get(path) or _error(HTTPStatus.NOT_FOUND, "not_found", "there is no such page")

    def _unknown_method(self, path: str) -> str:
        paths = {method.name: known for known, method in self._methods.items()}
        guess = nearest(path.rpartition("/")[2], paths)
        return "there is no such method" + (f"; did you mean {paths[guess]}?" if guess else "")

    def _health(self, name: str | None) -> Reply:
        if name and name not in self._services:
            return _error(HTTPStatus.NOT_FOUND, "not_found", "there is no such service")
        if self._gate.is_leaving or (name and not self._services[name].health.is_serving):
            return Reply(HTTPStatus.SERVICE_UNAVAILABLE, {"content-type": _TEXT}, b"NOT_SERVING\n")
        return Reply(HTTPStatus.OK, {"content-type": _TEXT}, b"SERVING\n")

    def _metrics(self, headers: Headers) -> Reply:
        try:
            self._keyring.identify(headers.get("authorization"))
        except ServiceError as error:
            return _error(HTTPStatus.UNAUTHORIZED, "unauthenticated", error.message)
        return Reply(HTTPStatus.OK, {"content-type": CONTENT_TYPE_LATEST}, generate_latest(self._host.metrics))


def _refuse_misuse(method: Method, verb: str, content_type: str) -> Reply | None:
    """connectrpc refuses these too, but with an empty body that leaves a curl user guessing."""
    if verb != "POST":
        return _error(HTTPStatus.METHOD_NOT_ALLOWED, "unimplemented", "a call is a POST", allow="POST")
    prefix = "application/connect+" if method.streams_requests or method.streams_responses else "application/"
    if content_type.partition(";")[0].strip().lower() not in (f"{prefix}json", f"{prefix}proto"):
        message = f"{method.name} takes the content-type {prefix}json or {prefix}proto"
        return _error(HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "invalid_argument", message)
    return None


def _error(status: HTTPStatus, code: str, message: str, **headers: str) -> Reply:
    body = json.dumps({"code": code, "message": message}).encode()
    return Reply(status, {"content-type": "application/json", **headers}, body)


def _cross_origin(headers: Headers) -> Headers:
    if "origin" not in headers:
        return {}
    return {"access-control-allow-origin": headers["origin"], "access-control-expose-headers": "retry-after"}


def _adding(headers: Headers, send: Send) -> Send:
    async def send_with_headers(event: Event) -> None:
        if event["type"] == "http.response.start":
            event["headers"] = [*event["headers"], *_encoded(headers)]
        await send(event)

    return send_with_headers


def _encoded(headers: Headers) -> list[tuple[bytes, bytes]]:
    return [(name.encode(), value.encode("latin-1")) for name, value in headers.items()]


def _read_files(folder: Path) -> dict[str, Reply]:
    """The files are read once, so no request's path ever reaches the file system."""
    files = {}
    for file in folder.rglob("*"):
        path = file.relative_to(folder).as_posix()
        if file.suffix in _PAGE_TYPES and file.is_file():
            files[f"/{path}"] = Reply(HTTPStatus.OK, {"content-type": _PAGE_TYPES[file.suffix]}, file.read_bytes())
    if "/index.html" in files:
        files["/"] = files["/index.html"]
    return files
