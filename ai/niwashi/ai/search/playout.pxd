# Playing on without thinking: the policy's favourite moves, and dice that lines of play can share.
from libc.stdint cimport uint64_t

from niwashi.ai.evaluation.evaluator cimport Evaluator
from niwashi.ai.evaluation.guide cimport Guide, list_shortlist
from niwashi.ai.search.ties cimport index_of_best
from niwashi.engine.core.contract cimport MAX_MOVES, Move, Rules, State
from niwashi.engine.core.hashing cimport scramble
from niwashi.engine.core.rng cimport Rng, seeded


cdef inline void roll(Rules rules, State* world, uint64_t dice) noexcept nogil:
    """Lines of play that come to the same draw or roll get the same luck."""
    cdef Rng rng = seeded(dice, rules.chance_slot(world))
    rules.play(world, rules.sample_chance(world, &rng))


cdef inline Move policy_move(Guide guide, Evaluator evaluator, const State* world, uint64_t salt) noexcept nogil:
    cdef Move moves[MAX_MOVES]
    cdef float logits[MAX_MOVES]
    cdef int count = list_shortlist(guide, world, moves)
    if count == 1:
        return moves[0]
    evaluator.rate_moves(world, moves, count, logits)
    return moves[index_of_best(logits, moves, count, scramble(salt + world.header.turn_number))]
