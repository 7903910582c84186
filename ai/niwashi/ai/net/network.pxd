# A net in 16-bit fixed point. Integer sums come out the same in any order, so every instruction set agrees.
cimport cython
from libc.stdint cimport int16_t, int32_t

from niwashi.ai.evaluation.encoder cimport Feature
from niwashi.ai.evaluation.numerics cimport Vectorised
from niwashi.ai.net.shape cimport Offsets, Sizes


cdef struct Layers:
    Sizes sizes
    Offsets at
    int16_t* weights
    # The largest size of a weight in each feature's row. Rows are added in 16 bits only while their peaks fit in them.
    int16_t* peaks
    int16_t* move_peaks


@cython.final
cdef class Network:
    """It never changes, so threads share it."""
    cdef Layers layers
    cdef float* clue_weights
    cdef readonly object shape
    cdef bytearray memory


# A tower's sums: `start`, which may be NULL, plus each feature's row.
cdef Vectorised add_features(
    const Layers* layers, const int32_t* start, const Feature* features, int count, int32_t* sums
) noexcept nogil
cdef Vectorised read_heads(const Layers* layers, const int32_t* sums, float* heads) noexcept nogil
# The moves' features follow each other, and `ends` says where each move's stop.
cdef Vectorised rate_features(
    const Layers* layers, const int32_t* tower_sums, const Feature* features, const int* ends, int count, float* logits
) noexcept nogil
