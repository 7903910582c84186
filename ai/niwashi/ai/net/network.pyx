"""Inference. The loops are plain, so that the compiler vectorises them for each instruction set."""

cimport cython
from libc.stdint cimport int32_t, uintptr_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from niwashi.ai.net.shape cimport CEILING, CONTEXT, HEADS, HIDDEN, WEIGHT_LIMIT, WIDTH, Tensors, locate_tensors
from niwashi.ai.evaluation.numerics cimport Vectorised, keep_rows_apart

cdef enum:
    FRACTION_BITS = 10
    ONE = 1 << FRACTION_BITS
    CONTEXT_LIMIT = 8 * ONE
    CACHE_LINE = 64
    CLUE_LIMIT = 8


@cython.final
cdef class Network:
    def __cinit__(self, const float[::1] parameters not None, int features, int move_features, int clues):
        cdef Tensors tensors = locate_tensors(&parameters[0], features, move_features)
        cdef Py_ssize_t count = tensors.clues - tensors.hidden
        if parameters.shape[0] != count + clues:
            raise ValueError(f"a net of this game has {count + clues} weights, not {parameters.shape[0]}")
        if not (are_within(tensors.hidden, count, WEIGHT_LIMIT) and are_within(tensors.clues, clues, CLUE_LIMIT)):
            raise ValueError("a weight is out of range, or not a number")
        self.memory = malloc(count * sizeof(int16_t) + CACHE_LINE)
        if self.memory == NULL:
            raise MemoryError("no memory for the net")
        cdef int16_t* fixed = <int16_t*>((<uintptr_t>self.memory + CACHE_LINE) & ~<uintptr_t>(CACHE_LINE - 1))
        quantise(tensors.hidden, count, fixed)
        self.layers = Layers(
            hidden=fixed,
            context=fixed + (tensors.context - tensors.hidden),
            heads=fixed + (tensors.heads - tensors.hidden),
            hidden_bias=fixed + (tensors.hidden_bias - tensors.hidden),
            context_bias=fixed + (tensors.context_bias - tensors.hidden),
            features=fixed + (tensors.features - tensors.hidden),
            move_features=fixed + (tensors.move_features - tensors.hidden),
            head_bias=fixed + (tensors.head_bias - tensors.hidden),
        )
        self.clues = (<const char*>tensors.clues)[:clues * sizeof(float)]
        self.clue_weights = <const float*><const char*>self.clues
        self.feature_count, self.move_feature_count = features, move_features

    def __dealloc__(self):
        free(self.memory)

    def heads(self, const Feature[::1] features not None):
        cdef int16_t sums[WIDTH]
        cdef float heads[HEADS]
        if max(features) >= self.feature_count:
            raise ValueError("no such feature")
        add_features(&self.layers, NULL, &features[0], features.shape[0], sums)
        read_heads(&self.layers, sums, heads)
        return heads


cdef bint are_within(const float* values, Py_ssize_t count, float limit) noexcept nogil:
    cdef Py_ssize_t index
    cdef int faults = 0
    for index in range(count):
        faults |= not abs(values[index]) <= limit
    return not faults


cdef void quantise(const float* values, Py_ssize_t count, int16_t* fixed) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(count):
        # The offset makes the cast, which drops the fraction, round to the nearest.
        fixed[index] = <int32_t>(values[index] * ONE + <float>(WEIGHT_LIMIT * ONE + 0.5)) - WEIGHT_LIMIT * ONE


cdef inline void sum_rows(
    const int16_t* table, Py_ssize_t width, const Feature* rows, Py_ssize_t count, int16_t* sums
) noexcept nogil:
    cdef const int16_t* row
    cdef Py_ssize_t index, unit
    for index in range(count):
        keep_rows_apart()
        row = table + rows[index] * width
        for unit in range(width):
            sums[unit] += row[unit]


cdef inline void activate(const int16_t* sums, Py_ssize_t width, int16_t* activations) noexcept nogil:
    cdef int16_t floor = 0, ceiling = CEILING * ONE
    cdef Py_ssize_t unit
    for unit in range(width):
        activations[unit] = min(max(sums[unit], floor), ceiling)


cdef inline int32_t dot(const int16_t* first, const int16_t* second, Py_ssize_t width) noexcept nogil:
    cdef int32_t total = 0
    cdef Py_ssize_t unit
    for unit in range(width):
        total += first[unit] * second[unit]
    return total


cdef inline void apply_layer(
    const int16_t* sums, const int16_t* weights, const int16_t* bias, Py_ssize_t size, int low, int high, int16_t* out
) noexcept nogil:
    cdef int16_t tower[WIDTH]
    cdef int32_t totals[WIDTH]
    cdef Py_ssize_t unit
    activate(sums, WIDTH, tower)
    for unit in range(size):
        totals[unit] = dot(tower, weights + unit * WIDTH, WIDTH)
    for unit in range(size):
        out[unit] = min(max(((totals[unit] + ONE // 2) >> FRACTION_BITS) + bias[unit], low), high)


cdef Vectorised add_features(
    const Layers* layers, const int16_t* start, const Feature* features, int count, int16_t* sums
) noexcept nogil:
    cdef int16_t totals[WIDTH]  # a local, so that it stays in registers
    if start == NULL:
        memset(totals, 0, sizeof(totals))
    else:
        memcpy(totals, start, sizeof(totals))
    sum_rows(layers.features, WIDTH, features, count, totals)
    memcpy(sums, totals, sizeof(totals))


cdef Vectorised read_heads(const Layers* layers, const int16_t* sums, float* heads) noexcept nogil:
    cdef int16_t hidden[HIDDEN]
    cdef Py_ssize_t head
    apply_layer(sums, layers.hidden, layers.hidden_bias, HIDDEN, 0, CEILING * ONE, hidden)
    for head in range(HEADS):
        heads[head] = as_float(dot(hidden, layers.heads + head * HIDDEN, HIDDEN) + layers.head_bias[head] * ONE)


cdef Vectorised read_context(const Layers* layers, const int16_t* sums, int16_t* context) noexcept nogil:
    apply_layer(sums, layers.context, layers.context_bias, CONTEXT, -CONTEXT_LIMIT, CONTEXT_LIMIT, context)


cdef Vectorised rate_features(
    const Layers* layers, const int16_t* context, const Feature* features, const int* ends, int count, float* logits
) noexcept nogil:
    cdef int16_t sums[CONTEXT]
    cdef Py_ssize_t index, start = 0
    for index in range(count):
        memset(sums, 0, sizeof(sums))
        sum_rows(layers.move_features, CONTEXT, features + start, ends[index] - start, sums)
        activate(sums, CONTEXT, sums)
        logits[index] = as_float(dot(sums, context, CONTEXT))
        start = ends[index]


cdef inline float as_float(int32_t product) noexcept nogil:
    return product * (<float>1 / (ONE * ONE))
