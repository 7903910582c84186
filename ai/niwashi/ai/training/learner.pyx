"""Backpropagation and Adam for the net of `net/shape.pxd`, in floats.

A lesson touches about a hundred rows of the first layer, which a general library would treat as dense or pay to gather.
"""

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy, memset

from niwashi.ai.evaluation.encoder cimport Feature
from niwashi.ai.net.shape cimport (
    CEILING, CONTEXT, HEADS, HIDDEN, LEAD_TO_COME, OWN_WIN_LOGIT, POINTS_TO_COME, STRENGTH, WEIGHT_LIMIT, WIDTH,
    Tensors, locate_tensors,
)
from niwashi.ai.evaluation.numerics cimport Vectorised, exponential, keep_rows_apart, logarithm, softmax
from niwashi.ai.training.lesson cimport MAX_RATED, Lesson
from niwashi.engine.core.contract cimport MAX_SEATS

LESSON_BYTES = sizeof(Lesson)

# How much each loss counts, beside that of the shares of the win.
cdef float OWN_WIN_WEIGHT = 0.7
cdef float POINTS_WEIGHT = 0.3
cdef float LEAD_WEIGHT = 0.6
cdef float POLICY_WEIGHT = 0.05

cdef float MOMENTUM = 0.9
cdef float MEMORY = 0.999
cdef float EPSILON = 1e-3  # of slopes summed over a minibatch; it keeps the rarest features from jumping
cdef float DECAY = 0.01

cdef enum:
    MINIBATCH = 1024
    LANES = 16


cdef struct Tower:
    const Feature* features
    float activations[WIDTH]
    float hidden[HIDDEN]
    float heads[HEADS]
    float slopes[WIDTH]  # of the loss, by each activation
    float head_slopes[HEADS]


cdef struct Losses:
    double value
    double policy
    long decisions


@cython.final
cdef class Learner:
    cdef float[:, ::1] state
    cdef float[::1] scratch
    cdef Tensors weights, slopes

    def __cinit__(self, float[:, ::1] state not None, float[::1] scratch not None, int features, int move_features):
        self.state, self.scratch = state, scratch
        self.weights = locate_tensors(&state[0, 0], features, move_features)
        self.slopes = locate_tensors(&scratch[0], features, move_features)
        if state.shape[0] != 3 or min(state.shape[1], scratch.shape[0]) < self.weights.clues - self.weights.hidden:
            raise ValueError("the learner's state has the wrong shape")

    def learn(self, const uint8_t[::1] lessons, const uint8_t[::1] features, const uint32_t[::1] order, float rate):
        cdef const Lesson* lesson
        cdef Losses losses = Losses(0, 0, 0)
        cdef Py_ssize_t index, count = order.shape[0], steps = max(count // MINIBATCH, 1), taken = 0
        with nogil:
            for index in range(count):
                lesson = <const Lesson*>&lessons[0] + order[index]
                study(&self.weights, &self.slopes, lesson, <const Feature*>&features[0] + lesson.start, &losses)
                if (index + 1) * steps >= (taken + 1) * count:
                    taken += 1
                    descend(
                        &self.state[0, 0], &self.state[1, 0], &self.state[2, 0], self.slopes.hidden,
                        self.weights.clues - self.weights.hidden, rate,
                    )
        return losses.value / max(count, 1), losses.policy / max(losses.decisions, 1)


cdef Vectorised descend(
    float* weights, float* momenta, float* squares, float* slopes, Py_ssize_t count, float rate
) noexcept nogil:
    """One step of AdamW, which also clears the slopes. The tiny terms keep idle rows from going subnormal and slow."""
    cdef float momentum = MOMENTUM, memory = MEMORY, epsilon = EPSILON, kept = 1 - rate * DECAY
    cdef float weight, slope, limit = WEIGHT_LIMIT
    cdef Py_ssize_t index
    for index in range(count):
        slope, slopes[index] = slopes[index] + <float>1e-15, 0
        momenta[index] = momentum * momenta[index] + (1 - momentum) * slope
        squares[index] = memory * squares[index] + (1 - memory) * slope * slope
        weight = kept * weights[index] - rate * momenta[index] / (sqrtf(squares[index]) + epsilon)
        weights[index] = min(max(weight, -limit), limit)


cdef inline void add_scaled(float* target, const float* source, float factor, Py_ssize_t width) noexcept nogil:
    cdef Py_ssize_t unit
    for unit in range(width):
        target[unit] += factor * source[unit]


cdef inline float dot(const float* first, const float* second, Py_ssize_t width) noexcept nogil:
    """In lanes, as the compiler may not reorder a sum of floats."""
    cdef float lanes[LANES]
    cdef Py_ssize_t block, lane
    for lane in range(LANES):
        lanes[lane] = first[lane] * second[lane]
    for block in range(1, width // LANES):
        for lane in range(LANES):
            lanes[lane] += first[block * LANES + lane] * second[block * LANES + lane]
    for lane in range(4):
        lanes[lane] += lanes[lane + 4] + (lanes[lane + 8] + lanes[lane + 12])
    return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3])


