"""The one way to read a match or to change it: the store, with a cache in front of it."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping
from functools import reduce

from niwashi.server.errors import Code, ServiceError
from niwashi.server.matches.match import Charter, Match
from niwashi.server.matches.store import Grant, Store

_CACHED_MATCHES = 2000
# A server makes the AI's move at once. If it is still unmade after this long, whichever server sees that makes it.
AI_GRACE_SECONDS = 1.0


def steady_clock() -> Callable[[], float]:
    """Seconds since the epoch, but deaf to later changes of the system's time, which must not make anybody forfeit."""
    offset = time.time() - time.monotonic()
    return lambda: time.monotonic() + offset


def no_such_match() -> ServiceError:
    """One answer for every cause, so that it tells nothing of other people's matches."""
    message = "there is no such match; it may have been deleted, or have expired"
    return ServiceError(Code.NOT_FOUND, "MATCH_NOT_FOUND", message)


class Ledger:
    """Any thread may call it. `on_change` gets the id of each match that it wrote, and must not block."""

    def __init__(
        self, store: Store, now: Callable[[], float], on_change: Callable[[str], object] = lambda match_id: None
    ) -> None:
        self.store = store
        self.now = now
        self._on_change = on_change
        self._start_time = now()
        self._lock = threading.Lock()
        self._cache: OrderedDict[str, Match] = OrderedDict()

    def find(self, match_id: str) -> Match | None:
        sequence = self.store.sequence(match_id)
        if sequence is None:
            return None
        with self._lock:
            match = self._cache.get(match_id)
        if match is None:
            if (charter := self.store.charter(match_id)) is None:
                return None
            match = Match.opening(charter)
        if match.sequence < sequence:
            match = reduce(Match.after, self.store.events(match_id, match.sequence), match).resumed(self._start_time)
        self._remember(match)
        return match

    def get(self, match_id: str) -> Match:
        if (match := self.find(match_id)) is None:
            raise no_such_match()
        return match

    def create(self, charter: Charter, grants: Mapping[bytes, Grant]) -> Match:
        match = Match.opening(charter).dealt(charter.create_time)
        with self.store.transaction():
            self.store.add_match(charter)
            self._write(match, 0, grants)
        self._remember(match)
        self._on_change(match.id)
        return match

    def change(
        self, match_id: str, change: Callable[[Match, float], Match], grants: Mapping[bytes, Grant] | None = None
    ) -> tuple[Match, Match]:
        """The match before and after, once it is on disk.

        `change` gets the match and the time, with every other writer shut out. The grants are added if it adds events.
        """
        with self.store.transaction():
            before, now = self.get(match_id), self.now()
            after = change(before, now).dealt(now)
            if after.sequence == before.sequence:
                return before, before
            self._write(after, before.sequence, grants or {})
        self._remember(after)
        self._on_change(match_id)
        return before, after

    def postpone(self, match_ids: list[str]) -> None:
        """Work out afresh when these matches next need the server."""
        with self.store.transaction():
            for match in filter(None, map(self.find, match_ids)):
                self.store.set_due_time(match.id, self._due_time(match))

    def delete(self, match_ids: list[str]) -> None:
        with self.store.transaction():
            self.store.delete(match_ids)
        for match_id in match_ids:
            with self._lock:
                self._cache.pop(match_id, None)
            self._on_change(match_id)

    def _write(self, match: Match, stored: int, grants: Mapping[bytes, Grant]) -> None:
        self.store.add_events(match, stored)
        self.store.set_due_time(match.id, self._due_time(match))
        for secret_hash, grant in grants.items():
            self.store.add_grant(secret_hash, grant)

    def _due_time(self, match: Match) -> float | None:
        now = self.now()
        if match.ai_to_move():
            return now + AI_GRACE_SECONDS
        seat = match.seat_on_clock()
        return now + (match.time_left(seat, now) or 0) if seat else None

    def _remember(self, match: Match) -> None:
        with self._lock:
            if match.sequence >= self._cache.get(match.id, match).sequence:
                self._cache[match.id] = match
            self._cache.move_to_end(match.id)
            if len(self._cache) > _CACHED_MATCHES:
                self._cache.popitem(last=False)
