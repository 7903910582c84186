"""The streams and long polls that wait for a match to change. They live on the event loop, and hold no thread."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from niwashi.api.errors import try_later
from niwashi.server.matches.storage.queries import Access

# Counted apart, so that a crowd can't shut a player out.
MAX_SPECTATORS, MAX_WATCHERS_OF_A_SEAT = 1000, 16
_RETRY_AFTER = 5.0


@dataclass(eq=False)
class Watcher:
    seat: int
    sequence: int = 0
    """The latest event that it has read, or been woken for."""
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    async def wait(self, seconds: float) -> None:
        """Until there may be news, which may have come since the last wait."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self.changed.wait()
        self.changed.clear()


class Watchers:
    def __init__(self) -> None:
        self._by_match: dict[str, list[Watcher]] = {}

    def __len__(self) -> int:
        return sum(map(len, self._by_match.values()))

    @contextmanager
    def watching(self, viewer: Access) -> Iterator[Watcher]:
        watchers = self._by_match.setdefault(viewer.match_id, [])
        limit = MAX_WATCHERS_OF_A_SEAT if viewer.seat else MAX_SPECTATORS
        if sum(other.seat == viewer.seat for other in watchers) >= limit:
            message = f"{limit} {'calls with this token' if viewer.seat else 'spectators'} are watching already"
            raise try_later("TOO_MANY_WATCHERS", message, _RETRY_AFTER)
        watcher = Watcher(viewer.seat)
        watchers.append(watcher)
        try:
            yield watcher
        finally:
            watchers.remove(watcher)
            if not watchers:
                del self._by_match[viewer.match_id]

    def match_ids(self) -> list[str]:
        return list(self._by_match)

    async def dismiss_when(self, draining: asyncio.Event) -> None:
        await draining.wait()
        self.wake_all()

    def wake_all(self) -> None:
        for match_id in self._by_match:
            self.wake(match_id)

    def wake(self, match_id: str, sequence: int | None = None) -> None:
        """News of the same event may come twice, and wakes a watcher once."""
        for watcher in self._by_match.get(match_id, ()):
            if watcher.sequence != sequence:
                watcher.sequence = sequence or 0
                watcher.changed.set()