cdef inline void gather(
    float* sums, const float* table, Py_ssize_t width, const Feature* rows, int count
) noexcept nogil:
    cdef float totals[WIDTH]
    cdef Py_ssize_t index
    memcpy(totals, sums, width * sizeof(float))
    for index in range(count):
        keep_rows_apart()
        add_scaled(totals, table + rows[index] * width, 1, width)
    memcpy(sums, totals, width * sizeof(float))


cdef inline void scatter(
    float* table, Py_ssize_t width, const Feature* rows, int count, const float* sums
) noexcept nogil:
    cdef float local[WIDTH]
    cdef Py_ssize_t index
    memcpy(local, sums, width * sizeof(float))
    for index in range(count):
        keep_rows_apart()
        add_scaled(table + rows[index] * width, local, 1, width)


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
    const float* weights, const float* bias, const float* inputs, Py_ssize_t width, float* outputs, Py_ssize_t size
) noexcept nogil:
    cdef Py_ssize_t unit
    for unit in range(size):
        outputs[unit] = bias[unit] + dot(weights + unit * width, inputs, width)


cdef inline void backward(
    const float* weights, float* weight_slopes, float* bias_slopes, const float* inputs, float* input_slopes,
    Py_ssize_t width, const float* output_slopes, Py_ssize_t size,
) noexcept nogil:
    cdef float totals[WIDTH]
    cdef float local_inputs[WIDTH]
    cdef Py_ssize_t unit
    memcpy(totals, input_slopes, width * sizeof(float))
    memcpy(local_inputs, inputs, width * sizeof(float))
    for unit in range(size):
        if output_slopes[unit]:
            bias_slopes[unit] += output_slopes[unit]
            add_scaled(totals, weights + unit * width, output_slopes[unit], width)
            add_scaled(weight_slopes + unit * width, local_inputs, output_slopes[unit], width)
    memcpy(input_slopes, totals, width * sizeof(float))


cdef Vectorised study(
    const Tensors* weights, Tensors* slopes, const Lesson* lesson, const Feature* features, Losses* losses
) noexcept nogil:
    """Add one lesson's slopes."""
    cdef Tower towers[MAX_SEATS]
    cdef float table[WIDTH]
    cdef const Feature* following = features + lesson.table_length
    cdef Tower* tower
    cdef int index, seat
    memset(table, 0, sizeof(table))
    gather(table, weights.features, WIDTH, features, lesson.table_length)
    for index in range(lesson.players):
        seat = (lesson.mover + 1 + index) % lesson.players
        climb(weights, &towers[seat], table, following, lesson.seat_lengths[seat])
        following += lesson.seat_lengths[seat]
    losses.value += compare_heads(towers, lesson)
    if lesson.rated:
        losses.policy += study_moves(weights, slopes, &towers[lesson.mover], lesson, following)
        losses.decisions += 1
    memset(table, 0, sizeof(table))
    for seat in range(lesson.players):
        tower = &towers[seat]
        pass_back(weights, slopes, tower)
        scatter(slopes.features, WIDTH, tower.features, lesson.seat_lengths[seat], tower.slopes)
        add_scaled(table, tower.slopes, 1, WIDTH)
    scatter(slopes.features, WIDTH, features, lesson.table_length, table)


