"""One move ahead."""

from libc.stdint cimport uint64_t

from niwashi.ai.evaluation.evaluator cimport Evaluator
from niwashi.engine.core.contract cimport MAX_MOVES, Move
from niwashi.engine.core.frozen cimport FrozenState
from niwashi.engine.core.rng cimport Rng, random_below, seeded


def greedy_move(FrozenState view not None, Evaluator evaluator not None, uint64_t seed):
    """The move that the evaluator rates highest. The seed picks among equals."""
    if view.data.header.actor < 0:
        raise ValueError("no seat is to move")
    cdef Move moves[MAX_MOVES]
    cdef float logits[MAX_MOVES]
    cdef int index, best = 0, equals = 1, count = view.rules.list_moves(&view.data, moves)
    cdef Rng rng = seeded(seed, 0)
    evaluator.rules = view.rules
    evaluator.rate_moves(&view.data, moves, count, logits)
    for index in range(1, count):
        if logits[index] > logits[best]:
            best, equals = index, 1
        elif logits[index] == logits[best]:
            equals += 1
            if random_below(&rng, equals) == 0:
                best = index
    return moves[best]
