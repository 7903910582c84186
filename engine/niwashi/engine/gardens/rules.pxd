cimport cython

from niwashi.engine.core.contract cimport Rules
from niwashi.engine.gardens.state cimport Decks, Gardens


@cython.final
cdef class GardensRules(Rules):
    cdef Decks decks
    cdef int players

    cdef void clear_table(self, Gardens* game) noexcept nogil


cdef void begin_round(Gardens* game, int round) noexcept nogil
