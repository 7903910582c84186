"""When to try a call again, and how long it may still take."""

import random
import time

from niwashi.server.errors import Code, ServiceError

_FIRST_PAUSE = 0.05
_LONGEST_PAUSE = 2.0


class Attempts:
    """The attempts at one call. They share its deadline, and stop once they have failed for `retry_for` seconds."""

    def __init__(self, timeout: float | None, retry_for: float) -> None:
        self._deadline = None if timeout is None else time.monotonic() + timeout
        self._retry_for = retry_for
        self.start_afresh()

    def time_left(self) -> float | None:
        return None if self._deadline is None else max(self._deadline - time.monotonic(), 0.0)

    def start_afresh(self) -> None:
        """A stream has had a reply, so its next failure is a new one."""
        self._give_up_at: float | None = None
        self._backoff = _FIRST_PAUSE

    def pause_after(self, error: ServiceError, is_repeatable: bool) -> float:
        """The seconds to wait before the next attempt. It raises the error if there is to be none."""
        pause = self._pause_for(error, is_repeatable)
        now = time.monotonic()
        if self._give_up_at is None:
            self._give_up_at = min(now + self._retry_for, self._deadline or float("inf"))
        if pause is None or now + pause >= self._give_up_at:
            raise error
        self._backoff = min(self._backoff * 2, _LONGEST_PAUSE)
        return pause

    def _pause_for(self, error: ServiceError, is_repeatable: bool) -> float | None:
        # The jitter keeps clients that failed together from coming back together.
        backoff = self._backoff * random.SystemRandom().uniform(0.5, 1)
        if error.code is Code.RESOURCE_EXHAUSTED and error.retry_after is not None:
            # The server turned the call away before doing anything, so even one that isn't repeatable is safe.
            return error.retry_after + backoff
        return backoff if is_repeatable and error.code is Code.UNAVAILABLE else None
