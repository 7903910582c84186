import pytest
from grpc_health.v1 import health_pb2, health_pb2_grpc

from niwashi.api.errors import Code
from niwashi.engine import NiwashiError
from niwashi.server.transport.keys import Key, Keyring, TokenBucket, read_keys
from niwashi.v1.advisor_pb2 import AnalyzeRequest
from niwashi.v1.matches_pb2 import CreateMatchRequest
from niwashi.v1.matches_pb2_grpc import MatchServiceStub
from niwashi.v1.referee_pb2 import AdjudicateManyRequest, ListGamesRequest
from tests.server.running import eventually, refusal, running_server
from tests.server.samples import OPENING, asking

APP, SLOW, STREAMER, OWN = (f"{name}-0123456789abcdef" for name in ("app", "slow", "streamer", "own"))
KEY_FILE = f"# Who may call.\napp {APP}\n\nslow\t{SLOW}  0.001  # one call\nstreamer {STREAMER} 20/s\n"
WATCHER, JUDGE = "watcher-0123456789abcdef", "judge-0123456789abcdef"
REFEREE, MATCHES = "niwashi.v1.RefereeService", "niwashi.v1.MatchService"


def bearing(secret):
    return [("authorization", f"Bearer {secret}")]


@pytest.fixture(scope="module")
def keyed(tmp_path_factory):
    file = tmp_path_factory.mktemp("keys") / "keys.txt"
    file.write_text(f"{KEY_FILE}watcher {WATCHER} metrics\njudge {JUDGE} 1000 referee,advisor\n")
    with running_server("--api-keys", file, NIWASHI_API_KEY=OWN) as server:
        yield server


@pytest.mark.parametrize("secret", [APP, OWN])
def test_a_key_from_the_file_or_the_environment_opens_both_ports(keyed, secret):
    assert keyed.referee.ListGames(ListGamesRequest(), metadata=bearing(secret)).games
    assert keyed.post("RefereeService/ListGames", {}, dict(bearing(secret))).status == 200
    assert keyed.http("GET", "/metrics", headers=dict(bearing(secret))).status == 200


@pytest.mark.parametrize(
    ("metadata", "reason"),
    [([], "API_KEY_MISSING"), (bearing(APP[:-1]), "API_KEY_INVALID"), ([("authorization", APP)], "API_KEY_INVALID")],
)
def test_without_a_right_key_nothing_is_answered(keyed, metadata, reason):
    calls = [
        (keyed.referee.ListGames, ListGamesRequest()),
        (keyed.advisor.Analyze, asking(AnalyzeRequest)),
        (keyed.referee.AdjudicateMany, iter([AdjudicateManyRequest(record=OPENING)])),
    ]
    for call, request in calls:
        error = refusal(call, request, metadata=metadata)
        assert (error.code, error.reason) == (Code.UNAUTHENTICATED, reason)
    assert keyed.post("RefereeService/ListGames", b"not even JSON", dict(metadata)).status == 401
    assert keyed.http("GET", "/metrics", headers=dict(metadata)).status == 401


def test_a_key_opens_only_the_services_that_it_is_limited_to(keyed):
    def statuses(secret):
        key = dict(bearing(secret))
        calls = ["RefereeService/ListGames", "AdvisorService/GetServerInfo", "MatchService/ListMatches"]
        return [
            *(keyed.post(call, {}, key).status for call in calls),
            keyed.http("GET", "/metrics", headers=key).status,
        ]

    assert (statuses(WATCHER), statuses(JUDGE), statuses(APP)) == (
        [403, 403, 403, 200],
        [200, 200, 403, 403],
        [200] * 4,
    )
    error = refusal(MatchServiceStub(keyed.channel).CreateMatch, CreateMatchRequest(), metadata=bearing(WATCHER))
    assert (error.code, error.reason) == (Code.PERMISSION_DENIED, "API_KEY_NOT_ALLOWED")


def test_with_a_seats_token_a_key_for_other_services_counts_as_no_key():
    keyring = Keyring([Key("app", APP, 1, frozenset({"advisor"}))], guest_rate=1)

    assert keyring.identify(f"Bearer {APP}", MATCHES, required=False) is None


@pytest.mark.parametrize("rest", ["referee,matches", "5 Referee, Matches  # two", "5/s, matches referee"])
def test_a_keys_services_are_read_as_people_list_them(rest):
    assert read_keys(f"app {APP} {rest}", default_rate=5) == [Key("app", APP, 5, frozenset({"referee", "matches"}))]


