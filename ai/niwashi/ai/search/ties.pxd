# Equal moves are told apart by lot. Their order in a list follows the compass, so it must never decide.
from libc.stdint cimport uint64_t

from niwashi.engine.core.contract cimport Move
from niwashi.engine.core.hashing cimport scramble


cdef inline uint64_t lot_of(Move move, uint64_t salt) noexcept nogil:
    """`salt` is random bits. Different moves never draw the same lot."""
    return scramble(salt + move)


cdef inline int index_of_best(const float* ratings, const Move* moves, int count, uint64_t salt) noexcept nogil:
    cdef int index, best = 0
    cdef float top = ratings[0]
    for index in range(1, count):
        if ratings[index] >= top and (ratings[index] > top or lot_of(moves[index], salt) > lot_of(moves[best], salt)):
            best, top = index, ratings[index]
    return best
