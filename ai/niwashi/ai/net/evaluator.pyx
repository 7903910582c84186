"""The net as an evaluator."""

cimport cython
from libc.stdint cimport int32_t

from niwashi.ai.evaluation.encoder cimport MAX_FEATURES, MAX_MOVE_FEATURES, Feature
from niwashi.ai.evaluation.evaluator cimport Value, appeal_of, lead_of, share_wins
from niwashi.ai.net.network cimport add_features, rate_features, read_heads
from niwashi.ai.net.shape cimport HEADS, LEAD_TO_COME, MAX_TOWER, OWN_WIN_LOGIT, POINTS_TO_COME, POINTS_UNIT, STRENGTH
from niwashi.engine.core.contract cimport MAX_MOVES, MAX_SEATS, Move, State


@cython.final
cdef class NetEvaluator(Evaluator):
    def __cinit__(self, Network network not None, Encoder encoder not None):
        if network.shape[:2] != (encoder.feature_count, encoder.move_feature_count):
            raise ValueError("this net was made for other features")
        self.network, self.encoder = network, encoder

    cdef void evaluate(self, const State* world, Value* value) noexcept nogil:
        cdef Feature features[MAX_FEATURES]
        cdef int32_t table[MAX_TOWER]
        cdef int32_t sums[MAX_TOWER]
        cdef float heads[HEADS]
        cdef int seat, table_count = self.encoder.encode_table(self.rules, world, features)
        add_features(&self.network.layers, NULL, features, table_count, table)
        for seat in range(world.header.players):
            add_features(&self.network.layers, table, features, self.encoder.encode_seat(world, seat, features), sums)
            read_heads(&self.network.layers, sums, heads)
            value.wins[seat] = heads[STRENGTH]
            value.points[seat] = self.rules.score(world, seat) + max(heads[POINTS_TO_COME] * POINTS_UNIT, 0)
        share_wins(world, value)

    cdef float appeal(self, const State* state, int seat) noexcept nogil:
        cdef int32_t sums[MAX_TOWER]
        cdef float heads[HEADS]
        cdef float scores[MAX_SEATS]
        cdef int other, players = state.header.players
        sum_tower(self, state, seat, sums)
        read_heads(&self.network.layers, sums, heads)
        for other in range(players):
            scores[other] = self.rules.score(state, other)
        cdef float lead = lead_of(scores, seat, players) + heads[LEAD_TO_COME] * POINTS_UNIT
        return appeal_of(heads[OWN_WIN_LOGIT], lead, players)

    cdef void rate_moves(self, const State* state, const Move* moves, int count, float* logits) noexcept nogil:
        cdef Feature features[MAX_MOVES * MAX_MOVE_FEATURES]
        cdef int ends[MAX_MOVES]
        cdef int32_t sums[MAX_TOWER]
        cdef int index, end = 0
        sum_tower(self, state, state.header.actor, sums)
        for index in range(count):
            end += self.encoder.encode_move(state, moves[index], features + end)
            ends[index] = end
        rate_features(&self.network.layers, sums, features, ends, count, logits)


cdef inline void sum_tower(NetEvaluator evaluator, const State* state, int seat, int32_t* sums) noexcept nogil:
    cdef Feature features[2 * MAX_FEATURES]
    cdef int count = evaluator.encoder.encode_table(evaluator.rules, state, features)
    count += evaluator.encoder.encode_seat(state, seat, features + count)
    add_features(&evaluator.network.layers, NULL, features, count, sums)
