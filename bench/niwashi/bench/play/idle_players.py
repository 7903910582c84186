"""Keeps a worker's players running from one game to the next, since a bot may take seconds to start."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from niwashi.ai.players.player import Player

_MAX_IDLE_PLAYERS = 16
_IDLE_SECONDS = 10


class _IdlePlayers:
    """The players of this process that are between games. The longest idle is closed to make room."""

    def __init__(self) -> None:
        self._players: list[tuple[object, Player]] = []
        self._lock = threading.Lock()
        self._timer = threading.Timer(_IDLE_SECONDS, self.close)

    @contextmanager
    def borrow(self, key: object, create: Callable[[], Player]) -> Iterator[Player]:
        with self._lock:
            keys = [kept_key for kept_key, _ in self._players]
            player = self._players.pop(keys.index(key))[1] if key in keys else create()
        try:
            yield player
        except BaseException:
            player.close()
            raise
        with self._lock:
            self._players.append((key, player))
            if len(self._players) > _MAX_IDLE_PLAYERS:
                self._players.pop(0)[1].close()

    def close(self) -> None:
        with self._lock:
            while self._players:
                self._players.pop()[1].close()

    def close_later(self) -> None:
        """A cluster's worker outlives the run and isn't told of its end, so it closes its players once it is idle."""
        with self._lock:
            self._timer.cancel()
            self._timer = threading.Timer(_IDLE_SECONDS, self.close)
            self._timer.daemon = True
            self._timer.start()


IDLE_PLAYERS = _IdlePlayers()
