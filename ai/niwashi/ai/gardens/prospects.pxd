# The points that a garden can expect in the end, judged from the features of its cards alone.
cimport cython

from niwashi.engine.core.bits cimport count_bits
from niwashi.engine.gardens.pieces cimport (
    ALL_PLACES, CENTRE, EAST, NORTH, ROWS, SIDE_LENGTH, SOUTH, STREAM, STRIDE, TREE_KINDS, WEST, PlaceSet,
    Tally, count_of,
)
from niwashi.engine.gardens.scoring cimport complete_pathways, kinds_in, pathways_through
from niwashi.engine.gardens.state cimport Garden, Gardens, Layout, Row, row_size

cdef enum:
    MAX_STATUE_LEAD = 8
    GARDEN_SIZE = 24


cdef struct RowForecast:
    float by_trees[5]  # of one kind in the row
    float by_kinds[TREE_KINDS + 1]
    float per_stream


# `forecasts.py` fills this in, and `tuning.py` explains the single numbers.
cdef struct Forecasts:
    RowForecast rows[SIDE_LENGTH + 1][SIDE_LENGTH + 1]  # by the free places on the visitor's side, and on the other
    float columns[8][8]  # by a column's filled places, and its streams
    float statues[2 * GARDEN_SIZE + 1][2 * MAX_STATUE_LEAD + 1]  # by two gardens' free places, and one's lead
    float doubt[GARDEN_SIZE + 1]  # points for a logit of winning, by a garden's free places
    float open_path_chance
    float urgency
    float denial
    float first_pick
    float logits_per_point


@cython.final
cdef class Forecaster:
    cdef Forecasts by_players[5]


cdef inline float row_prospect(const Forecasts* forecasts, Tally tally, int near, int far) noexcept nogil:
    """What a row will yet score on walks, and its kinds of tree at the end."""
    cdef const RowForecast* forecast = &forecasts.rows[near][far]
    cdef float points = forecast.by_kinds[kinds_in(tally)] + forecast.per_stream * count_of(tally, STREAM)
    cdef int kind
    for kind in range(TREE_KINDS):
        points += forecast.by_trees[min(count_of(tally, kind), 4)]
    return points


cdef inline int room_near(const Row* row) noexcept nogil:
    """The free places on the visitor's side. It crosses an empty row whichever way it goes, so either will do."""
    return SIDE_LENGTH - row.lengths[row.visitor > 0]


cdef inline int room_far(const Row* row) noexcept nogil:
    return SIDE_LENGTH - row.lengths[row.visitor <= 0]


cdef inline int column_bits(PlaceSet places, int column) noexcept nogil:
    """A bit for each row."""
    places >>= CENTRE + column
    return places & 1 | (places >> (STRIDE - 1)) & 2 | (places >> 2 * (STRIDE - 1)) & 4


cdef inline float column_prospect(const Forecasts* forecasts, const Layout* layout, int column) noexcept nogil:
    return forecasts.columns[column_bits(layout.filled, column)][column_bits(layout.streams, column)]


cdef inline PlaceSet open_pathways(const Layout* layout, PlaceSet unspoilt) noexcept nogil:
    """The cards of those unspoilt pathways that run into a free place."""
    cdef PlaceSet free = ALL_PLACES & ~layout.filled
    cdef PlaceSet open_ends = (
        layout.exits[EAST] & free >> 1
        | layout.exits[WEST] & free << 1
        | layout.exits[SOUTH] & free >> STRIDE
        | layout.exits[NORTH] & free << STRIDE
    )
    return pathways_through(layout, open_ends & unspoilt)


cdef inline float path_prospect(const Forecasts* forecasts, const Layout* layout) noexcept nogil:
    cdef PlaceSet unspoilt = complete_pathways(layout)
    return count_bits(unspoilt) - (1 - forecasts.open_path_chance) * count_bits(open_pathways(layout, unspoilt))


cdef inline int free_places(const Garden* garden) noexcept nogil:
    return GARDEN_SIZE - row_size(&garden.rows[0]) - row_size(&garden.rows[1]) - row_size(&garden.rows[2])


cdef inline float duel_prospect(const Forecasts* forecasts, int lead, int free) noexcept nogil:
    """What a lead in statues will score against one rival, where the two gardens have so many free places."""
    return forecasts.statues[free][MAX_STATUE_LEAD + min(max(lead, -MAX_STATUE_LEAD), MAX_STATUE_LEAD)]


cdef inline float statue_prospect(const Forecasts* forecasts, const Gardens* game, int seat) noexcept nogil:
    cdef const Garden* garden = &game.gardens[seat]
    cdef float points = 0
    cdef int other, free = free_places(garden)
    for other in range(game.header.players):
        if other != seat:
            points += duel_prospect(
                forecasts, garden.statues - game.gardens[other].statues, free + free_places(&game.gardens[other])
            )
    return points


cdef inline float garden_prospect(const Forecasts* forecasts, const Gardens* game, int seat) noexcept nogil:
    """A seat's expected final score, if the cards in the display are ordinary ones."""
    cdef const Garden* garden = &game.gardens[seat]
    cdef const Row* row
    cdef float points = garden.track + path_prospect(forecasts, &garden.layout) + statue_prospect(forecasts, game, seat)
    cdef int index
    for index in range(ROWS):
        row = &garden.rows[index]
        points += row_prospect(forecasts, row.tally, room_near(row), room_far(row))
    for index in range(1, SIDE_LENGTH + 1):
        points += column_prospect(forecasts, &garden.layout, -index) + column_prospect(forecasts, &garden.layout, index)
    return points
