"""Takenoko's components, as tables."""

DIRECTION_STEPS = ((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1))

POINTS = (
    2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5,  # line, curve, triangle and rhombus in green, yellow and pink
    3, 4, 5,  # two colours
    5, 4, 4, 3, 6, 5, 5, 4, 7, 6, 6, 5,  # plain, watershed, enclosure and fertilizer in each colour
    8, 7, 6,  # groves
    3, 4, 5, 6,  # panda
)
COPIES = (1,) * PANDA_CARDS + (5, 4, 3, 3)

# How many plots there are of each tile, by the `green-plots` option.
TILE_COUNTS = {
    "6-2-2-1": (6, 2, 2, 1, 6, 1, 1, 1, 4, 1, 1, 1),
    "5-2-2-2": (5, 2, 2, 2, 6, 1, 1, 1, 4, 1, 1, 1),
}


cdef void fill_tables():
    """A function, because Cython 3.3 miscounts references in a comprehension at module level."""
    STEPS[:] = [q * 256 + r for q, r in DIRECTION_STEPS]
    CARD_POINTS[:] = POINTS
    CARD_COPIES[:] = [((1 << copies) - 1) << sum(COPIES[:card]) for card, copies in enumerate(COPIES)]
    CARD_AT_BIT[:] = [card for card, copies in enumerate(COPIES) for _ in range(copies)]


fill_tables()


def emperor_count(int players):
    return claims_for_emperor(players)
