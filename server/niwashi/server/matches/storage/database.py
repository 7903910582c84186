"""What the store needs of a database, and how that can fail."""

from collections.abc import AsyncGenerator
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

from niwashi.engine import NiwashiError


class StorageError(NiwashiError):
    """The database fails just now. The message is for the operator, and holds no secret."""


class UnusableStorageError(StorageError):
    """It will go on failing until somebody mends it."""


class NewerSchemaError(UnusableStorageError):
    def __init__(self, place: object, version: int, known: int) -> None:
        message = f"{place} has version {version} of the schema, and this niwashi reads up to version {known}"
        super().__init__(f"{message}; upgrade it, or keep its matches elsewhere")


class DamagedStorageError(UnusableStorageError):
    """What was asked for is corrupt. Other data may be whole."""


class Change(NamedTuple):
    match_id: str
    sequence: int | None
    """That of its latest event. None if it has been deleted, or can't be read."""


class Sql(Protocol):
    """Runs a statement, and gives its rows. Parameters are `?`, and `unix_time()` is the database's time.

    A query may end in `FOR UPDATE` or `FOR UPDATE SKIP LOCKED`.
    """

    def __call__(self, statement: str, /, *parameters: object) -> list[Any]: ...


class Database(Protocol):
    """Any thread may call it. Its failures are all StorageError."""

    writers: int
    """How many threads can usefully write at once."""

    def reading(self) -> AbstractContextManager[Sql]: ...

    def writing(self) -> AbstractContextManager[Sql]:
        """A transaction, which is on disk when it ends. The first one connects, and upgrades the schema."""

    def changes(self) -> AsyncGenerator[Change | None, None]:
        """What other servers write, and perhaps this one. None, which comes first, stands for any change."""

    def close(self) -> None: ...
