"""Takenoko's table options."""

from niwashi.engine.game import Option
from niwashi.engine.takenoko.pieces import TILE_COUNTS
from niwashi.engine.takenoko.table import Table

PLAYER_COUNTS = range(2, 5)
MAX_ROUNDS = 100

MIRROR = Option("mirror", "Whether mirror images of patterns count.", "no", ("no", "yes"))
GREEN_PLOTS = Option(
    "green-plots",
    "How many green plots are plain, and how many have a watershed, an enclosure and fertilizer.",
    "6-2-2-1",
    tuple(TILE_COUNTS),
)
LAST_ROUND = Option(
    "max-rounds",
    "The round after which the game ends, if it hasn't ended before.",
    str(MAX_ROUNDS),
    tuple(str(rounds) for rounds in range(1, MAX_ROUNDS + 1)),
)


def green_plots_of(table: Table) -> str:
    return next(name for name, counts in TILE_COUNTS.items() if counts == table.tile_counts)
