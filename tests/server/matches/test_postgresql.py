"""What is particular to PostgreSQL: its schema, its outages, and the password."""

import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from niwashi.clients import Code
from niwashi.engine import Dealer, Position
from niwashi.server.matches.storage.database import StorageError, UnusableStorageError
from tests.clients.cli.running import NIWASHI, niwashi
from tests.server.matches.playing import connected, is_hosting, refused, start
from tests.server.matches.stores import PASSWORD, PostgresqlStore
from tests.server.running import PATIENCE, eventually

pytestmark = pytest.mark.ci


@pytest.fixture
def store(postgresql):
    return postgresql.new_store()


def open_once(store):
    with closing(store.open()) as database, database.writing():
        pass


def test_servers_that_start_at_once_make_the_schema_once_beside_other_tables(store):
    store.query("CREATE TABLE public.matches (of_another_app text)")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(open_once, [store] * 8))
    assert store.query("SELECT count(*) FROM clock, schema_version") == [(1,)]


def test_a_newer_schema_stops_the_start(store):
    open_once(store)
    store.query("UPDATE schema_version SET version = 99")
    command = [*NIWASHI, "serve", "--port", "0", *store.flags]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (result.returncode, "version 99 of the schema" in result.stderr) == (2, True)


def test_a_database_that_could_not_hold_every_name_is_refused(postgresql):
    with pytest.raises(UnusableStorageError, match="LATIN1"):
        open_once(postgresql.new_store("ENCODING LATIN1 TEMPLATE template0"))


def test_tables_that_vanish_are_not_made_anew(store):
    with closing(store.open()) as database:
        with database.writing():
            store.query("DROP SCHEMA niwashi CASCADE")
        for cause in ("does not exist", "have vanished"):
            with pytest.raises(StorageError, match=cause), database.reading() as sql:
                sql("SELECT * FROM clock")


def test_a_commit_is_on_disk_and_sees_other_commits_whatever_the_databases_defaults(store):
    for setting in ("synchronous_commit = off", "default_transaction_isolation = serializable"):
        store.query(f"ALTER DATABASE {store.url.rpartition('/')[2]} SET {setting}")
    with closing(store.open()) as database, database.writing() as sql:
        assert sql("SHOW synchronous_commit") + sql("SHOW transaction_isolation") == [("on",), ("read committed",)]


@pytest.mark.parametrize("outage", ["down", "frozen"])
def test_an_outage_fails_only_matches_charges_nobody_and_ends_by_itself(postgresql, store, outage):
    with store.server() as first, store.server() as second, connected(first) as here, connected(second) as there:
        _, tokens = start(here, move_limit=4)
        with getattr(postgresql, outage)():
            until = time.monotonic() + 5
            eventually(lambda: not is_hosting(first))
            assert first.http("GET", "/healthz?service=niwashi.v1.MatchService").status == 503
            assert refused(here.get_match, tokens[1]).code == Code.UNAVAILABLE
            assert here.get_best_move(Position.start("gardens").deal(Dealer(1)), iterations=5).move
            time.sleep(max(until - time.monotonic(), 0))
        eventually(lambda: is_hosting(first) and is_hosting(second))
        with closing(there.watch_match(tokens[2], after_sequence=6, timeout=15)) as updates:
            next(updates)
            assert not here.play_move(tokens[1], 6, "channel").match.is_over
            assert next(update for update in updates if update.events).events[0].move.notation == "channel"
        first.stop()
        assert PASSWORD not in first.log_file.read_text()


def test_a_server_that_freezes_in_a_transaction_holds_its_match_only_for_a_while(store):
    with store.server() as frozen, store.server() as other, connected(frozen) as here, connected(other) as there:
        _, tokens = start(here)
        with ThreadPoolExecutor(1) as pool:
            with store.connect() as blocker, blocker.transaction():
                blocker.execute("SELECT FROM matches FOR UPDATE")
                moving = pool.submit(refused, here.play_move, tokens[1], 6, "plots")
                eventually(lambda: store.query("SELECT 1 FROM pg_locks WHERE NOT granted"))
                frozen.process.send_signal(signal.SIGSTOP)
            try:
                assert there.play_move(tokens[1], 6, "channel").match.sequence == 7
            finally:
                frozen.process.send_signal(signal.SIGCONT)
            assert moving.result().code == Code.UNAVAILABLE


def test_with_a_wrong_password_the_log_gives_the_cause_and_not_the_password(store):
    with PostgresqlStore(store.url.replace(PASSWORD, "hunter2")).server("--log-level", "debug") as server:
        with connected(server) as client:
            error = refused(start, client)
        server.stop()
        log = server.log_file.read_text()
    assert (error.code, "password authentication failed" in log) == (Code.UNAVAILABLE, True)
    assert "hunter2" not in f"{log} {error}"


@pytest.mark.parametrize(
    "words",
    [
        "--database postgresql://ada:a@hunter2@127.0.0.1/db",
        "--database postgresql://ada:1/hunter2@127.0.0.1/db",
        "--database postgresql://ada:hunter2%zz@127.0.0.1/db",
        "--database postgresql://ada:hunter2",
        "--database postgresql://127.0.0.1/db?password=a&hunter2=b",
        "--database mysql://ada:hunter2@127.0.0.1/db",
        "--databse postgresql://ada:hunter2@127.0.0.1/db",
    ],
)
def test_a_faulty_url_is_refused_without_being_quoted(words):
    result = niwashi("copy-matches", *words.split())
    assert (result.status, "URL" in result.stderr or "postgresql://" in result.stderr) == (2, True)
    assert "hunter2" not in result.stderr
