"""Inference. The loops are plain, so that the compiler vectorises them for each instruction set."""

cimport cython
from libc.stdint cimport INT16_MAX, int64_t, uintptr_t
from libc.string cimport memcpy, memset

from niwashi.ai.evaluation.numerics cimport keep_rows_apart
from niwashi.ai.net.shape cimport (
    BLOCK, CEILING, CLUE_LIMIT, FRACTION_BITS, HEADS, MAX_LAYER, MAX_TOWER, ONE, TOWER_BLOCK, WEIGHT_LIMIT,
)

from niwashi.ai.net.shape import tensor_offsets

cdef enum:
    CONTEXT_LIMIT = 8 * ONE
    CACHE_LINE = 64


def fixed_point(const float[::1] values not None):
    cdef bytearray result = bytearray(values.shape[0] * sizeof(int16_t))
    cdef int16_t* fixed = <int16_t*><char*>result
    cdef Py_ssize_t index
    for index in range(values.shape[0]):
        if not abs(values[index]) <= CLUE_LIMIT:
            raise ValueError("a weight is out of range, or not a number")
        # The offset makes the cast, which drops the fraction, round to the nearest.
        fixed[index] = <int32_t>(<double>values[index] * ONE + (CLUE_LIMIT * ONE + 0.5)) - CLUE_LIMIT * ONE
    return bytes(result)


@cython.final
cdef class Network:
    def __cinit__(self, const int16_t[::1] weights not None, shape):
        cdef Sizes sizes = shape._asdict()
        cdef Offsets at = tensor_offsets(shape)
        cdef Py_ssize_t index, rows = sizes.features + sizes.move_features
        if weights.shape[0] != at.end:
            raise ValueError(f"a net of this shape has {at.end} weights, not {weights.shape[0]}")
        if peak_of(&weights[0], at.clues) > WEIGHT_LIMIT * ONE or peak_of(&weights[0], at.end) > CLUE_LIMIT * ONE:
            raise ValueError("a weight is out of range")
        self.shape = shape
        self.memory = bytearray(sizes.clues * sizeof(float) + CACHE_LINE + (at.clues + rows) * sizeof(int16_t))
        self.clue_weights = <float*><char*>self.memory
        cdef int16_t* aligned = <int16_t*>((<uintptr_t>(self.clue_weights + sizes.clues) | (CACHE_LINE - 1)) + 1)
        self.layers.sizes, self.layers.at, self.layers.weights = sizes, at, aligned
        self.layers.peaks, self.layers.move_peaks = aligned + at.clues, aligned + at.clues + sizes.features
        memcpy(aligned, &weights[0], at.clues * sizeof(int16_t))
        for index in range(sizes.clues):
            self.clue_weights[index] = weights[at.clues + index] / <float>ONE
        for index in range(sizes.features):
            self.layers.peaks[index] = peak_of(aligned + at.features + index * sizes.tower, sizes.tower)
        for index in range(sizes.move_features):
            self.layers.move_peaks[index] = peak_of(aligned + at.move_features + index * sizes.context, sizes.context)

    def outputs(self, const Feature[::1] features not None, const Feature[::1] move_features not None):
        cdef int32_t sums[MAX_TOWER]
        cdef float heads[HEADS]
        cdef float logit
        cdef int end = move_features.shape[0]
        if max(features) >= self.shape.features or max(move_features) >= self.shape.move_features:
            raise ValueError("no such feature")
        add_features(&self.layers, NULL, &features[0], features.shape[0], sums)
        read_heads(&self.layers, sums, heads)
        rate_features(&self.layers, sums, &move_features[0], &end, 1, &logit)
        return heads, logit


cdef int peak_of(const int16_t* weights, Py_ssize_t count) noexcept nogil:
    cdef int16_t least = 0, most = 0
    cdef Py_ssize_t index
    for index in range(count):
        least, most = min(least, weights[index]), max(most, weights[index])
    return max(-<int>least, <int>most)


cdef inline void add_rows(
    const int16_t* table, Py_ssize_t width, const int16_t* peaks, const Feature* rows, const Feature* end,
    Py_ssize_t lanes, int32_t* sums,
) noexcept nogil:
    """Add one block of each row. Nearly always a single run takes them all."""
    cdef int16_t run[TOWER_BLOCK]  # a local, so that it stays in registers
    cdef const int16_t* row
    cdef Py_ssize_t unit
    cdef int room
    while rows != end:
        for unit in range(lanes):
            run[unit] = 0
        room = INT16_MAX
        while rows != end and room >= peaks[rows[0]]:
            keep_rows_apart()
            row = table + rows[0] * width
            for unit in range(lanes):
                run[unit] += row[unit]
            room -= peaks[rows[0]]
            rows += 1
        for unit in range(lanes):
            sums[unit] += run[unit]


