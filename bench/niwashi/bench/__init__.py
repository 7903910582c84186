"""The arena: fair games between players, and what they show. `niwashi.clients.run_arena` runs one."""

from niwashi.bench.config import Entrant, Terms
from niwashi.bench.rating.result import Rating, RatingProgress
from niwashi.bench.results import Pairing, Progress, Results, Standing, Timing
from niwashi.bench.roster import read_roster
from niwashi.bench.stats.intervals import Interval
from niwashi.bench.stats.sprt import Sprt, SprtResult

__all__ = [
    "Entrant",
    "Interval",
    "Pairing",
    "Progress",
    "Rating",
    "RatingProgress",
    "Results",
    "Sprt",
    "SprtResult",
    "Standing",
    "Terms",
    "Timing",
    "read_roster",
]
