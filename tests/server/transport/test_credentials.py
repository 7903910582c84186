"""SIGHUP, on a real server."""

import os
import signal
import ssl
from contextlib import closing
from http.client import HTTPSConnection
from queue import SimpleQueue

import grpc
import pytest
import trustme

from niwashi.v1.referee_pb2 import AdjudicateManyRequest, ListGamesRequest
from niwashi.v1.referee_pb2_grpc import RefereeServiceStub
from tests.server.running import PATIENCE, eventually, refusal, running_server
from tests.server.samples import OPENING
from tests.server.transport.test_keys import APP, OWN, SLOW, bearing


def hang_up(server, events=1):
    """Returns what the server logged of the reload."""

    def entries():
        return [entry for entry in server.logs() if "reload" in entry["event"]]

    before = len(entries())
    server.process.send_signal(signal.SIGHUP)
    eventually(lambda: len(entries()) == before + events)
    return entries()[before:]


def statuses(server, *secrets):
    return [server.post("RefereeService/ListGames", {}, dict(bearing(secret))).status for secret in secrets]


def has_failed(server):
    return b"\nniwashi_reload_failed 1" in server.http("GET", "/metrics", headers=dict(bearing(OWN))).body


@pytest.fixture
def key_file(tmp_path):
    (file := tmp_path / "keys.txt").write_text(f"app {APP}\n")
    return file


def test_new_keys_open_the_server_and_a_withdrawn_one_loses_even_its_open_stream(key_file):
    games = SimpleQueue()
    with running_server("--api-keys", key_file, NIWASHI_API_KEY=OWN) as server:
        verdicts = server.referee.AdjudicateMany(iter(games.get, None), PATIENCE, bearing(APP))
        games.put(AdjudicateManyRequest(record=OPENING))
        assert next(verdicts).verdict.status

        key_file.write_text(f"other {SLOW}\n")
        assert [(entry["event"], entry["what"]) for entry in hang_up(server)] == [("reloaded", "keys")]

        assert statuses(server, APP, SLOW, OWN) == [401, 200, 200]
        games.put(AdjudicateManyRequest(record=OPENING))
        games.put(None)
        assert refusal(lambda: verdicts).reason == "API_KEY_INVALID"


def test_a_faulty_key_file_keeps_the_old_keys_and_says_why(key_file):
    faults = [
        (lambda: key_file.write_text(f"other {SLOW}\n{APP}\n"), "line 2"),
        (lambda: key_file.write_text(f"other {SLOW}\ntwin {SLOW}\n"), "same secret"),
        (lambda: key_file.write_text(""), "no key"),
        (key_file.unlink, "no such file"),
        (lambda: os.mkfifo(key_file), "pipe"),
    ]
    with running_server("--api-keys", key_file, NIWASHI_API_KEY=OWN) as server:
        for spoil, cause in faults:
            spoil()
            (entry,) = hang_up(server)
            assert (entry["event"], entry["level"], cause in entry["cause"]) == ("reload failed", "error", True)
            assert (statuses(server, APP, SLOW), has_failed(server)) == ([200, 401], True)

        key_file.unlink()
        key_file.write_text(f"other {SLOW}\n")
        hang_up(server)
        assert (statuses(server, APP, SLOW), has_failed(server)) == ([401, 200], False)
        assert "0123456789" not in server.log_file.read_text()


def test_a_server_with_nothing_to_reload_serves_on(server):
    assert hang_up(server)[0]["event"] == "nothing to reload"
    assert server.referee.ListGames(ListGamesRequest()).games


def issue(chain, key, key_type=trustme.KeyType.ECDSA):
    """Returns the PEM of the new authority that signed it."""
    authority = trustme.CA()
    issued = authority.issue_cert("127.0.0.1", key_type=key_type)
    issued.cert_chain_pems[0].write_to_path(chain)
    issued.private_key_pem.write_to_path(key)
    return authority.cert_pem.bytes()


def secure_channel(server, authority):
    return grpc.secure_channel(server.address, grpc.ssl_channel_credentials(authority))


def answers(channel):
    return RefereeServiceStub(channel).ListGames.future(ListGamesRequest(), PATIENCE, bearing(APP)).code().name == "OK"


def ports_that_show(server, authority):
    with secure_channel(server, authority) as channel:
        ports = ["grpc"] * answers(channel)
    trusting = ssl.create_default_context(cadata=authority.decode())
    with closing(HTTPSConnection(server.url.removeprefix("https://"), context=trusting)) as connection:
        try:
            connection.request("GET", "/healthz")
        except ssl.SSLCertVerificationError:
            return ports
        return ports + ["http"] * (connection.getresponse().status == 200)


def test_both_ports_take_a_renewed_certificate_and_keep_theirs_over_a_faulty_one(tmp_path, key_file):
    chain, key = tmp_path / "chain.pem", tmp_path / "key.pem"
    first = issue(chain, key)
    flags = ["--tls-cert", chain, "--tls-key", key, "--api-keys", key_file]
    with running_server(*flags) as server, secure_channel(server, first) as open_channel:
        assert answers(open_channel)

        issue(chain, tmp_path / "another key")
        assert [entry["event"] for entry in hang_up(server, 2)] == ["reloaded", "reload failed"]
        assert ports_that_show(server, first) == ["grpc", "http"]

        second = issue(chain, key, trustme.KeyType.RSA)
        key_file.write_text("faulty")
        assert [entry["event"] for entry in hang_up(server, 2)] == ["reload failed", "reloaded"]
        assert (ports_that_show(server, first), ports_that_show(server, second)) == ([], ["grpc", "http"])
        assert answers(open_channel)