cdef inline void climb(
    const Tensors* weights, Tower* tower, const float* table, const Feature* features, int count
) noexcept nogil:
    tower.features = features
    memset(tower.slopes, 0, sizeof(tower.slopes))
    memcpy(tower.activations, table, sizeof(tower.activations))
    gather(tower.activations, weights.features, WIDTH, features, count)
    activate(tower.activations, WIDTH)
    forward(weights.hidden, weights.hidden_bias, tower.activations, WIDTH, tower.hidden, HIDDEN)
    activate(tower.hidden, HIDDEN)
    forward(weights.heads, weights.head_bias, tower.hidden, HIDDEN, tower.heads, HEADS)


cdef inline void pass_back(const Tensors* weights, Tensors* slopes, Tower* tower) noexcept nogil:
    cdef float hidden[HIDDEN]
    memset(hidden, 0, sizeof(hidden))
    backward(weights.heads, slopes.heads, slopes.head_bias, tower.hidden, hidden, HIDDEN, tower.head_slopes, HEADS)
    deactivate(hidden, tower.hidden, HIDDEN)
    backward(weights.hidden, slopes.hidden, slopes.hidden_bias, tower.activations, tower.slopes, WIDTH, hidden, HIDDEN)
    deactivate(tower.slopes, tower.activations, WIDTH)


cdef inline float compare_heads(Tower* towers, const Lesson* lesson) noexcept nogil:
    """Set the heads' slopes, and return the squared error of the seats' points to come."""
    cdef float shares[MAX_SEATS]
    cdef float miss, error = 0
    cdef Tower* tower
    cdef int seat
    for seat in range(lesson.players):
        shares[seat] = towers[seat].heads[STRENGTH]
    softmax(shares, lesson.players)
    for seat in range(lesson.players):
        tower = &towers[seat]
        tower.head_slopes[STRENGTH] = shares[seat] - lesson.wins[seat]
        miss = 1 / (1 + exponential(-tower.heads[OWN_WIN_LOGIT])) - lesson.wins[seat]
        tower.head_slopes[OWN_WIN_LOGIT] = OWN_WIN_WEIGHT * miss * (lesson.players > 1)
        tower.head_slopes[LEAD_TO_COME] = LEAD_WEIGHT * (tower.heads[LEAD_TO_COME] - lesson.lead_to_come[seat])
        miss = tower.heads[POINTS_TO_COME] - lesson.points_to_come[seat]
        tower.head_slopes[POINTS_TO_COME] = POINTS_WEIGHT * miss
        error += miss * miss
    return error / lesson.players


cdef inline float study_moves(
    const Tensors* weights, Tensors* slopes, Tower* tower, const Lesson* lesson, const Feature* features
) noexcept nogil:
    """Add the policy's slopes, and return its divergence from the lesson's preferences."""
    cdef float context[CONTEXT]
    cdef float context_slopes[CONTEXT]
    cdef float move_slopes[CONTEXT]
    cdef float moves[MAX_RATED][CONTEXT]
    cdef float shares[MAX_RATED]
    cdef const Feature* following = features
    cdef float slope, wanted, divergence = 0
    cdef int index
    forward(weights.context, weights.context_bias, tower.activations, WIDTH, context, CONTEXT)
    memset(moves, 0, sizeof(moves))
    for index in range(lesson.rated):
        gather(moves[index], weights.move_features, CONTEXT, following, lesson.move_lengths[index])
        activate(moves[index], CONTEXT)
        shares[index] = dot(moves[index], context, CONTEXT)
        following += lesson.move_lengths[index]
    softmax(shares, lesson.rated)
    memset(context_slopes, 0, sizeof(context_slopes))
    for index in range(lesson.rated):
        wanted = lesson.preferences[index]
        divergence += wanted * (logarithm(wanted + <float>1e-9) - logarithm(shares[index] + <float>1e-9))
        slope = POLICY_WEIGHT * (shares[index] - wanted)
        if abs(slope) > <float>1e-9:
            add_scaled(context_slopes, moves[index], slope, CONTEXT)
            memset(move_slopes, 0, sizeof(move_slopes))
            add_scaled(move_slopes, context, slope, CONTEXT)
            deactivate(move_slopes, moves[index], CONTEXT)
            scatter(slopes.move_features, CONTEXT, features, lesson.move_lengths[index], move_slopes)
        features += lesson.move_lengths[index]
    backward(
        weights.context, slopes.context, slopes.context_bias, tower.activations, tower.slopes, WIDTH, context_slopes,
        CONTEXT,
    )
    return divergence
