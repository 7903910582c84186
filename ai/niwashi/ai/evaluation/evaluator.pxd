# What the search asks of an evaluator. An instance may keep caches, so each thread has its own.
from niwashi.ai.evaluation.numerics cimport logarithm, softmax
from niwashi.engine.core.bits cimport count_bits, has_bit
from niwashi.engine.core.contract cimport MAX_SEATS, NOBODY, Move, Rules, State, leading_seats


cdef struct Value:
    float wins[MAX_SEATS]  # each seat's expected share of the win
    float points[MAX_SEATS]  # and its expected final score


cdef class Evaluator:
    cdef Rules rules  # set by whoever is about to use the evaluator

    # Value a world that isn't over. Chance may be the actor.
    cdef void evaluate(self, const State* world, Value* value) noexcept nogil
    # A logit for each move, from the mover's view alone. The default looks one move ahead with `appeal`.
    cdef void rate_moves(self, const State* state, const Move* moves, int count, float* logits) noexcept nogil
    # How much `seat` likes a game that isn't over, as a logit. `state` starts a run of worlds that look alike to it.
    # For the default `rate_moves`, it must read that seat's view alone.
    cdef float appeal(self, const State* state, int worlds, int seat) noexcept nogil


cdef inline void add_value(Value* total, const Value* value, float weight) noexcept nogil:
    cdef int seat
    for seat in range(MAX_SEATS):
        total.wins[seat] += value.wins[seat] * weight
        total.points[seat] += value.points[seat] * weight


cdef inline void judge(Evaluator evaluator, const State* world, Value* value) noexcept nogil:
    """Value any world: exactly if it is over."""
    if world.header.actor != NOBODY:
        evaluator.evaluate(world, value)
        return
    cdef unsigned winners = leading_seats(evaluator.rules, world)
    cdef int seat
    for seat in range(world.header.players):
        value.wins[seat] = <float>1 / count_bits(winners) if has_bit(winners, seat) else 0
        value.points[seat] = evaluator.rules.score(world, seat)


cdef inline void share_wins(const State* world, Value* value) noexcept nogil:
    """Turn the logits in `value.wins` into shares, of which a seat that has left gets none."""
    cdef int seat
    if world.header.departed:
        for seat in range(world.header.players):
            if has_bit(world.header.departed, seat):
                value.wins[seat] = -1000
    softmax(value.wins, world.header.players)


cdef inline float lead_of(const float* points, int seat, int players) noexcept nogil:
    """Over the best rival. A seat that plays alone leads by all its points."""
    cdef float most = 0
    cdef int other
    for other in range(players):
        if other != seat:
            most = max(most, points[other])
    return points[seat] - most


cdef inline float appeal_of(const Value* value, int seat, int players) noexcept nogil:
    """On the scale of the policy's logits. The lead counts a little, so that a decided game is still played well."""
    cdef float win = value.wins[seat], lead = lead_of(value.points, seat, players)
    if players == 1:
        return 3 * lead
    return 20 * logarithm((win + <float>1e-5) / (1 - win + <float>1e-5)) + <float>0.8 * lead


cdef inline float utility(const Value* value, int seat, int players) noexcept nogil:
    """What a seat plays for: the win, with a little of its lead so that a decided game is still played well.

    Alone, it plays for points, scaled so that one of them weighs about as much as in a close game.
    """
    if players == 1:
        return value.points[0] * <float>0.02
    return value.wins[seat] + lead_of(value.points, seat, players) * <float>0.003
