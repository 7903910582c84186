"""A database of matches in every state, for each version of the schema. Run this to add the current version's."""

import json
import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from niwashi.clients import ai_seat, client_seat, invited_seat
from tests.clients.cli.running import niwashi
from tests.server.matches.playing import connected, play_any, start
from tests.server.matches.stores import program, running_postgresql
from tests.server.running import running_server

SAMPLES = Path(__file__).with_name("databases")


def contents(client, token):
    found = client.get_match(token)
    events = [[event.kind, event.seat, event.time.ToJsonString()] for event in client.list_events(token).events]
    return {"record": found.record, "commitment": found.match.commitment, "events": events}


def restore(version, folder):
    """Returns the secrets of the sample's matches, and what some of them open."""
    with closing(sqlite3.connect(folder / "matches.sqlite")) as database:
        database.executescript(f"{(SAMPLES / f'{version}.sql').read_text()} PRAGMA user_version = {version};")
    return json.loads((SAMPLES / f"{version}.json").read_text())


def restore_postgresql(version, store):
    subprocess.run([program("psql"), "-q", "-f", SAMPLES / f"postgresql-{version}.sql", store.url], check=True)
    return json.loads((SAMPLES / f"postgresql-{version}.json").read_text())


def write_postgresql_sample(folder, sample):
    with running_postgresql() as postgresql:
        store = postgresql.new_store()
        niwashi("copy-matches", "--data-dir", folder, *store.flags)
        ((version,),) = store.query("SELECT version FROM schema_version")
        dump = subprocess.check_output([program("pg_dump"), "--no-owner", store.url], text=True)
    (SAMPLES / f"postgresql-{version}.sql").write_text(re.sub(r"(?m)^(--.*|\\(un)?restrict.*)?\n", "", dump))
    (SAMPLES / f"postgresql-{version}.json").write_text(sample)


def write_sample():
    with TemporaryDirectory() as folder:
        with running_server("--data-dir", folder) as server, connected(server) as client:
            _, finished = start(client, "gardens", title="Über")
            client.resign(finished[2])
            _, timed = start(client, seats=[client_seat("Ada"), invited_seat()], initial_time=600, increment=5)
            client.join_match(timed[2], name="Grace")
            play_any(client, timed[1])
            _, invited = start(client, "gardens", [client_seat(), invited_seat()], move_limit=600)
            _, undone = start(client, seats=[client_seat(), ai_seat(1)])
            client.take_back(undone[1], client.play_move(undone[1], 6, "channel").match.sequence)
            opens = {token: contents(client, token) for token in (finished[1], timed[1], invited[1], undone[1])}
            _, interrupted = start(client, seats=[ai_seat(10), client_seat()])
        with closing(sqlite3.connect(Path(folder, "matches.sqlite"))) as database:
            version = database.execute("PRAGMA user_version").fetchone()[0]
            (SAMPLES / f"{version}.sql").write_text("".join(f"{line}\n" for line in database.iterdump()))
        sample = {"opens": opens, "timed": timed[1], "invitation": invited[2], "ai_to_move": interrupted[2]}
        (SAMPLES / f"{version}.json").write_text(text := json.dumps(sample) + "\n")
        write_postgresql_sample(folder, text)


if __name__ == "__main__":
    write_sample()
