# Playing on without thinking: the policy's moves, and dice that lines of play can share.
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcmp

from niwashi.ai.evaluation.evaluator cimport Evaluator, Value, appeal_of, judge
from niwashi.ai.evaluation.guide cimport Guide, list_shortlist
from niwashi.ai.evaluation.numerics cimport clamp, index_of_largest, logarithm
from niwashi.ai.search.ties cimport index_of_best
from niwashi.engine.core.contract cimport MAX_MOVES, NOBODY, Move, Rules, State, copy_state
from niwashi.engine.core.hashing cimport scramble
from niwashi.engine.core.rng cimport Rng, random_fraction, stratified

cdef enum:
    CHANCE_STREAMS = 1 << 30
    MAX_WORLDS = 16  # in which the end of a turn is valued
    HOPELESS = 6  # so many temperatures below the best, a move is not worth a draw of noise


cdef inline void roll(Rules rules, State* world, uint64_t seed, uint32_t sample) noexcept nogil:
    """Lines of play with one sample get the same luck at the same draw or roll. Samples cover its outcomes evenly."""
    cdef Rng rng = stratified(seed, CHANCE_STREAMS | rules.chance_slot(world), sample)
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
                rng = Rng(salt + moves[index], 0)
                logits[index] += temperature * gumbel(&rng)
    return moves[index_of_best(logits, moves, count, salt)]


cdef inline Move policy_move(Guide guide, Evaluator evaluator, const State* world, uint64_t salt) noexcept nogil:
    return sampled_move(guide, evaluator, world, 0, salt)


cdef inline float appeal_after(
    Guide guide, Evaluator evaluator, const State* worlds, int count, Move move, uint64_t salt
) noexcept nogil:
    """How the mover likes a move, once the policy has played on to the end of the turn or the next chance event.

    It is the mean over worlds that look alike to the mover, so one line of play serves them all.
    """
    cdef State after[MAX_WORLDS]
    cdef Value value
    cdef int index, seat = worlds.header.actor
    for index in range(count):
        copy_state(guide.rules, &after[index], &worlds[index])
    while True:
        for index in range(count):
            guide.rules.play(&after[index], move)
        if after[0].header.actor != seat or after[0].header.turn_number != worlds.header.turn_number:
            break
        move = policy_move(guide, evaluator, after, salt)
    if after[0].header.actor != NOBODY:
        return evaluator.appeal(after, count, seat)
    judge(evaluator, after, &value)
    return appeal_of(&value, seat, worlds.header.players)


cdef inline int sample_worlds(Guide guide, const State* view, int wanted, Rng* rng, State* worlds) noexcept nogil:
    """Return how many there are: just one, if the view hides nothing."""
    cdef int index, count = clamp(wanted, 1, MAX_WORLDS)
    for index in range(count):
        copy_state(guide.rules, &worlds[index], view)
        guide.sample_world(&worlds[index], rng)
        if memcmp(&worlds[index].header, &view.header, sizeof(view.header)) == 0:
            return 1
    return count


cdef inline Move careful_move(Guide guide, Evaluator evaluator, const State* world, uint64_t salt) noexcept nogil:
    """The move after which the turn ends best."""
    cdef Move moves[MAX_MOVES]
    cdef float appeals[MAX_MOVES]
    cdef int index, count = list_shortlist(guide, world, moves)
    for index in range(count):
        appeals[index] = appeal_after(guide, evaluator, world, 1, moves[index], salt)
    return moves[index_of_best(appeals, moves, count, salt)]
