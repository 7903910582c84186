"""Backpropagation and Adam for the net of `net/shape.pxd`, in floats.

A lesson touches about a hundred rows of the first layer, which a general library would treat as dense or pay to gather.
"""

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy, memset

from niwashi.ai.evaluation.encoder cimport Feature
from niwashi.ai.evaluation.numerics cimport Vectorised, logarithm, softmax
from niwashi.ai.net.shape cimport (
    BLOCK, HEADS, MAX_LAYER, MAX_TOWER, POINTS_TO_COME, STRENGTH, TOWER_BLOCK, WEIGHT_LIMIT, Offsets, Sizes,
)
from niwashi.ai.training.layers cimport activate, add_scaled, backward, deactivate, dot, forward, gather, scatter
from niwashi.ai.training.lesson cimport MAX_RATED, Lesson
from niwashi.engine.core.contract cimport MAX_SEATS

from niwashi.ai.net.shape import tensor_offsets

LESSON_BYTES = sizeof(Lesson)

# How much each loss counts, beside that of the shares of the win.
cdef float POINTS_WEIGHT = 0.5
cdef float POLICY_WEIGHT = 0.05

cdef float MOMENTUM = 0.9
cdef float MEMORY = 0.999
cdef float EPSILON = 1e-3  # of slopes summed over a minibatch; it keeps the rarest features from jumping
cdef float DECAY = 0.01

cdef enum:
    MINIBATCH = 1024


cdef struct Net:
    Sizes sizes
    Offsets at
    const float* weights
    float* slopes  # of the loss, by each weight


cdef struct Tower:
    const Feature* features
    float activations[MAX_TOWER]
    float hidden[MAX_LAYER]
    float heads[HEADS]
    float slopes[MAX_TOWER]  # by each activation
    float head_slopes[HEADS]


cdef struct Losses:
    double total
    double value
    double points
    double policy
    long decisions


