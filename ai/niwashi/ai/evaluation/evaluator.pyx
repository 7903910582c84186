"""The base of every evaluator. `evaluator.pxd` says what each method promises."""

from niwashi.engine.core.contract cimport copy_state

cdef float DECISIVE_LOGIT = 1000


cdef class Evaluator:
    """The defaults judge by the points scored so far."""

    cdef void evaluate(self, const State* world, Value* value) noexcept nogil:
        cdef int seat
        for seat in range(world.header.players):
            value.points[seat] = self.rules.score(world, seat)
            value.wins[seat] = value.points[seat] / 8
        share_wins(world, value)

    cdef void rate_moves(self, const State* state, const Move* moves, int count, float* logits) noexcept nogil:
        cdef State after
        cdef Value value
        cdef int index, seat = state.header.actor
        for index in range(count):
            copy_state(self.rules, &after, state)
            self.rules.play(&after, moves[index])
            if after.header.actor == NOBODY:
                judge(self, &after, &value)
                logits[index] = DECISIVE_LOGIT * (2 * utility(&value, seat, state.header.players) - 1)
            else:
                logits[index] = self.appeal(&after, 1, seat)

    cdef float appeal(self, const State* state, int worlds, int seat) noexcept nogil:
        return self.rules.score(state, seat)