def test_reading_the_keys_again_gives_no_key_its_calls_back():
    keyring = Keyring([Key("app", APP, 0.001)], guest_rate=1)
    keyring.bucket("app", "").spend()

    keyring.replace([Key("app", OWN, 0.001)])
    assert keyring.bucket("app", "").spend() > 0
    keyring.replace([Key("app", OWN, 5)])
    assert keyring.bucket("app", "").rate == 5


def test_health_checks_need_no_key(keyed):
    reply = health_pb2_grpc.HealthStub(keyed.channel).Check(health_pb2.HealthCheckRequest())

    assert (reply.status, keyed.http("GET", "/healthz").status) == (reply.SERVING, 200)


def test_a_keys_rate_spans_both_ports_and_spares_other_keys(keyed):
    keyed.referee.ListGames(ListGamesRequest(), metadata=bearing(SLOW))

    error = refusal(keyed.referee.ListGames, ListGamesRequest(), metadata=bearing(SLOW))

    assert (error.code, error.reason) == (Code.RESOURCE_EXHAUSTED, "RATE_LIMITED")
    assert 900 < error.retry_after <= 1000
    assert keyed.post("RefereeService/ListGames", {}, dict(bearing(SLOW))).status == 429
    assert keyed.referee.ListGames(ListGamesRequest(), metadata=bearing(APP)).games


def test_a_stream_is_slowed_to_its_keys_rate_and_not_failed(keyed):
    games = [AdjudicateManyRequest(record=OPENING)] * 25

    assert len(list(keyed.referee.AdjudicateMany(iter(games), metadata=bearing(STREAMER)))) == 25
    entry = eventually(lambda: next((entry for entry in keyed.logs() if entry.get("key") == "streamer"), None))
    assert entry["ms"] >= 240


def test_logs_name_a_key_and_never_show_one(keyed):
    refusal(keyed.referee.ListGames, ListGamesRequest(), metadata=bearing(APP + "x"))
    keyed.post("RefereeService/ScoreTable", {}, dict(bearing(APP)))

    eventually(lambda: any((entry.get("method"), entry.get("key")) == ("ScoreTable", "app") for entry in keyed.logs()))
    assert "0123456789" not in keyed.log_file.read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_key_file_is_read_however_it_was_saved(encoding):
    keys = read_keys(KEY_FILE.replace("\n", "\r\n").encode(encoding), default_rate=5)

    assert keys == [Key("app", APP, 5), Key("slow", SLOW, 0.001), Key("streamer", STREAMER, 20)]


@pytest.mark.parametrize(
    "line",
    [
        APP,
        "app short",
        f"app {APP} fast",
        f"app {APP} 0",
        f"app {APP} nan",
        f"a/b {APP}",
        f"app {OWN} 5 {APP}",
        f"app {APP} metric",
    ],
)
def test_a_bad_key_is_refused_by_its_line_without_being_shown(line):
    with pytest.raises(NiwashiError, match=r"^line 2: ") as failure:
        read_keys(f"# keys\n{line}\n", default_rate=5)

    assert APP not in str(failure.value)


def test_an_empty_key_file_does_not_open_the_server():
    with pytest.raises(NiwashiError, match="no key"):
        read_keys("# none yet\n", default_rate=5)


def test_a_key_being_replaced_has_two_secrets_but_a_secret_has_one_name():
    keyring = Keyring([Key("app", APP, 1), Key("app", OWN, 1)], guest_rate=1)

    assert keyring.identify(f"Bearer {APP}", REFEREE) == keyring.identify(f"bearer  {OWN}", REFEREE) == "app"
    with pytest.raises(NiwashiError, match="same secret"):
        Keyring([Key("app", APP, 1), Key("other", APP, 1)], guest_rate=1)


def test_calls_that_need_no_key_are_limited_by_address():
    keyring = Keyring([Key("app", APP, 1)], guest_rate=0.001)
    guest = keyring.identify(None, MATCHES, required=False)

    waits = [keyring.bucket(guest, peer).spend() for peer in ("127.0.0.1", "127.0.0.1", "127.0.0.2")]

    assert [wait > 0 for wait in waits] == [False, True, False]


def test_an_allowance_refills_at_its_rate_up_to_one_seconds_calls(monkeypatch):
    now = 0.0
    monkeypatch.setattr("time.monotonic", lambda: now)
    bucket = TokenBucket(2)

    assert [bucket.spend() for _ in range(3)] == [0, 0, 0.5]
    now = 0.5
    assert [bucket.spend() for _ in range(2)] == [0, 0.5]
    now = 100
    assert [bucket.spend() for _ in range(3)] == [0, 0, 0.5]