@cython.final
cdef class Learner:
    cdef float[:, ::1] state
    cdef float[::1] slopes
    cdef Net net

    def __cinit__(self, float[:, ::1] state not None, float[::1] slopes not None, shape):
        self.state, self.slopes = state, slopes
        self.net.sizes, self.net.at = shape._asdict(), tensor_offsets(shape)
        if state.shape[0] != 3 or state.shape[1] != self.net.at.end or slopes.shape[0] != self.net.at.end:
            raise ValueError("the learner's state has the wrong shape")
        self.net.weights, self.net.slopes = &state[0, 0], &slopes[0]

    def learn(self, const uint8_t[::1] lessons, const uint8_t[::1] features, const uint32_t[::1] order, float rate):
        cdef const Lesson* lesson
        cdef Losses losses = Losses(0, 0, 0, 0, 0)
        cdef Py_ssize_t index, count = order.shape[0], steps = max(count // MINIBATCH, 1), taken = 0
        with nogil:
            for index in range(count):
                lesson = <const Lesson*>&lessons[0] + order[index]
                study(&self.net, lesson, <const Feature*>&features[0] + lesson.start, &losses)
                if rate and (index + 1) * steps >= (taken + 1) * count:
                    taken += 1
                    descend(
                        &self.state[0, 0], &self.state[1, 0], &self.state[2, 0], self.net.slopes, self.net.at.clues,
                        rate,
                    )
        count = max(count, 1)
        return losses.total, losses.value / count, losses.points / count, losses.policy / max(losses.decisions, 1)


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


cdef Vectorised study(const Net* net, const Lesson* lesson, const Feature* features, Losses* losses) noexcept nogil:
    """Add one lesson's slopes."""
    cdef Tower towers[MAX_SEATS]
    cdef float table[MAX_TOWER]
    cdef const Feature* following = features + lesson.table_length
    cdef float* rows = net.slopes + net.at.features
    cdef Py_ssize_t width = net.sizes.tower
    cdef Tower* tower
    cdef int index, seat
    memset(table, 0, width * sizeof(float))
    gather(table, net.weights + net.at.features, width, TOWER_BLOCK, features, lesson.table_length)
    for index in range(lesson.players):
        seat = (lesson.mover + 1 + index) % lesson.players
        pass_forward(net, &towers[seat], table, following, lesson.seat_lengths[seat])
        following += lesson.seat_lengths[seat]
    compare_heads(towers, lesson, losses)
    if lesson.rated:
        study_moves(net, &towers[lesson.mover], lesson, following, losses)
    memset(table, 0, width * sizeof(float))
    for seat in range(lesson.players):
        tower = &towers[seat]
        pass_back(net, tower)
        scatter(rows, width, TOWER_BLOCK, tower.features, lesson.seat_lengths[seat], tower.slopes)
        add_scaled(table, tower.slopes, 1, width)
    scatter(rows, width, TOWER_BLOCK, features, lesson.table_length, table)


cdef inline void pass_forward(
    const Net* net, Tower* tower, const float* table, const Feature* features, int count
) noexcept nogil:
    cdef const float* weights = net.weights
    cdef Py_ssize_t width = net.sizes.tower, size = net.sizes.hidden
    tower.features = features
    memset(tower.slopes, 0, width * sizeof(float))
    memcpy(tower.activations, table, width * sizeof(float))
    gather(tower.activations, weights + net.at.features, width, TOWER_BLOCK, features, count)
    activate(tower.activations, width)
    forward(
        weights + net.at.hidden_weight, weights + net.at.hidden_bias, tower.activations, width, TOWER_BLOCK,
        tower.hidden, size,
    )
    activate(tower.hidden, size)
    forward(weights + net.at.heads_weight, weights + net.at.heads_bias, tower.hidden, size, BLOCK, tower.heads, HEADS)


cdef inline void pass_back(const Net* net, Tower* tower) noexcept nogil:
    cdef float hidden[MAX_LAYER]
    cdef Py_ssize_t width = net.sizes.tower, size = net.sizes.hidden
    memset(hidden, 0, size * sizeof(float))
    backward(
        net.weights + net.at.heads_weight, net.slopes + net.at.heads_weight, net.slopes + net.at.heads_bias,
        tower.hidden, hidden, size, BLOCK, tower.head_slopes, HEADS,
    )
    deactivate(hidden, tower.hidden, size)
    backward(
        net.weights + net.at.hidden_weight, net.slopes + net.at.hidden_weight, net.slopes + net.at.hidden_bias,
        tower.activations, tower.slopes, width, TOWER_BLOCK, hidden, size,
    )
    deactivate(tower.slopes, tower.activations, width)


cdef inline float divergence(float wanted, float given) noexcept nogil:
    return wanted * (logarithm(wanted + <float>1e-9) - logarithm(given + <float>1e-9))


cdef inline void compare_heads(Tower* towers, const Lesson* lesson, Losses* losses) noexcept nogil:
    """Set the heads' slopes."""
    cdef float shares[MAX_SEATS]
    cdef float win, points_miss, loss, weight = lesson.value_weight
    cdef Tower* tower
    cdef int seat
    for seat in range(lesson.players):
        shares[seat] = towers[seat].heads[STRENGTH]
    softmax(shares, lesson.players)
    for seat in range(lesson.players):
        tower, win = &towers[seat], lesson.wins[seat]
        points_miss = tower.heads[POINTS_TO_COME] - lesson.points_to_come[seat]
        tower.head_slopes[STRENGTH] = weight * (shares[seat] - win)
        tower.head_slopes[POINTS_TO_COME] = weight * POINTS_WEIGHT * points_miss
        loss = weight * divergence(win, shares[seat])
        losses.value += loss
        losses.points += points_miss * points_miss / lesson.players
        losses.total += loss + weight * POINTS_WEIGHT * points_miss * points_miss / 2


cdef inline void study_moves(
    const Net* net, Tower* tower, const Lesson* lesson, const Feature* features, Losses* losses
) noexcept nogil:
    """Add the policy's slopes."""
    cdef float context[MAX_LAYER]
    cdef float context_slopes[MAX_LAYER]
    cdef float move_slopes[MAX_LAYER]
    cdef float moves[MAX_RATED][MAX_LAYER]
    cdef float shares[MAX_RATED]
    cdef const Feature* following = features
    cdef Py_ssize_t width = net.sizes.tower, size = net.sizes.context
    cdef float slope, loss = 0
    cdef int index
    forward(
        net.weights + net.at.context_weight, net.weights + net.at.context_bias, tower.activations, width, TOWER_BLOCK,
        context, size,
    )
    for index in range(lesson.rated):
        memset(moves[index], 0, size * sizeof(float))
        gather(moves[index], net.weights + net.at.move_features, size, BLOCK, following, lesson.move_lengths[index])
        activate(moves[index], size)
        shares[index] = dot(moves[index], context, size, BLOCK)
        following += lesson.move_lengths[index]
    softmax(shares, lesson.rated)
    memset(context_slopes, 0, size * sizeof(float))
    for index in range(lesson.rated):
        loss += divergence(lesson.preferences[index], shares[index])
        slope = POLICY_WEIGHT * (shares[index] - lesson.preferences[index])
        if abs(slope) > <float>1e-6:
            add_scaled(context_slopes, moves[index], slope, size)
            memset(move_slopes, 0, size * sizeof(float))
            add_scaled(move_slopes, context, slope, size)
            deactivate(move_slopes, moves[index], size)
            scatter(net.slopes + net.at.move_features, size, BLOCK, features, lesson.move_lengths[index], move_slopes)
        features += lesson.move_lengths[index]
    backward(
        net.weights + net.at.context_weight, net.slopes + net.at.context_weight, net.slopes + net.at.context_bias,
        tower.activations, tower.slopes, width, TOWER_BLOCK, context_slopes, size,
    )
    losses.policy += loss
    losses.total += POLICY_WEIGHT * loss
    losses.decisions += 1
