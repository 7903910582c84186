# What a solver has found out about the positions that it has met.
cimport cython

from niwashi.engine.core.hashing cimport Key

cdef enum:
    FINDING_SIZE = 16


cdef struct Entry:
    Key key  # 0 marks a free slot
    char finding[FINDING_SIZE]  # a solver's own struct, aligned as the key is


# It starts small and grows as it fills, so that a short ending costs little.
@cython.final
cdef class TranspositionTable:
    cdef Entry* entries
    cdef size_t capacity  # a power of two
    cdef size_t used
    cdef size_t memory  # the ceiling, in bytes

    # The finding, which lasts until the next is stored; or NULL.
    cdef const void* find(self, Key key) noexcept nogil
    # Takes the place of whatever is in its slot.
    cdef void store(self, Key key, const void* finding) noexcept nogil
