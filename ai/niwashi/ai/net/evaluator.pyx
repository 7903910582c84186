"""The net as an evaluator."""

cimport cython
from libc.stdint cimport int16_t

from niwashi.ai.evaluation.encoder cimport MAX_FEATURES, MAX_MOVE_FEATURES, Feature
from niwashi.ai.evaluation.evaluator cimport Value, share_wins
from niwashi.ai.net.network cimport add_features, rate_features, read_context, read_heads
from niwashi.ai.net.shape cimport CONTEXT, HEADS, POINTS_TO_COME, POINTS_UNIT, STRENGTH, WIDTH
from niwashi.engine.core.contract cimport MAX_MOVES, Move


@cython.final
cdef class NetEvaluator(Evaluator):
    def __cinit__(self, Network network not None, Encoder encoder not None):
        if (network.feature_count, network.move_feature_count) != (encoder.feature_count, encoder.move_feature_count):
            raise ValueError("this net was made for other features")
        self.network, self.encoder = network, encoder

    cdef void evaluate(self, const State* world, Value* value) noexcept nogil:
        cdef Feature features[MAX_FEATURES]
        cdef int16_t table[WIDTH]
        cdef int16_t sums[WIDTH]
        cdef float heads[HEADS]
        cdef int seat, table_count = self.encoder.encode_table(self.rules, world, features)
        add_features(&self.network.layers, NULL, features, table_count, table)
        for seat in range(world.header.players):
            add_features(&self.network.layers, table, features, self.encoder.encode_seat(world, seat, features), sums)
            read_heads(&self.network.layers, sums, heads)
            value.wins[seat] = heads[STRENGTH]
            value.points[seat] = self.rules.score(world, seat) + max(heads[POINTS_TO_COME] * POINTS_UNIT, 0)
        share_wins(world, value)

    cdef void read_seat(self, const State* state, int seat, float* heads) noexcept nogil:
        cdef int16_t sums[WIDTH]
        sum_tower(self, state, seat, sums)
        read_heads(&self.network.layers, sums, heads)

    cdef void rate_moves(self, const State* state, const Move* moves, int count, float* logits) noexcept nogil:
        cdef Feature features[MAX_MOVES * MAX_MOVE_FEATURES]
        cdef int ends[MAX_MOVES]
        cdef int16_t sums[WIDTH]
        cdef int16_t context[CONTEXT]
        cdef int index, end = 0
        sum_tower(self, state, state.header.actor, sums)
        read_context(&self.network.layers, sums, context)
        for index in range(count):
            end += self.encoder.encode_move(state, moves[index], features + end)
            ends[index] = end
        rate_features(&self.network.layers, context, features, ends, count, logits)


cdef inline void sum_tower(NetEvaluator evaluator, const State* state, int seat, int16_t* sums) noexcept nogil:
    cdef Feature features[2 * MAX_FEATURES]
    cdef int count = evaluator.encoder.encode_table(evaluator.rules, state, features)
    count += evaluator.encoder.encode_seat(state, seat, features + count)
    add_features(&evaluator.network.layers, NULL, features, count, sums)
