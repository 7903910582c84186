# SplitMix64, for searches and playouts. Real games get their chance from the dealer instead.
from libc.stdint cimport uint64_t

from niwashi.engine.core.hashing cimport scramble


cdef struct Rng:
    uint64_t counter


cdef inline Rng seeded(uint64_t seed, uint64_t stream) noexcept nogil:
    cdef Rng rng
    rng.counter = scramble(scramble(seed) + stream)
    return rng


cdef inline uint64_t random_bits(Rng* rng) noexcept nogil:
    rng.counter += 0x9E3779B97F4A7C15ULL
    return scramble(rng.counter)


cdef inline int random_below(Rng* rng, int bound) noexcept nogil:
    return <int>((random_bits(rng) >> 32) * <uint64_t>bound >> 32)


cdef inline float random_fraction(Rng* rng) noexcept nogil:
    """Uniform in [0, 1)."""
    return <float>(random_bits(rng) >> 40) / <float>(1 << 24)
