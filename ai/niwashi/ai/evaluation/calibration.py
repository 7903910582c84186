"""From the search's mean value to the share of the win that such positions bring in two-player self-play."""

import math
from collections.abc import Callable
from dataclasses import dataclass

_ITERATIONS_AT_PAR = 16  # a search of this size keeps a lead about as well as the play that the net learned from


@dataclass(frozen=True)
class Calibration:
    """Both corrections act on the logit, so they keep the moves' order, and a certain result stays certain."""

    optimism: float = 0
    """What the mover overrates itself by, as it searches its own moves harder than the replies."""
    sharpening: float = 0
    """Better players keep a lead more often. The logit grows by this share with each doubling of the iterations."""
    most_sharpening: float = 0
    """The share at which that stops."""

    def for_search(self, iterations: int) -> Callable[[float], float]:
        doublings = math.log2(max(iterations / _ITERATIONS_AT_PAR, 1))
        power, discount = 1 + min(self.sharpening * doublings, self.most_sharpening), math.exp(-self.optimism)

        def corrected(share: float) -> float:
            own, rivals = math.pow(share * discount, power), math.pow(1 - share, power)
            return own / (own + rivals)

        return corrected
