"""From the values that a net gives to the shares of the win that such positions bring in self-play."""

import json
import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

ITERATIONS_AT_PAR = 16
MOST_DOUBLINGS = 6  # the fit is not trusted further from the searches that it was made on
LIMITS = {"power": (0.25, 4), "optimism": (-2, 2), "sharpening": (0, 0.5)}


def doublings(iterations: int) -> float:
    return min(math.log2(max(iterations / ITERATIONS_AT_PAR, 1)), MOST_DOUBLINGS)


class Calibration(NamedTuple):
    """All act on the logarithms of the shares, so they keep the moves' order, and a certain result stays certain."""

    power: float = 1
    """Above 1, a lead is kept more often than the values say."""
    optimism: float = 0
    """What the mover overrates itself by, as it searches its own moves harder than the replies."""
    sharpening: float = 0
    """Better players keep a lead more often. The power grows by this with each doubling of the iterations."""

    def shares(self, wins: Sequence[float], mover: int | None = None, iterations: int = 1) -> tuple[float, ...]:
        power, discount = self.power + self.sharpening * doublings(iterations), math.exp(-self.optimism)
        odds = [math.pow(win, power) * (discount if seat == mover else 1) for seat, win in enumerate(wins)]
        total = sum(odds) or 1
        return tuple([each / total for each in odds])

    def for_mover(self, wins: Sequence[float], mover: int, iterations: int) -> Callable[[float], float]:
        """Corrects the mover's share after any move."""
        return lambda share: self.shares(with_share(wins, mover, share), mover, iterations)[mover]


class EndingCalibration(Calibration):
    """Where the few lines of a search all run to the game's end, they overstate it. One more counts as undecided."""

    def shares(self, wins: Sequence[float], mover: int | None = None, iterations: int = 1) -> tuple[float, ...]:
        return super().shares([win * iterations + 1 / len(wins) for win in wins], mover, iterations)


def with_share(wins: Sequence[float], mover: int, share: float) -> list[float]:
    """What the mover doesn't get is split among its rivals as in `wins`."""
    rest = sum(wins) - wins[mover]
    split = [win / rest if rest > 0 else 1 / (len(wins) - 1) for win in wins]
    return [share if seat == mover else part * (1 - share) for seat, part in enumerate(split)]


Calibrations = Mapping[tuple[str, int], Calibration]
"""By what is corrected, "search", "ending" or "estimate", and the number of seats."""


def write_calibrations(calibrations: Calibrations) -> str:
    return json.dumps([[kind, seats, each._asdict()] for (kind, seats), each in calibrations.items()])


def read_calibrations(text: str) -> Calibrations:
    """Raises ValueError."""
    try:
        calibrations = {
            (kind, seats): (EndingCalibration if kind == "ending" else Calibration)(**each)
            for kind, seats, each in json.loads(text or "[]")
        }
        if all(
            seats > 1 and low <= getattr(each, name) <= high
            for (_, seats), each in calibrations.items()
            for name, (low, high) in LIMITS.items()
        ):
            return calibrations
    except (TypeError, ValueError, RecursionError):
        pass
    raise ValueError("the calibration can't be read, or is out of range")
