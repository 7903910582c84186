# exp and log from additions and multiplications alone. libm's differ between machines, and so would our answers.
from libc.stdint cimport int32_t
from libc.string cimport memcpy


cdef extern from "niwashi/ai/evaluation/vectorised.h" nogil:
    # As a return type, `void`. The function is compiled for several instruction sets, and one is chosen at run time.
    ctypedef void Vectorised "NIWASHI_VECTORISED void"
    void keep_rows_apart "niwashi_keep_rows_apart"() noexcept


cdef inline float exponential(float x) noexcept nogil:
    """Within 1 part in 10,000, for x from -80 to 80; flat beyond."""
    cdef float doublings = min(max(x, <float>-80), <float>80) * <float>1.44269504 + 127
    cdef int32_t whole = <int32_t>doublings
    cdef float rest = doublings - whole, power
    whole <<= 23
    memcpy(&power, &whole, 4)
    return power * (1 + rest * (<float>0.6951786 + rest * (<float>0.2262931 + rest * <float>0.0785283)))


cdef inline float logarithm(float x) noexcept nogil:
    """Within 0.0001, for a normal, positive x."""
    cdef int32_t bits
    cdef float mantissa
    memcpy(&bits, &x, 4)
    cdef int doublings = (bits >> 23) - 127
    bits = (bits & 0x7FFFFF) | 0x3F800000
    memcpy(&mantissa, &bits, 4)
    cdef float z = (mantissa - 1) / (mantissa + 1), square = z * z
    return doublings * <float>0.69314718 + z * (2 + square * (<float>0.66566 + square * <float>0.44406))


cdef inline void softmax(float* values, int count) noexcept nogil:
    cdef float top = values[0], total = 0
    cdef int index
    for index in range(1, count):
        top = max(top, values[index])
    for index in range(count):
        values[index] = exponential(values[index] - top)
        total += values[index]
    for index in range(count):
        values[index] /= total


cdef inline int index_of_largest(const float* values, int count) noexcept nogil:
    cdef int index, best = 0
    cdef float top = values[0]
    for index in range(1, count):
        if values[index] > top:
            best, top = index, values[index]
    return best


cdef inline int clamp(int value, int low, int high) noexcept nogil:
    return min(max(value, low), high)
