# The learner's layers, forward and back. `lanes` is a constant at each call, so that a block's loop unrolls.
from libc.string cimport memcpy

from niwashi.ai.evaluation.encoder cimport Feature
from niwashi.ai.evaluation.numerics cimport keep_rows_apart
from niwashi.ai.net.shape cimport CEILING, TOWER_BLOCK

cdef enum:
    DOT_LANES = 16


cdef inline void add_scaled(float* target, const float* source, float factor, Py_ssize_t width) noexcept nogil:
    cdef Py_ssize_t unit
    for unit in range(width):
        target[unit] += factor * source[unit]


cdef inline float dot(const float* first, const float* second, Py_ssize_t width, Py_ssize_t lanes) noexcept nogil:
    """In separate sums, as the compiler may not reorder a sum of floats."""
    cdef float sums[DOT_LANES]
    cdef float total = 0
    cdef Py_ssize_t _block, part, lane
    for _block in range(width // lanes):
        for lane in range(DOT_LANES):
            sums[lane] = first[lane] * second[lane]
        for part in range(1, lanes // DOT_LANES):
            for lane in range(DOT_LANES):
                sums[lane] += first[part * DOT_LANES + lane] * second[part * DOT_LANES + lane]
        for lane in range(4):
            sums[lane] += sums[lane + 4] + (sums[lane + 8] + sums[lane + 12])
        total += (sums[0] + sums[1]) + (sums[2] + sums[3])
        first, second = first + lanes, second + lanes
    return total


cdef inline void gather(
    float* sums, const float* table, Py_ssize_t width, Py_ssize_t lanes, const Feature* rows, int count
) noexcept nogil:
    cdef float totals[TOWER_BLOCK]
    cdef Py_ssize_t block, index
    for block in range(width // lanes):
        memcpy(totals, sums + block * lanes, lanes * sizeof(float))
        for index in range(count):
            keep_rows_apart()
            add_scaled(totals, table + rows[index] * width + block * lanes, 1, lanes)
        memcpy(sums + block * lanes, totals, lanes * sizeof(float))


cdef inline void scatter(
    float* table, Py_ssize_t width, Py_ssize_t lanes, const Feature* rows, int count, const float* sums
) noexcept nogil:
    cdef float local[TOWER_BLOCK]
    cdef Py_ssize_t block, index
    for block in range(width // lanes):
        memcpy(local, sums + block * lanes, lanes * sizeof(float))
        for index in range(count):
            keep_rows_apart()
            add_scaled(table + rows[index] * width + block * lanes, local, 1, lanes)


cdef inline void activate(float* sums, Py_ssize_t width) noexcept nogil:
    cdef float floor = 0, ceiling = CEILING
    cdef Py_ssize_t unit
    for unit in range(width):
        sums[unit] = min(max(sums[unit], floor), ceiling)


cdef inline void deactivate(float* slopes, const float* activations, Py_ssize_t width) noexcept nogil:
    """A clipped unit passes no slope back."""
    cdef Py_ssize_t unit
    for unit in range(width):
        slopes[unit] = slopes[unit] if (activations[unit] > 0) & (activations[unit] < CEILING) else 0


cdef inline void forward(
    const float* weights, const float* bias, const float* inputs, Py_ssize_t width, Py_ssize_t lanes, float* outputs,
    Py_ssize_t size,
) noexcept nogil:
    cdef Py_ssize_t unit
    for unit in range(size):
        outputs[unit] = bias[unit] + dot(weights + unit * width, inputs, width, lanes)


cdef inline void backward(
    const float* weights, float* weight_slopes, float* bias_slopes, const float* inputs, float* input_slopes,
    Py_ssize_t width, Py_ssize_t lanes, const float* output_slopes, Py_ssize_t size,
) noexcept nogil:
    cdef float totals[TOWER_BLOCK]
    cdef float local_inputs[TOWER_BLOCK]
    cdef Py_ssize_t block, unit, start
    add_scaled(bias_slopes, output_slopes, 1, size)
    for block in range(width // lanes):
        start = block * lanes
        memcpy(totals, input_slopes + start, lanes * sizeof(float))
        memcpy(local_inputs, inputs + start, lanes * sizeof(float))
        for unit in range(size):
            if output_slopes[unit]:
                add_scaled(totals, weights + unit * width + start, output_slopes[unit], lanes)
                add_scaled(weight_slopes + unit * width + start, local_inputs, output_slopes[unit], lanes)
        memcpy(input_slopes + start, totals, lanes * sizeof(float))