cdef inline void activate(const int32_t* sums, Py_ssize_t lanes, int16_t* activations) noexcept nogil:
    cdef int32_t floor = 0, ceiling = CEILING * ONE
    cdef Py_ssize_t unit
    for unit in range(lanes):
        activations[unit] = min(max(sums[unit], floor), ceiling)


cdef inline int32_t dot(const int16_t* first, const int16_t* second, Py_ssize_t lanes) noexcept nogil:
    cdef int32_t total = 0
    cdef Py_ssize_t unit
    for unit in range(lanes):
        total += first[unit] * second[unit]
    return total


cdef inline void apply_layer(
    const int32_t* sums, Py_ssize_t width, const int16_t* weights, const int16_t* bias, Py_ssize_t size,
    int32_t low, int32_t high, int16_t* outputs,
) noexcept nogil:
    cdef int16_t tower[TOWER_BLOCK]
    cdef int32_t totals[MAX_LAYER]
    cdef Py_ssize_t block, first, unit
    for unit in range(size):
        totals[unit] = bias[unit]
    for block in range(width // TOWER_BLOCK):
        first = block * TOWER_BLOCK
        activate(sums + first, TOWER_BLOCK, tower)
        for unit in range(size):
            totals[unit] += (dot(tower, weights + unit * width + first, TOWER_BLOCK) + ONE // 2) >> FRACTION_BITS
    for unit in range(size):
        outputs[unit] = min(max(totals[unit], low), high)


cdef Vectorised add_features(
    const Layers* layers, const int32_t* start, const Feature* features, int count, int32_t* sums
) noexcept nogil:
    cdef const int16_t* table = layers.weights + layers.at.features
    cdef Py_ssize_t block, first, unit, width = layers.sizes.tower
    cdef int32_t totals[TOWER_BLOCK]
    for block in range(width // TOWER_BLOCK):
        first = block * TOWER_BLOCK
        for unit in range(TOWER_BLOCK):
            totals[unit] = 0 if start == NULL else start[first + unit]
        add_rows(table + first, width, layers.peaks, features, features + count, TOWER_BLOCK, totals)
        for unit in range(TOWER_BLOCK):
            sums[first + unit] = totals[unit]


cdef Vectorised read_heads(const Layers* layers, const int32_t* sums, float* heads) noexcept nogil:
    cdef const int16_t* weights = layers.weights
    cdef int16_t hidden[MAX_LAYER]
    cdef Py_ssize_t head, block, first, size = layers.sizes.hidden
    cdef int64_t total
    apply_layer(
        sums, layers.sizes.tower, weights + layers.at.hidden_weight, weights + layers.at.hidden_bias, size,
        0, CEILING * ONE, hidden,
    )
    for head in range(HEADS):
        total = weights[layers.at.heads_bias + head] * ONE
        for block in range(size // BLOCK):
            first = block * BLOCK
            total += dot(hidden + first, weights + layers.at.heads_weight + head * size + first, BLOCK)
        heads[head] = as_float(total)


cdef Vectorised rate_features(
    const Layers* layers, const int32_t* tower_sums, const Feature* features, const int* ends, int count, float* logits
) noexcept nogil:
    cdef const int16_t* weights = layers.weights
    cdef const int16_t* table = weights + layers.at.move_features
    cdef int16_t context[MAX_LAYER]
    cdef int16_t move[BLOCK]
    cdef int32_t sums[BLOCK]
    cdef Py_ssize_t index, block, first, start = 0, size = layers.sizes.context
    cdef int64_t total
    apply_layer(
        tower_sums, layers.sizes.tower, weights + layers.at.context_weight, weights + layers.at.context_bias, size,
        -CONTEXT_LIMIT, CONTEXT_LIMIT, context,
    )
    for index in range(count):
        total = 0
        for block in range(size // BLOCK):
            first = block * BLOCK
            memset(sums, 0, sizeof(sums))
            add_rows(table + first, size, layers.move_peaks, features + start, features + ends[index], BLOCK, sums)
            activate(sums, BLOCK, move)
            total += dot(move, context + first, BLOCK)
        logits[index] = as_float(total)
        start = ends[index]


cdef inline float as_float(int64_t product) noexcept nogil:
    return product * (<float>1 / (ONE * ONE))
