"""A user's Python function as the search's evaluator."""

cimport cython

from niwashi.ai.evaluation.evaluator cimport Evaluator, Value
from niwashi.ai.search.stop cimport StopFlag
from niwashi.engine.core.contract cimport Move, Rules, State
from niwashi.engine.core.frozen cimport freeze


@cython.final
cdef class FunctionEvaluator(Evaluator):
    cdef object function
    cdef Evaluator assistant
    cdef StopFlag abort
    cdef readonly object error

    def __cinit__(self, function, Evaluator assistant not None, Rules rules not None, StopFlag abort not None):
        self.function, self.assistant, self.abort = function, assistant, abort
        self.assistant.rules = rules

    cdef void evaluate(self, const State* world, Value* value) noexcept nogil:
        self.assistant.evaluate(world, value)
        with gil:
            if self.error is None:
                try:
                    for seat, share in enumerate(self.function(freeze(self.rules, world))):
                        value.wins[seat] = share
                except BaseException as error:
                    self.error = error
                    self.abort.set()

    cdef void rate_moves(self, const State* state, const Move* moves, int count, float* logits) noexcept nogil:
        self.assistant.rate_moves(state, moves, count, logits)

    cdef float appeal(self, const State* state, int worlds, int seat) noexcept nogil:
        return self.assistant.appeal(state, worlds, seat)
