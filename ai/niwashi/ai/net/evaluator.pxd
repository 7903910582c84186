cimport cython

from niwashi.ai.evaluation.encoder cimport Encoder
from niwashi.ai.evaluation.evaluator cimport Evaluator
from niwashi.ai.net.network cimport Network


@cython.final
cdef class NetEvaluator(Evaluator):
    cdef readonly Network network
    cdef Encoder encoder
