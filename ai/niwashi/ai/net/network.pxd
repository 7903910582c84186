# A net in 16-bit fixed point. Integer sums come out the same in any order, so every instruction set agrees.
cimport cython
from libc.stdint cimport int16_t

from niwashi.ai.evaluation.encoder cimport Feature
from niwashi.ai.evaluation.numerics cimport Vectorised


cdef struct Layers:
    int16_t* hidden
    int16_t* context
    int16_t* heads
    int16_t* hidden_bias
    int16_t* context_bias
    int16_t* features
    int16_t* move_features
    int16_t* head_bias


@cython.final
cdef class Network:
    """It never changes, so threads share it."""
    cdef Layers layers
    cdef const float* clue_weights
    cdef readonly int feature_count, move_feature_count
    cdef void* memory
    cdef bytes clues


# WIDTH sums: `start`, which may be NULL, plus each feature's row.
cdef Vectorised add_features(
    const Layers* layers, const int16_t* start, const Feature* features, int count, int16_t* sums
) noexcept nogil
cdef Vectorised read_heads(const Layers* layers, const int16_t* sums, float* heads) noexcept nogil
cdef Vectorised read_context(const Layers* layers, const int16_t* sums, int16_t* context) noexcept nogil
# The moves' features follow each other, and `ends` says where each move's stop.
cdef Vectorised rate_features(
    const Layers* layers, const int16_t* context, const Feature* features, const int* ends, int count, float* logits
) noexcept nogil
