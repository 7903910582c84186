"""Starting a bot that may never come up."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from niwashi.ai.players.player import ForfeitError

START_SECONDS = 20
"""How long a bot may take to start, off the clock."""
_PAUSE_PER_SECOND_LOST = 10


class StartBackoff:
    """After a failed start, a bot forfeits without another try for ten times as long as that one took.

    A dead bot therefore costs a tenth of the run at most, and one that recovers still gets back in.
    """

    def __init__(self) -> None:
        self._failure: ForfeitError | None = None
        self._next_try = 0.0

    @contextmanager
    def attempt(self) -> Iterator[None]:
        start = monotonic()
        if self._failure and start < self._next_try:
            raise ForfeitError(self._failure.cause, self._failure.detail)
        try:
            yield
        except ForfeitError as failure:
            self._failure = failure
            self._next_try = monotonic() + (monotonic() - start) * _PAUSE_PER_SECOND_LOST
            raise
