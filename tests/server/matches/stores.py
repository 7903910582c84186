"""The two places to keep matches, with one face for tests: a data folder, and a database of a real PostgreSQL."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest

from niwashi.server.matches.storage.opening import open_postgresql
from niwashi.server.matches.storage.sqlite import SqliteDatabase
from tests.server.matches.playing import query
from tests.server.proxy import free_ports
from tests.server.running import PATIENCE, eventually, running_server

PASSWORD = "correct-horse-battery"
sqlite_only = pytest.mark.parametrize("store_kind", ["sqlite"], indirect=True)


class Store:
    flags: tuple

    def server(self, *flags, **variables):
        return running_server(*self.flags, *flags, **variables)

    def close(self):
        pass


class FolderStore(Store):
    def __init__(self, folder):
        self.folder = folder
        self.flags = ("--data-dir", folder)
        self.now = None

    def open(self):
        return SqliteDatabase(self.folder, lambda: self.now)

    def set_time(self, now):
        """Only for what `open` gives."""
        self.now = now

    def query(self, statement, *parameters):
        return query(self.folder, statement, *parameters)


class PostgresqlStore(Store):
    def __init__(self, url):
        self.url = url
        self.flags = ("--database", url)
        self._setter = None

    def open(self):
        return open_postgresql(self.url)

    def set_time(self, now):
        """It stands still there."""
        self._setter = self._setter or self.connect()
        self._setter.execute(f"CREATE OR REPLACE FUNCTION unix_time() RETURNS float8 RETURN {now}::float8")

    def close(self):
        if self._setter:
            self._setter.close()

    def connect(self):
        import psycopg

        return psycopg.connect(self.url, autocommit=True, options="-c search_path=niwashi")

    def query(self, statement, *parameters):
        with self.connect() as connection:
            cursor = connection.execute(statement.replace("?", "%s"), parameters or None)
            return cursor.fetchall() if cursor.description else []


class Postgresql:
    """A server on a free port of loopback, with its files in `folder`."""

    def __init__(self, folder, settings):
        self._folder, self._settings = folder, settings
        (self.port,) = free_ports(1)
        self._names = (f"matches_{number}" for number in count())
        # It refuses to run as root. Popen's own `user` would fork, which isn't safe beside gRPC's threads.
        self._as_its_user = []
        if os.geteuid() == 0:
            self._as_its_user = ["setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups"]
            shutil.chown(folder, "postgres")
        (folder / "password").write_text(PASSWORD)
        access = ["--username=niwashi", "--pwfile=password", "--auth=scram-sha-256"]
        command = [program("initdb"), *access, "--encoding=UTF8", "--no-locale", "--no-sync", "data"]
        subprocess.run([*self._as_its_user, *command], check=True, capture_output=True, cwd=folder)

    def url(self, name):
        return f"postgresql://niwashi:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_store(self, options=""):
        PostgresqlStore(self.url("postgres")).query(f"CREATE DATABASE {(name := next(self._names))} {options}")
        return PostgresqlStore(self.url(name))

    def start(self):
        settings = {"listen_addresses": "127.0.0.1", "port": self.port, "unix_socket_directories": "", **self._settings}
        command = [program("postgres"), "-D", "data", *(f"--{name}={value}" for name, value in settings.items())]
        with (self._folder / "log").open("a") as log:
            self._process = subprocess.Popen([*self._as_its_user, *command], stderr=log, cwd=self._folder)
        ready = [program("pg_isready"), "--quiet", "--dbname", self.url("postgres")]
        eventually(lambda: self._process.poll() is not None or subprocess.run(ready).returncode == 0)
        assert self._process.poll() is None, (self._folder / "log").read_text()[-2000:]

    def crash(self):
        """It stops at once, and recovers from its log at the next start."""
        self._process.send_signal(signal.SIGQUIT)
        self._process.wait(PATIENCE)

    @contextmanager
    def down(self):
        self.crash()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self):
        """Its connections stay open, and silent."""
        (main := psutil.Process(self._process.pid)).suspend()
        children = main.children()
        try:
            for child in children:
                with suppress(psutil.NoSuchProcess):
                    child.suspend()
            yield
        finally:
            for process in (*children, main):
                with suppress(psutil.NoSuchProcess):
                    process.resume()


@contextmanager
def running_postgresql(**settings):
    with TemporaryDirectory() as folder:
        postgresql = Postgresql(Path(folder), settings)
        try:
            postgresql.start()
            yield postgresql
        finally:
            postgresql.crash()


def program(name):
    """Debian keeps the server's programs off the path."""
    return max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=name)
