"""Everything on the HTTP port: the API, health, metrics and a web page's files."""

import mimetypes
from collections.abc import Sequence
from pathlib import Path

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from niwashi.api.errors import Code, ServiceError
from niwashi.api.status import REQUEST_ID_HEADER
from niwashi.engine.reading.words import nearest
from niwashi.server.transport.browsers import BrowserGuard
from niwashi.server.transport.connect import ConnectMethod, error_response
from niwashi.server.transport.gate import Gate
from niwashi.server.transport.service import Host, Service, request_id_of
from niwashi.server.transport.uploads import UploadSpace

_CALL_HEADERS = (
    *("authorization", "content-type", "content-encoding", "x-user-agent", REQUEST_ID_HEADER),
    *("connect-protocol-version", "connect-timeout-ms", "connect-content-encoding", "connect-accept-encoding"),
)
# BrowserGuard has refused the origins that are not allowed.
_CORS = Middleware(
    CORSMiddleware,
    allow_origin_regex=".*",
    allow_methods=["POST"],
    allow_headers=_CALL_HEADERS,
    expose_headers=["retry-after", REQUEST_ID_HEADER],
    max_age=7200,
)
_PAGE_SUFFIXES = (".html", ".css", ".js", ".svg", ".png")

# A browser runs no module of another type, and a system's own table may give one.
mimetypes.add_type("text/javascript", ".js")


class _Pages(StaticFiles):
    def get_path(self, scope: Scope) -> str:
        path = super().get_path(scope)
        return path if path.endswith(_PAGE_SUFFIXES) else "index.html" if path == "." else ""


class _RequestIds:
    """Sees to it that every request has an id in its headers, and every reply the same one."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = MutableHeaders(scope=scope)
        headers[REQUEST_ID_HEADER] = request_id = request_id_of(headers)

        async def send_with_id(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)[REQUEST_ID_HEADER] = request_id
            await send(message)

        await self._app(scope, receive, send_with_id)


def new_site(services: Sequence[Service], gate: Gate, host: Host, pages: Path | None) -> Starlette:
    methods = {method.name: method for service in services for method in service.methods()}
    healths = {service.descriptor.full_name: service.health for service in services}

    async def health(request: Request) -> Response:
        if (name := request.query_params.get("service")) and name not in healths:
            return error_response(404, "not_found", "there is no such service")
        if gate.is_leaving or (name and not healths[name].is_serving):
            return PlainTextResponse("NOT_SERVING\n", 503)
        return PlainTextResponse("SERVING\n")

    async def metrics(request: Request) -> Response:
        try:
            gate.keyring.identify(request.headers.get("authorization"), "/metrics")
        except ServiceError as error:
            status = 403 if error.code is Code.PERMISSION_DENIED else 401
            return error_response(status, error.code.name.lower(), error.message)
        return Response(generate_latest(host.metrics), media_type=CONTENT_TYPE_LATEST)

    async def not_found(request: Request, _: Exception) -> Response:
        if request.method in ("GET", "HEAD"):
            return error_response(404, "not_found", "there is no such page")
        guess = nearest(request.scope["path"].rpartition("/")[2], methods)
        hint = f"; did you mean {methods[guess].path}?" if guess else ""
        return error_response(404, "unimplemented", f"there is no such method{hint}")

    space = UploadSpace(host.metrics)
    calls = [Route(method.path, ConnectMethod(method, gate, space)) for method in methods.values()]
    site = Starlette(
        routes=[*calls, Route("/healthz", health), Route("/metrics", metrics)],
        middleware=[Middleware(_RequestIds), Middleware(BrowserGuard, host.settings), _CORS],
        exception_handlers={404: not_found, 405: not_found},
    )
    site.router.redirect_slashes = False
    if pages:
        site.mount("/", _Pages(directory=pages, follow_symlink=True))
    return site
