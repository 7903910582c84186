"""The one clock by which every player is timed. It is kept in the database, and runs only while moves can be taken."""

from typing import NamedTuple

LONGEST_GAP = 0.75
"""Seconds without a tick that count as an outage."""
_TICK = 0.2
_IDLE_TICK = 5.0
# After an outage, clients need this long to notice that it is over and to send their moves again.
_LONGEST_GRACE = 3.0


class ServiceClock(NamedTuple):
    """Any server may tick it. All times are the database's, and a jump in those looks like an outage."""

    reading: float
    """The seconds that it has run."""
    time: float
    """When it showed that. After an outage, when it will go on."""
    is_running: bool
    """It rests while no match needs it, to spare the disk."""

    def read(self, now: float) -> float:
        gap = now - self.time
        return self.reading + gap if self.is_running and 0 <= gap <= LONGEST_GAP else self.reading

    def ticked(self, now: float, is_needed: bool, after_failure: bool) -> "ServiceClock":
        """Unchanged, if it is too soon to write."""
        gap = now - self.time
        if after_failure or gap < -_LONGEST_GRACE - LONGEST_GAP:
            return ServiceClock(self.reading, now + _LONGEST_GRACE * is_needed, is_needed)
        if self.is_running and gap > LONGEST_GAP:
            return ServiceClock(self.reading, now + min(gap, _LONGEST_GRACE) * is_needed, is_needed)
        if gap >= (_TICK if is_needed else _IDLE_TICK) or is_needed != self.is_running:
            return ServiceClock(self.read(now), now, is_needed)
        return self
