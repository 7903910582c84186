# Playing on without thinking: the policy's moves, and dice that lines of play can share.
from libc.stdint cimport uint64_t

from niwashi.ai.evaluation.evaluator cimport Evaluator, Value, appeal_of, judge, lead_of
from niwashi.ai.evaluation.guide cimport Guide, list_shortlist
from niwashi.ai.evaluation.numerics cimport index_of_largest, logarithm
from niwashi.ai.search.ties cimport index_of_best
from niwashi.engine.core.contract cimport MAX_MOVES, NOBODY, Move, Rules, State, copy_state
from niwashi.engine.core.hashing cimport scramble
from niwashi.engine.core.rng cimport Rng, random_fraction, seeded

cdef enum:
    CERTAIN_LOGIT = 12
    HOPELESS = 6  # so many temperatures below the best, a move is not worth a draw of noise


cdef inline void roll(Rules rules, State* world, uint64_t dice) noexcept nogil:
    """Lines of play that come to the same draw or roll get the same luck."""
    cdef Rng rng = seeded(dice, rules.chance_slot(world))
    rules.play(world, rules.sample_chance(world, &rng))


cdef inline float gumbel(Rng* rng) noexcept nogil:
    """The largest of logits with this noise added is a draw from their softmax."""
    return -logarithm(<float>2e-4 - logarithm(random_fraction(rng) + <float>1e-9))


cdef inline Move sampled_move(
    Guide guide, Evaluator evaluator, const State* world, float temperature, uint64_t dice
) noexcept nogil:
    """With the same dice, a move gets the same noise in every line of play."""
    cdef Move moves[MAX_MOVES]
    cdef float logits[MAX_MOVES]
    cdef Rng rng
    cdef int index, count = list_shortlist(guide, world, moves)
    if count == 1:
        return moves[0]
    evaluator.rate_moves(world, moves, count, logits)
    cdef uint64_t salt = scramble(dice + world.header.turn_number)
    cdef float lowest
    if temperature:
        lowest = logits[index_of_largest(logits, count)] - HOPELESS * temperature
        for index in range(count):
            if logits[index] > lowest:
                rng.counter = salt + moves[index]
                logits[index] += temperature * gumbel(&rng)
    return moves[index_of_best(logits, moves, count, salt)]


cdef inline Move policy_move(Guide guide, Evaluator evaluator, const State* world, uint64_t salt) noexcept nogil:
    return sampled_move(guide, evaluator, world, 0, salt)


cdef inline float appeal_after(
    Guide guide, Evaluator evaluator, const State* world, Move move, uint64_t salt
) noexcept nogil:
    """How the mover likes a move, once the policy has played on to the end of the turn or the next chance event.

    It reads the mover's view alone, and samples nothing.
    """
    cdef State after
    cdef Value value
    cdef int seat = world.header.actor, players = world.header.players
    copy_state(guide.rules, &after, world)
    guide.rules.play(&after, move)
    while after.header.actor == seat and after.header.turn_number == world.header.turn_number:
        guide.rules.play(&after, policy_move(guide, evaluator, &after, salt))
    if after.header.actor != NOBODY:
        return evaluator.appeal(&after, seat)
    judge(evaluator, &after, &value)
    return appeal_of(CERTAIN_LOGIT * (2 * value.wins[seat] - 1), lead_of(value.points, seat, players), players)


cdef inline Move careful_move(Guide guide, Evaluator evaluator, const State* world, uint64_t salt) noexcept nogil:
    """The move after which the turn ends best."""
    cdef Move moves[MAX_MOVES]
    cdef float appeals[MAX_MOVES]
    cdef int index, count = list_shortlist(guide, world, moves)
    for index in range(count):
        appeals[index] = appeal_after(guide, evaluator, world, moves[index], salt)
    return moves[index_of_best(appeals, moves, count, salt)]
