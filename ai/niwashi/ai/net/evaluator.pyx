"""The net as an evaluator."""

cimport cython
from libc.stdint cimport int32_t
from libc.string cimport memset

from niwashi.ai.evaluation.encoder cimport MAX_FEATURES, MAX_MOVE_FEATURES, Feature
from niwashi.ai.evaluation.evaluator cimport Value, appeal_of, share_wins
from niwashi.ai.net.network cimport add_features, rate_features, read_heads
from niwashi.ai.net.shape cimport HEADS, MAX_TOWER, POINTS_TO_COME, POINTS_UNIT, STRENGTH
from niwashi.engine.core.contract cimport MAX_MOVES, Move, State


@cython.final
cdef class NetEvaluator(Evaluator):
    def __cinit__(self, Network network not None, Encoder encoder not None):
        if network.shape[:2] != (encoder.feature_count, encoder.move_feature_count):
            raise ValueError("this net was made for other features")
        self.network, self.encoder = network, encoder

    cdef void evaluate(self, const State* world, Value* value) noexcept nogil:
        cdef int32_t table[MAX_TOWER]
        cdef int seat
        sum_table(self, world, table)
        for seat in range(world.header.players):
            value_seat(self, world, seat, table, value)
        share_wins(world, value)

    cdef float appeal(self, const State* state, int worlds, int seat) noexcept nogil:
        """Only the rivals' towers differ between the worlds."""
        cdef int32_t table[MAX_TOWER]
        cdef Value own, value
        cdef float total = 0
        cdef int index, other, players = state.header.players
        memset(&own, 0, sizeof(Value))
        sum_table(self, state, table)
        value_seat(self, state, seat, table, &own)
        for index in range(worlds):
            value = own
            for other in range(players):
                if other != seat:
                    value_seat(self, &state[index], other, table, &value)
            share_wins(state, &value)
            total += appeal_of(&value, seat, players)
        return total / worlds

    cdef void rate_moves(self, const State* state, const Move* moves, int count, float* logits) noexcept nogil:
        cdef Feature features[MAX_MOVES * MAX_MOVE_FEATURES]
        cdef int ends[MAX_MOVES]
        cdef int32_t sums[MAX_TOWER]
        cdef int index, end = self.encoder.encode_table(self.rules, state, features)
        end += self.encoder.encode_seat(state, state.header.actor, features + end)
        add_features(&self.network.layers, NULL, features, end, sums)
        end = 0
        for index in range(count):
            end += self.encoder.encode_move(state, moves[index], features + end)
            ends[index] = end
        rate_features(&self.network.layers, sums, features, ends, count, logits)


cdef inline void sum_table(NetEvaluator evaluator, const State* world, int32_t* sums) noexcept nogil:
    cdef Feature features[MAX_FEATURES]
    cdef int count = evaluator.encoder.encode_table(evaluator.rules, world, features)
    add_features(&evaluator.network.layers, NULL, features, count, sums)


cdef inline void value_seat(
    NetEvaluator evaluator, const State* world, int seat, const int32_t* table, Value* value
) noexcept nogil:
    """Its share of the win is still a logit."""
    cdef Feature features[MAX_FEATURES]
    cdef int32_t sums[MAX_TOWER]
    cdef float heads[HEADS]
    add_features(&evaluator.network.layers, table, features, evaluator.encoder.encode_seat(world, seat, features), sums)
    read_heads(&evaluator.network.layers, sums, heads)
    value.wins[seat] = heads[STRENGTH]
    value.points[seat] = evaluator.rules.score(world, seat) + max(heads[POINTS_TO_COME] * POINTS_UNIT, 0)
