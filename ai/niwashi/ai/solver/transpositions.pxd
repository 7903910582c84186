# What the solver has found out about the positions that it has met.
cimport cython
from libc.stdint cimport int16_t, uint8_t

from niwashi.engine.core.contract cimport MAX_SEATS, Move
from niwashi.engine.core.hashing cimport Key

# How a position's worth to its mover compares with that of an entry's outcome. 0 marks a free slot.
cdef enum:
    AT_LEAST = 1
    AT_MOST = 2
    EXACTLY = 3


# The end of one line of play.
cdef struct Outcome:
    int16_t points[MAX_SEATS]
    uint8_t winners  # a bit for each


cdef struct Entry:
    Key key
    Move best
    Outcome outcome
    uint8_t bound


# It starts small and grows as it fills, so that a short ending costs little.
@cython.final
cdef class TranspositionTable:
    cdef Entry* entries
    cdef size_t capacity  # a power of two
    cdef size_t used
    cdef size_t memory  # the ceiling, in bytes

    cdef const Entry* find(self, Key key) noexcept nogil
    # Takes the place of whatever is in its slot.
    cdef void store(self, Entry entry) noexcept nogil
