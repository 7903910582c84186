cimport cython

from niwashi.ai.evaluation.encoder cimport Encoder
from niwashi.ai.evaluation.evaluator cimport Evaluator
from niwashi.ai.net.network cimport Network
from niwashi.engine.core.contract cimport State


@cython.final
cdef class NetEvaluator(Evaluator):
    cdef readonly Network network
    cdef Encoder encoder

    # One seat's heads, which read its own view alone.
    cdef void read_seat(self, const State* state, int seat, float* heads) noexcept nogil
