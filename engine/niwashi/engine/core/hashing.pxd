# Zobrist keys. A key is computed from its feature and a fixed seed, which is quicker than a table that
# would have to cover a board with no edge.
from libc.stdint cimport uint64_t

ctypedef uint64_t Key


cdef inline uint64_t scramble(uint64_t value) noexcept nogil:
    """The SplitMix64 finaliser: a bijection whose output bits each depend on every input bit."""
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9ULL
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBULL
    return value ^ (value >> 31)


cdef inline Key zobrist(uint64_t feature, uint64_t subject, uint64_t value) noexcept nogil:
    """The key of "`subject` (under 2**16) has `value` (under 2**40) for `feature` (under 2**8)"."""
    return scramble((feature << 56 | subject << 40 | value) + 0x6E69776173686921ULL)
