# What cards score, in play and at the end.
from niwashi.engine.core.bits cimport count_bits
from niwashi.engine.gardens.pieces cimport (
    BENCH, CENTRE_BOARD, EAST, FOUNTAIN, NORTH, ROWS, SERIES_POINTS, SOUTH, STATUE_POINTS, STREAM, STRIDE,
    TREE_KINDS, WEST, Card, PlaceSet, Tally, around, count_of, place_at, sum_of_counts, tally_of,
)
from niwashi.engine.gardens.state cimport Gain, Garden, Gardens, Layout, Row, free_column


cdef inline Tally kinds_present(Tally tally) noexcept nogil:
    """A count of 1 for each kind of tree that the tally has."""
    return ((tally + 0x7F7F7F7F) & 0x80808080ULL) >> 7


cdef inline int tree_points(Tally card, Tally walk) noexcept nogil:
    cdef Tally scored = walk & kinds_present(card) * 0xFF
    cdef int kind, points = 0
    for kind in range(TREE_KINDS):
        points += SERIES_POINTS[count_of(scored, kind)]
    return points


cdef inline int fountain_points(Tally card, Tally walk) noexcept nogil:
    return count_of(card, FOUNTAIN) * count_of(walk, STREAM)


cdef inline int cards_around(const Layout* layout, int place) noexcept nogil:
    return count_bits(around(place) & (layout.filled | CENTRE_BOARD))


cdef inline Gain gain_of(const Garden* garden, int row_index, int side, Card card) noexcept nogil:
    """What a card scores at once, if it is the next to be put in this garden."""
    cdef const Row* row = &garden.rows[row_index]
    cdef Tally shown = tally_of(card), walk = row.walks[side] + shown
    cdef Gain gain
    gain.trees = tree_points(shown, walk)
    gain.fountains = fountain_points(shown, walk)
    gain.benches = count_of(shown, BENCH) * cards_around(&garden.layout, place_at(row_index, free_column(row, side)))
    return gain


cdef inline int kinds_in(Tally tally) noexcept nogil:
    return sum_of_counts(kinds_present(tally))


cdef inline int tree_kind_points(const Garden* garden) noexcept nogil:
    cdef int row, points = 0
    for row in range(ROWS):
        points += SERIES_POINTS[kinds_in(garden.rows[row].tally)]
    return points


cdef inline int stream_points(const Layout* layout) noexcept nogil:
    """A column of three is two touching pairs and a point more."""
    cdef PlaceSet pairs = layout.streams & layout.streams >> STRIDE
    return 2 * count_bits(pairs) + count_bits(pairs & pairs >> STRIDE)


cdef inline PlaceSet cards_with_paths(const Layout* layout) noexcept nogil:
    return layout.exits[NORTH] | layout.exits[EAST] | layout.exits[SOUTH] | layout.exits[WEST]


cdef inline PlaceSet dead_ends(const Layout* layout) noexcept nogil:
    """The cards with a path that runs into a card which doesn't continue it."""
    cdef const PlaceSet* exits = layout.exits
    return (
        exits[EAST] & (layout.filled & ~exits[WEST]) >> 1
        | exits[WEST] & (layout.filled & ~exits[EAST]) << 1
        | exits[SOUTH] & (layout.filled & ~exits[NORTH]) >> STRIDE
        | exits[NORTH] & (layout.filled & ~exits[SOUTH]) << STRIDE
    )


cdef inline PlaceSet pathways_through(const Layout* layout, PlaceSet cards) noexcept nogil:
    """These cards, and all that are joined to them."""
    cdef PlaceSet joined_east = layout.exits[EAST] & layout.exits[WEST] >> 1
    cdef PlaceSet joined_south = layout.exits[SOUTH] & layout.exits[NORTH] >> STRIDE
    cdef PlaceSet reached = 0
    while cards != reached:
        reached = cards
        cards |= (cards & joined_east) << 1 | (cards >> 1) & joined_east
        cards |= (cards & joined_south) << STRIDE | (cards >> STRIDE) & joined_south
    return cards


cdef inline PlaceSet complete_pathways(const Layout* layout) noexcept nogil:
    """In an unfinished garden, a path that runs into an empty place spoils nothing yet."""
    return cards_with_paths(layout) & ~pathways_through(layout, dead_ends(layout))


cdef inline int statue_points(const Gardens* game, int seat) noexcept nogil:
    cdef int other, points = 0
    for other in range(game.header.players):
        points += STATUE_POINTS * (game.gardens[other].statues < game.gardens[seat].statues)
    return points


cdef inline int final_points(const Gardens* game, int seat) noexcept nogil:
    """The final scoring of a garden as it stands."""
    cdef const Garden* garden = &game.gardens[seat]
    cdef int pathways = count_bits(complete_pathways(&garden.layout))
    return tree_kind_points(garden) + stream_points(&garden.layout) + pathways + statue_points(game, seat)
