"""The one way to read a match or to change it: the database, with a cache in front of it."""

import logging
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce

from niwashi.api.errors import Code, ServiceError
from niwashi.engine import Dealer, NiwashiError
from niwashi.server.matches.match import Match
from niwashi.server.matches.storage.database import Change, DamagedStorageError, Database, StorageError
from niwashi.server.matches.storage.queries import Access, MatchRow, Queries

LEASE_SECONDS = 2.0
"""A server that is making the AI's move renews its lease. Once that has run out, any server may make the move."""
_CACHED_MATCHES = 2000

logger = logging.getLogger(__name__)


def no_such_match() -> ServiceError:
    """One answer for every cause, so that it tells nothing of other people's matches."""
    message = "there is no such match; it may have been deleted, or have expired"
    return ServiceError(Code.NOT_FOUND, "MATCH_NOT_FOUND", message)


class UnreadableMatchError(ServiceError):
    def __init__(self, number: int, cause: str) -> None:
        super().__init__(Code.DATA_LOSS, "MATCH_UNREADABLE", "this match's stored data is damaged; it is set aside")
        self.number, self.cause = number, cause


class Repository:
    """Any thread may call it. `on_change` gets each changed or unreadable match, and whether it needs a server."""

    def __init__(self, database: Database, on_change: Callable[[Change, bool], object] = lambda *_: None) -> None:
        self.database = database
        self.has_failed = False
        """A move may have been turned away since this was last cleared."""
        self._on_change = on_change
        self._lock = threading.Lock()
        self._cache: dict[str, tuple[int, Match]] = {}
        """The latest written last. Each has its row's number, since a retry can create a deleted match anew."""

    @contextmanager
    def queries(self, *, writing: bool = False) -> Iterator[Queries]:
        try:
            with self.database.writing() if writing else self.database.reading() as sql:
                yield Queries(sql)
        except StorageError:
            self.has_failed = True
            with self._lock:
                self._cache.clear()  # What comes back may be a backup.
            raise

    def get(self, match_id: str) -> Match:
        with self.queries() as queries:
            return self._load(queries, match_id)[0]

    def change(
        self,
        match_id: str,
        change: Callable[[Match], Match] = lambda match: match,
        *,
        prepare: Callable[[Queries], None] = lambda _: None,
        grants: Mapping[bytes, Access] | None = None,
        delay: Callable[[], float] = lambda: 0,
    ) -> tuple[Match, Match]:
        """The match before and after the change and the deal, once it is on disk. `prepare` may first create it.

        `change` gets the match with every other writer shut out, and its clock as it stood `delay()` seconds ago.
        The grants are added if events are.
        """
        with self.queries(writing=True) as queries:
            prepare(queries)
            queries.lock(match_id)
            before, row = self._load(queries, match_id)
            after = change(replace(before, elapsed=max(before.elapsed - delay(), 0))).dealt()
            if after.sequence == before.sequence:
                if row.clock_start is None:
                    queries.save(before, row, LEASE_SECONDS)
                return before, before
            queries.save(after, row, LEASE_SECONDS)
            for secret_hash, access in (grants or {}).items():
                queries.add_access(secret_hash, access)
        self._remember(after, row)
        self._on_change(Change(match_id, after.sequence), after.mover("ai") is not None)
        return before, after

    def delete(self, choose: Callable[[Queries], list[str]], cause: str) -> None:
        with self.queries(writing=True) as queries:
            for match_id in (match_ids := choose(queries)):
                queries.delete(match_id)
        for match_id in match_ids:
            # Its id is no longer a secret, since it opens nothing.
            logger.info("match deleted", extra={"fields": {"match": match_id, "cause": cause}})
            self._on_change(Change(match_id, None), False)

    def _load(self, queries: Queries, match_id: str) -> tuple[Match, MatchRow]:
        # The cache is read first, so that a move made meanwhile can't put it ahead of the row.
        number, match = self._cache.get(match_id, (0, None))
        if (row := queries.row(match_id)) is None:
            raise no_such_match()
        try:
            if match is None or number != row.number or match.sequence > row.sequence:
                match = self._remember(_caught_up(Match.opening(queries.header(match_id)), queries, row), row)
            elif match.sequence < row.sequence:
                match = self._remember(_caught_up(match, queries, row), row)
            elapsed = 0 if row.clock_start is None else max(row.reading - row.clock_start, 0)
        except (NiwashiError, ValueError, TypeError, LookupError) as error:
            if isinstance(error, StorageError) and not isinstance(error, DamagedStorageError):
                raise
            if not isinstance(error, StorageError) and queries.row(match_id) is None:
                raise no_such_match() from None  # It was deleted while it was being read.
            self._on_change(Change(match_id, None), True)
            raise UnreadableMatchError(row.number, type(error).__name__) from None
        return replace(match, now=row.now, elapsed=elapsed), row

    def _remember(self, match: Match, row: MatchRow) -> Match:
        with self._lock:
            self._cache.pop(match.id, None)
            self._cache[match.id] = row.number, match
            if len(self._cache) > _CACHED_MATCHES:
                del self._cache[next(iter(self._cache))]
        return match


def _caught_up(match: Match, queries: Queries, row: MatchRow) -> Match:
    Dealer(match.header.seed)  # It refuses a damaged seed.
    match = reduce(Match.after, queries.events(match.id, match.sequence, row.sequence), match)
    if match.sequence != row.sequence or (match.events and match.position.is_chance):
        raise LookupError("events are missing")
    return match if match.recent_views else match.with_views()
