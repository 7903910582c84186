"""Which web pages, and which names for this server, a request may come by, and what a browser may do with a reply."""

import ipaddress
import logging
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from niwashi.api.status import REQUEST_ID_HEADER
from niwashi.engine.reading.words import quoted
from niwashi.server.settings import Settings
from niwashi.server.transport.connect import error_response

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_REPLY_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
    "x-accel-buffering": "no",  # Or nginx would hold back a stream's messages.
}

logger = logging.getLogger(__name__)


class BrowserGuard:
    """A server on loopback is within reach of every page that its user visits, by its address or by DNS rebinding."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._hosts = {"localhost", *map(_name_of, (settings.host, *settings.allow_host))} - {""}
        self._origins = set(map(_normal_origin, settings.allow_origin))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_REPLY_HEADERS)
            await send(message)

        app, headers = self._app, Headers(scope=scope)
        if cause := self._refusal(headers):
            logger.info("refused", extra={"fields": {"cause": cause, "request_id": headers[REQUEST_ID_HEADER]}})
            app = error_response(403, "permission_denied", cause)
        await app(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "localhost"), headers.get("origin")
        # Only a name can be rebound.
        if self._hosts.isdisjoint(("*", name := _name_of(host))) and not _is_address(name):
            return f"the host name {quoted(host)} is not allowed; the operator can allow it with --allow-host"
        # Our own page may have come through a proxy that ended TLS, or that replaced the host name.
        if origin is None or headers.get("sec-fetch-site") == "same-origin":
            return None
        own = {_normal_origin(f"{scheme}://{host}") for scheme in _DEFAULT_PORTS}
        if "*" not in self._origins and _normal_origin(origin) not in self._origins | own:
            return f"the origin {quoted(origin)} is not allowed; the operator can allow it with --allow-origin"
        return None


def _name_of(host: str) -> str:
    try:
        parts = urlsplit(f"//{host}")
    except ValueError:
        return ""
    return (parts.hostname or "").removesuffix(".") if parts.netloc == host and "@" not in host else ""


def _normal_origin(origin: str) -> str:
    origin = origin.lower().removesuffix("/")
    return origin.removesuffix(_DEFAULT_PORTS.get(origin.partition(":")[0], ""))


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
