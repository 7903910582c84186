/* The few operations that Cython can't spell. */
#pragma once
#include <stdint.h>
#if defined(__SSE2__)
#include <emmintrin.h>
#endif

#define niwashi_static_assert(condition) do { _Static_assert(condition, #condition); } while (0)

#define niwashi_lowest_bit(bits) __builtin_ctzll(bits)
#define niwashi_highest_bit(bits) (63 - __builtin_clzll(bits))

/* Baseline x86-64 has no popcount instruction, and the builtin would call a slower library routine. */
static inline int niwashi_count_bits(uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + ((bits >> 2) & 0x3333333333333333u);
    return (int)((((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u) >> 56);
}

/* Bit i of the result says whether values[i] == wanted, for 32 values. */
static inline uint32_t niwashi_match_32(const uint16_t *values, uint16_t wanted) {
    uint32_t matches = 0;
#if defined(__SSE2__)
    const __m128i *lanes = (const __m128i *)values, target = _mm_set1_epi16((short)wanted);
    for (int half = 0; half < 2; half++) {
        __m128i low = _mm_cmpeq_epi16(_mm_loadu_si128(lanes + 2 * half), target);
        __m128i high = _mm_cmpeq_epi16(_mm_loadu_si128(lanes + 2 * half + 1), target);
        matches |= (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(low, high)) << (16 * half);
    }
#else
    for (int i = 0; i < 32; i++) matches |= (uint32_t)(values[i] == wanted) << i;
#endif
    return matches;
}
