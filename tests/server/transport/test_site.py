"""Host names, origins and pages. Every request goes to loopback; the names are only in its headers."""

import asyncio
from contextlib import nullcontext
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from niwashi.server.transport.service import Service
from niwashi.v1 import referee_pb2
from tests.server.running import in_event_loop, server_in_loop

LIST = "RefereeService/ListGames"


@pytest.mark.parametrize(
    "host", ["localhost:8080", "LOCALHOST", "127.0.0.1", "[::1]:80", "games.example", "other.example:1"]
)
def test_addresses_and_allowed_names_are_answered(small_server, host):
    assert small_server.post(LIST, {}, {"host": host}).status == 200


@pytest.mark.parametrize(
    "host",
    ["evil.example", "games.example.evil.example", "127.0.0.1.evil.example", "x@localhost", "localhost/x", "[", ""],
)
def test_other_host_names_are_refused_on_every_path(small_server, host):
    reply = small_server.post(LIST, {}, {"host": host})

    assert (reply.status, "--allow-host" in reply.json["message"]) == (403, True)
    assert small_server.http("GET", "/metrics", headers={"host": host}).status == 403


def test_the_servers_own_pages_and_allowed_origins_may_call(small_server):
    for origin in (small_server.url, "https://app.example"):
        reply = small_server.post(LIST, {}, {"origin": origin})
        assert (reply.status, reply.headers["access-control-allow-origin"]) == (200, origin)


@pytest.mark.parametrize(
    "origin", ["https://evil.example", "http://app.example", "https://app.example:8443", "http://127.0.0.1:1", "null"]
)
@pytest.mark.parametrize("verb", ["POST", "OPTIONS"])
def test_other_origins_are_refused_before_the_call_is_made(small_server, verb, origin):
    reply = small_server.http(
        verb, f"/niwashi.v1.{LIST}", b"{}", {"origin": origin, "content-type": "application/json"}
    )

    assert (reply.status, "--allow-origin" in reply.json["message"]) == (403, True)
    assert "access-control-allow-origin" not in reply.headers


def test_the_servers_own_page_may_call_through_a_proxy_that_replaces_the_host_name(server):
    def status(site):
        return server.post(LIST, {}, {"origin": "https://games.example", "sec-fetch-site": site}).status

    assert [status(site) for site in ("same-origin", "same-site", "cross-site")] == [200, 403, 403]


def test_a_preflight_allows_the_headers_of_connect_and_the_key(small_server):
    asking = {"origin": "https://app.example", "access-control-request-method": "POST"}
    reply = small_server.http("OPTIONS", f"/niwashi.v1.{LIST}", headers=asking)

    allowed = set(reply.headers["access-control-allow-headers"].lower().split(", "))
    assert reply.status == 200
    assert {
        "authorization",
        "content-type",
        "connect-protocol-version",
        "connect-timeout-ms",
        "x-request-id",
    } <= allowed


def test_a_header_that_is_not_utf_8_does_no_harm(server):
    assert server.post(LIST, {}, {"user-agent": "caf\xe9"}).status == 200


@in_event_loop
async def test_each_service_has_a_health_of_its_own():
    service = Service(referee_pb2.DESCRIPTOR.services_by_name["RefereeService"], {})
    async with server_in_loop(lambda host: nullcontext(service)) as listening:

        async def statuses():
            queries = ["", "?service=niwashi.v1.RefereeService", "?service=other"]
            return [(await asyncio.to_thread(fetch, f"{listening.http}/healthz{query}"))[0] for query in queries]

        assert await statuses() == [200, 200, 404]
        await service.health.set(False)
        assert await statuses() == [200, 503, 404]


def fetch(url):
    try:
        with build_opener(ProxyHandler({})).open(url) as reply:
            return reply.status, reply.headers, reply.read()
    except HTTPError as error:
        return error.code, error.headers, b""


@in_event_loop
async def test_a_folder_is_served_under_a_strict_policy_and_nothing_beside_it(tmp_path):
    pages = tmp_path / "pages"
    (pages / "scripts").mkdir(parents=True)
    for name in (
        "pages/index.html",
        "pages/scripts/app.js",
        "pages/.hidden",
        "pages/__init__.py",
        "beside.txt",
        "beside.js",
    ):
        (tmp_path / name).write_text(name)

    async with server_in_loop(pages=pages) as listening:
        paths = ["/", "/scripts/app.js", "/../beside.txt", "/%2e%2e/beside.txt", "/.hidden", "/__init__.py", "/scripts"]
        paths += ["/%00.js", "/../beside.js", f"/{tmp_path}/beside.js", f"/{'x' * 5000}.js"]
        index, script, *others = [await asyncio.to_thread(fetch, listening.http + path) for path in paths]

    assert index[2] == b"pages/index.html"
    assert "default-src 'none'" in index[1]["content-security-policy"]
    assert "unsafe" not in index[1]["content-security-policy"]
    assert (script[1].get_content_type(), script[1]["x-content-type-options"]) == ("text/javascript", "nosniff")
    assert [status for status, _, _ in others] == [404] * 9
