# One thread's part of a search: its tree, its evaluator, and the paths of the sweeps in progress.
cimport cython
from libc.stdint cimport uint64_t

from niwashi.ai.evaluation.evaluator cimport Evaluator
from niwashi.ai.evaluation.guide cimport Guide
from niwashi.ai.search.root cimport MAX_BATCH, MAX_BATCH_WIDTH, Root, Sweep
from niwashi.ai.search.stop cimport StopFlag
from niwashi.ai.search.tree cimport Node, Tree
from niwashi.engine.core.contract cimport Move, Rules, State
from niwashi.engine.core.hashing cimport Key

cdef enum:
    MAX_DEPTH = 40


cdef struct Step:
    Node* node
    Key key  # the node may have been replaced by the time that its sweep is over
    int edge
    int seat
    float refund  # what exploring here cost that seat


cdef struct Path:
    Sweep* sweep
    int place  # in the sweep
    int depth
    bint has_left_tree
    Step steps[MAX_DEPTH]


@cython.final
cdef class Worker:
    cdef Rules rules
    cdef Guide guide
    cdef Evaluator evaluator
    cdef Evaluator habits  # the hand-made rules
    cdef Root root
    cdef Tree tree
    cdef const State* view
    cdef uint64_t seed
    cdef Sweep sweeps[MAX_BATCH]
    cdef Path paths[MAX_BATCH_WIDTH]

    # Sweep until the iterations are used up, the deadline or a flag; or, returning True, pause between two batches.
    cdef bint work(self, double deadline, double pause, StopFlag stop, StopFlag abort) noexcept nogil
    # The move that the search would make here, as far as it knows.
    cdef Move favourite(self, const State* world) noexcept nogil
