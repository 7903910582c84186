"""What the store needs of a database, and how that can fail."""

from contextlib import AbstractContextManager
from typing import Any, Protocol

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


class Sql(Protocol):
    """Runs a statement, and gives its rows. The function `unix_time()` is the database's time."""

    def __call__(self, statement: str, /, *parameters: object) -> list[Any]: ...


class Database(Protocol):
    """Any thread may call it. Its failures are all StorageError."""

    def reading(self) -> AbstractContextManager[Sql]: ...

    def writing(self) -> AbstractContextManager[Sql]:
        """A transaction, which is on disk when it ends. The first one connects, and upgrades the schema."""

    def may_have_changed_elsewhere(self) -> bool:
        """Whether another server may have written since the last call."""

    def close(self) -> None: ...
