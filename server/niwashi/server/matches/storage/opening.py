"""Opening the database that the settings choose."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from niwashi.engine import NiwashiError
from niwashi.server.matches.storage.database import Database
from niwashi.server.matches.storage.sqlite import SqliteDatabase
from niwashi.server.settings import Settings

if TYPE_CHECKING:
    from niwashi.server.matches.storage.postgresql import PostgresqlDatabase


def open_database(settings: Settings) -> Database:
    return open_postgresql(settings.database) if settings.database else SqliteDatabase(data_folder(settings))


def data_folder(settings: Settings) -> Path:
    return settings.data_dir or user_data_path("niwashi")


def open_postgresql(url: str) -> "PostgresqlDatabase":
    if find_spec("psycopg") is None:
        raise NiwashiError('--database needs psycopg: install the "postgresql" extra, niwashi[postgresql]')
    from niwashi.server.matches.storage.postgresql import PostgresqlDatabase

    return PostgresqlDatabase(url)
