# SplitMix64, for searches and playouts. Real games get their chance from the dealer instead.
from libc.stdint cimport uint32_t, uint64_t

from niwashi.engine.core.hashing cimport scramble


cdef struct Rng:
    uint64_t counter
    uint32_t sample  # from 1, or 0 for plain draws: see `stratified`


cdef inline Rng seeded(uint64_t seed, uint64_t stream) noexcept nogil:
    return Rng(scramble(scramble(seed) + stream), 0)


cdef inline Rng stratified(uint64_t seed, uint64_t stream, uint32_t sample) noexcept nogil:
    """As random as any other. But over samples 0, 1, 2 and so on, each draw of a stream covers its range evenly."""
    return Rng(seeded(seed, stream).counter, sample + 1)


cdef inline uint32_t reversed_bits(uint32_t bits) noexcept nogil:
    bits = (bits & 0x55555555U) << 1 | (bits >> 1) & 0x55555555U
    bits = (bits & 0x33333333U) << 2 | (bits >> 2) & 0x33333333U
    bits = (bits & 0x0F0F0F0FU) << 4 | (bits >> 4) & 0x0F0F0F0FU
    bits = (bits & 0x00FF00FFU) << 8 | (bits >> 8) & 0x00FF00FFU
    return bits << 16 | bits >> 16


cdef inline uint32_t mixed_upward(uint32_t bits, uint64_t key) noexcept nogil:
    """A permutation in which each bit depends only on the key and the bits below it."""
    cdef uint32_t low = <uint32_t>key, high = key >> 32
    bits ^= bits * 0x9E3779B6U
    bits = (bits + low) * (high | 1)
    bits ^= bits * 0x7F4A7C16U
    bits ^= bits * 0xBF58476EU
    return bits


cdef inline uint32_t stratum(uint32_t sample, uint64_t key) noexcept nogil:
    """The van der Corput sequence, scrambled (Owen 1995) and shuffled so that two draws are unrelated (Burley 2020)."""
    sample = reversed_bits(mixed_upward(reversed_bits(sample), key))
    return reversed_bits(mixed_upward(sample, scramble(key)))


cdef inline uint64_t random_bits(Rng* rng) noexcept nogil:
    rng.counter += 0x9E3779B97F4A7C15ULL
    cdef uint64_t bits = scramble(rng.counter)
    return <uint64_t>stratum(rng.sample - 1, bits) << 32 if rng.sample else bits


cdef inline int random_below(Rng* rng, int bound) noexcept nogil:
    return <int>((random_bits(rng) >> 32) * <uint64_t>bound >> 32)


cdef inline float random_fraction(Rng* rng) noexcept nogil:
    """Uniform in [0, 1)."""
    return <float>(random_bits(rng) >> 40) / <float>(1 << 24)
