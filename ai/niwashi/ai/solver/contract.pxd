# What every exact solver has: a root, a table, and a budget that it counts in positions.
from cpython.exc cimport PyErr_CheckSignals

from niwashi.ai.search.stop cimport StopFlag, is_raised, now
from niwashi.ai.solver.transpositions cimport TranspositionTable
from niwashi.engine.core.contract cimport Rules
from niwashi.engine.core.frozen cimport FrozenState

cdef enum:
    MAX_DEPTH = 48  # a frame takes 5 KiB of the thread's stack
    NODES_PER_GLANCE = 256  # at the clock and the flag
    NODES_PER_SIGNAL_CHECK = 1 << 18  # it takes the GIL, so that Ctrl-C is heard


cdef class Solver:
    cdef readonly long nodes
    cdef public long node_limit
    cdef public bint ignores_points
    cdef FrozenState root
    cdef Rules rules
    cdef TranspositionTable table
    cdef StopFlag stop
    cdef double deadline
    cdef bint gave_up  # what is returned from then on means nothing, and isn't stored
    cdef object interruption


cdef inline void count_node(Solver solver, int depth) noexcept nogil:
    solver.nodes += 1
    if solver.nodes > solver.node_limit or depth >= MAX_DEPTH:
        solver.gave_up = True
    elif solver.nodes % NODES_PER_GLANCE == 0 and (is_raised(solver.stop) or now() >= solver.deadline):
        solver.gave_up = True
    elif solver.nodes % NODES_PER_SIGNAL_CHECK == 0:
        hear_signals(solver)


cdef inline void hear_signals(Solver solver) noexcept with gil:
    try:
        PyErr_CheckSignals()
    except BaseException as error:
        solver.interruption, solver.gave_up = error, True


cdef inline bint has_failed(Solver solver) except -1:
    """Whether the budget has run out. Raises what a signal's handler raised."""
    if solver.interruption is not None:
        raise solver.interruption
    return solver.gave_up
