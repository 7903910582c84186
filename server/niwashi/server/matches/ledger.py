"""The one way to read a match or to change it: the store, with a cache in front of it."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce

from niwashi.engine import Dealer, NiwashiError
from niwashi.server.errors import Code, ServiceError
from niwashi.server.matches.database import DamagedStorageError, Database, StorageError
from niwashi.server.matches.match import Charter, Match
from niwashi.server.matches.store import Grant, Head, Store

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


class Ledger:
    """Any thread may call it.

    `on_change` gets the id of a match that it wrote or couldn't read, and whether that needs the server. It must not
    block.
    """

    def __init__(self, database: Database, on_change: Callable[[str, bool], object] = lambda *_: None) -> None:
        self.database = database
        self.has_failed = False
        """A move may have been turned away since this was last cleared."""
        self._on_change = on_change
        self._lock = threading.Lock()
        self._cache: OrderedDict[tuple[str, int], Match] = OrderedDict()
        """By id and number, since a retry can create a deleted match anew."""

    @contextmanager
    def store(self, *, writing: bool = False) -> Iterator[Store]:
        try:
            with self.database.writing() if writing else self.database.reading() as sql:
                yield Store(sql)
        except StorageError:
            self.has_failed = True
            with self._lock:
                self._cache.clear()  # What comes back may be a backup.
            raise

    def get(self, match_id: str) -> Match:
        with self.store() as store:
            return self._load(store, match_id)[0]

    def create(self, draw_up: Callable[[float], Charter], grants: Mapping[bytes, Grant]) -> Match:
        """`draw_up` gets the time. If a match with that id exists, this returns it."""
        with self.store(writing=True) as store:
            charter = draw_up(store.now())
            if not store.add_match(charter):
                return self._load(store, charter.id)[0]
            opening, head = self._load(store, charter.id, Match.opening(charter))
            match = self._write(store, replace(opening, now=charter.create_time), head, grants)
        return self._announce(match, head)

    def change(
        self,
        match_id: str,
        change: Callable[[Match], Match],
        grants: Mapping[bytes, Grant] | None = None,
        delay: Callable[[], float] = lambda: 0,
    ) -> tuple[Match, Match]:
        """The match before and after, once it is on disk.

        `change` gets the match with every other writer shut out, and its clock as it stood `delay()` seconds ago.
        The grants are added if it adds events.
        """
        with self.store(writing=True) as store:
            before, head = self._load(store, match_id)
            after = change(replace(before, thought=max(before.thought - delay(), 0)))
            if after.sequence == before.sequence:
                if head.clock_start is None:
                    self._write(store, before, head, {})
                return before, before
            after = self._write(store, after, head, grants or {})
        return before, self._announce(after, head)

    def delete(self, choose: Callable[[Store], list[str]], cause: str) -> None:
        with self.store(writing=True) as store:
            for match_id in (match_ids := choose(store)):
                store.delete(match_id)
        for match_id in match_ids:
            # Its id is no longer a secret, since it opens nothing.
            logger.info("match deleted", extra={"fields": {"match": match_id, "cause": cause}})
            self._on_change(match_id, False)

    def _load(self, store: Store, match_id: str, known: Match | None = None) -> tuple[Match, Head]:
        if (head := store.head(match_id)) is None:
            raise no_such_match()
        with self._lock:
            match = known or self._cache.get((match_id, head.number))
        try:
            if match is None or match.sequence > head.sequence:
                match = Match.opening(store.charter(match_id))
            if match.sequence < head.sequence:
                match = _replayed(store, match, head.sequence)
                self._remember(match, head)
            thought = 0 if head.clock_start is None else max(head.reading - head.clock_start, 0)
        except (NiwashiError, ValueError, TypeError, LookupError) as error:
            if isinstance(error, StorageError) and not isinstance(error, DamagedStorageError):
                raise
            self._on_change(match_id, True)
            raise UnreadableMatchError(head.number, type(error).__name__) from None
        return replace(match, now=head.now, thought=thought), head

    def _write(self, store: Store, match: Match, head: Head, grants: Mapping[bytes, Grant]) -> Match:
        match = match.dealt()
        store.save(match, head.sequence, head.reading, head.now + LEASE_SECONDS)
        for secret_hash, grant in grants.items():
            store.add_grant(secret_hash, grant)
        return match

    def _announce(self, match: Match, head: Head) -> Match:
        self._remember(match, head)
        self._on_change(match.id, match.ai_to_move() is not None)
        return match

    def _remember(self, match: Match, head: Head) -> None:
        with self._lock:
            self._cache[match.id, head.number] = match
            self._cache.move_to_end((match.id, head.number))
            if len(self._cache) > _CACHED_MATCHES:
                self._cache.popitem(last=False)


def _replayed(store: Store, match: Match, sequence: int) -> Match:
    Dealer(match.charter.seed)  # It refuses a damaged seed.
    match = reduce(Match.after, store.events(match.id, match.sequence, sequence), match)
    if match.sequence != sequence or match.position.is_chance:
        raise LookupError("events are missing")
    return match
