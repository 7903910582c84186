# How much work each plot card still needs.
#
# The garden is folded onto 64 spots, q * 8 + r, so that trying a pattern everywhere is a sum of shifted rows of bytes.
# Cells that share a spot lie eight steps apart: that blurs the estimate for a very long garden, and nothing else.
cimport cython
from libc.stdint cimport uint8_t, uint32_t

from niwashi.engine.core.hashing cimport Key
from niwashi.engine.takenoko.pieces cimport COLOURS, TALL_CARDS, Cell
from niwashi.engine.takenoko.state cimport Takenoko

cdef enum:
    SPOTS = 64
    TWICE_SPOTS = 128  # a row is stored twice over, so that a shift wraps round
    CACHED_LAYOUTS = 64

# What it costs to have an irrigated plot of the right colour on a spot.
cdef enum:
    ONE_CHANNEL_AWAY = 2
    TWO_CHANNELS_AWAY = 4
    FAR_FROM_WATER = 5
    PLACING_COST = 3  # on top of the water
    OUT_OF_REACH = 9
    BLOCKED = 40


cdef struct Layout:
    Key key
    bint mirror
    uint32_t costed  # a bit for each card whose `cost` is filled in
    uint32_t mapped  # likewise for `cost_through`
    uint32_t near  # the cards that one plot or one channel would meet, once every card is costed
    uint8_t cost[TALL_CARDS]
    uint8_t spot_cost[COLOURS][TWICE_SPOTS]
    uint8_t cost_through[TALL_CARDS][2][SPOTS]  # the least, of the ways that use a spot for the card's nth colour


@cython.final
cdef class Layouts:
    cdef Layout cache[CACHED_LAYOUTS]

    # Valid until the next call.
    cdef Layout* find(self, const Takenoko* game) noexcept nogil


cdef int pattern_cost(Layout* layout, int card) noexcept nogil
cdef uint32_t near_patterns(Layout* layout) noexcept nogil
# The least cost of a pattern that has this colour on this spot, or BLOCKED.
cdef int cost_through(Layout* layout, int card, int colour, int spot) noexcept nogil


cdef inline int spot_of(Cell cell) noexcept nogil:
    return ((cell >> 8) * 8 + cell) & (SPOTS - 1)
