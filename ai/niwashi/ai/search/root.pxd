# The decision itself, which all threads share.
#
# Moves are tried in sweeps: the most promising few, each on the same world and dice. Most sweeps are narrow, and each
# doubling of the width comes half as often, which is sequential halving that can stop at any moment. Moves are only
# ever compared within a sweep, so the luck of a world cancels.
cimport cython
from cpython.pythread cimport PyThread_type_lock
from libc.stdint cimport uint64_t

from niwashi.ai.evaluation.evaluator cimport Value
from niwashi.ai.search.tuning cimport Tuning
from niwashi.engine.core.contract cimport MAX_SEATS, Move

cdef enum:
    MAX_ARMS = 64
    MAX_BATCH = 12  # threads take several sweeps at a time, as one is over too soon to pay for the lock
    MAX_BATCH_WIDTH = 2 * MAX_ARMS

# What is measured of the mover after each move.
cdef enum:
    UTILITY, WIN, POINTS, MEASURES


cdef struct Arm:
    Move move
    float logit  # less the best one
    long visits
    double wins[MAX_SEATS]  # sums over its visits
    double points[MAX_SEATS]
    double win_squares  # of the mover's share
    double surplus[MEASURES]  # the sum of what it got over its sweeps' means
    double surplus_squares[MEASURES]
    double merit  # its utility, as far as the priors and the sweeps tell, up to a constant


cdef struct Sweep:
    long number
    int width
    int turns
    float stakes  # 1 in an even game, and less in a lopsided one
    float luck  # what the world gave the mover over an average one; known once the sweep is recorded
    int arms[MAX_ARMS]
    Move moves[MAX_ARMS]
    Value values[MAX_ARMS]


@cython.final
cdef class Root:
    cdef Tuning tuning
    cdef int seat, players, count, threads
    cdef unsigned habitual  # a bit for each rival that is expected to play by the hand-made rules
    cdef long iteration_limit, promised, iterations, sweeps, recorded
    cdef double win_total, luck_total
    cdef Arm arms[MAX_ARMS]
    cdef int ranking[MAX_ARMS]
    cdef double overlap[MAX_ARMS][MAX_ARMS]  # how much two moves have been compared
    cdef PyThread_type_lock lock

    # Overwrites the logits. `win` is a first guess at the mover's share.
    cdef void open(self, const Move* moves, float* logits, int count, float win, uint64_t salt) noexcept nogil
    # Fill in a batch of sweeps and return their number, which is 0 when the iterations are used up.
    cdef int plan(self, Sweep* sweeps) noexcept nogil
    # The last sweep may have been cut short, by lowering its width.
    cdef void record(self, Sweep* sweeps, int count) noexcept nogil
    # An arm's merit, on the scale of the policy's logits.
    cdef float logit_of(self, int arm) noexcept nogil
    # The tried moves, the best first, each as (move, visits, win, points); then the best one's values by seat.
    cdef tuple standings(self)
    # For each tried move, two standard errors: of its win, and of its gap to `best` in wins or, alone, in points.
    cdef dict errors(self, Move best)
    # With two moves: the standard error of the difference between them.
    cdef double error_of_difference(self, int measure) noexcept
