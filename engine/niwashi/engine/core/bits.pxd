# Sets held in the bits of a word.
from libc.stdint cimport uint16_t, uint32_t, uint64_t


cdef extern from "niwashi/engine/core/intrinsics.h" nogil:
    int lowest_bit "niwashi_lowest_bit"(uint64_t bits) noexcept
    int highest_bit "niwashi_highest_bit"(uint64_t bits) noexcept
    int count_bits "niwashi_count_bits"(uint64_t bits) noexcept
    uint32_t match_32 "niwashi_match_32"(const uint16_t* values, uint16_t wanted) noexcept


cdef inline uint64_t bit(int index) noexcept nogil:
    return (<uint64_t>1) << index


cdef inline bint has_bit(uint64_t bits, int index) noexcept nogil:
    return (bits >> index) & 1


cdef inline bint is_single_bit(uint64_t bits) noexcept nogil:
    return bits != 0 and bits & (bits - 1) == 0


cdef inline int pop_bit(uint64_t* bits) noexcept nogil:
    """Remove the lowest member of a set that isn't empty, and return it."""
    cdef int index = lowest_bit(bits[0])
    bits[0] &= bits[0] - 1
    return index


cdef inline int nth_bit(uint64_t bits, int skipped) noexcept nogil:
    for _ in range(skipped):
        bits &= bits - 1
    return lowest_bit(bits)
