"""Keeps a worker's players running from one game to the next, since a bot may take seconds to start."""

import threading
from time import perf_counter

from niwashi.ai.players.player import Player

_MAX_IDLE_PLAYERS = 16
_IDLE_SECONDS = 10


class _IdlePlayers:
    """The players of this process that are between games. The longest idle is closed to make room."""

    def __init__(self) -> None:
        self._players: list[tuple[object, Player]] = []
        self._lock = threading.Lock()
        self._last_used = 0.0
        self._timer: threading.Timer | None = None

    def take(self, key: object) -> Player | None:
        with self._lock:
            for index, (kept_key, _) in enumerate(self._players):
                if kept_key == key:
                    return self._players.pop(index)[1]
        return None

    def keep(self, key: object, player: Player) -> None:
        with self._lock:
            self._players.append((key, player))
            self._last_used = perf_counter()
            if len(self._players) > _MAX_IDLE_PLAYERS:
                self._players.pop(0)[1].close()

    def close(self) -> None:
        with self._lock:
            while self._players:
                self._players.pop()[1].close()

    def close_later(self) -> None:
        """A cluster's worker outlives the run and isn't told of its end, so it closes its players once it is idle."""
        with self._lock:
            if self._timer is None:
                self._timer = threading.Timer(_IDLE_SECONDS, self._close_if_idle)
                self._timer.daemon = True
                self._timer.start()

    def _close_if_idle(self) -> None:
        self._timer = None
        if perf_counter() - self._last_used < _IDLE_SECONDS:
            self.close_later()
        else:
            self.close()


IDLE_PLAYERS = _IdlePlayers()
