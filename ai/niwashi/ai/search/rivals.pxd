# Not every rival thinks as the net does. One whose moves keep to the hand-made rules is expected to go on that way.
from niwashi.ai.evaluation.evaluator cimport Evaluator
from niwashi.ai.evaluation.numerics cimport index_of_largest
from niwashi.engine.core.bits cimport has_bit
from niwashi.engine.core.contract cimport DEPARTURE_BIT, MAX_MOVES, MAX_SEATS, Event, Move, State, copy_state

# A seat gains 1 for each choice among many that the rules would have made too.
cdef enum:
    MANY_MOVES = 5
    CONVINCING = 5
    DEVIATING = -3  # what it gains for a choice that they wouldn't


cdef inline int evidence_of(Evaluator habits, const State* state, Move played) noexcept nogil:
    cdef Move moves[MAX_MOVES]
    cdef float logits[MAX_MOVES]
    cdef int index, count = habits.rules.list_moves(state, moves)
    habits.rate_moves(state, moves, count, logits)
    for index in range(count):
        if moves[index] == played and logits[index] < logits[index_of_largest(logits, count)]:
            return DEVIATING
    return count >= MANY_MOVES


cdef inline unsigned rivals_with_habits(
    Evaluator habits, const State* origin, const Event* events, Py_ssize_t count, int own_seat
) noexcept nogil:
    """A bit for each. A choice that was made with hidden cards can't be judged."""
    cdef int evidence[MAX_SEATS]
    cdef State state
    cdef Py_ssize_t index
    cdef unsigned rivals = 0
    cdef int seat
    for seat in range(MAX_SEATS):
        evidence[seat] = 0
    copy_state(habits.rules, &state, origin)
    for index in range(count):
        if has_bit(events[index], DEPARTURE_BIT):
            continue
        seat = state.header.actor
        # A rival that thinks for itself soon shows it, and then costs no more time.
        if 0 <= seat != own_seat and evidence[seat] >= DEVIATING and not habits.rules.lacks_secrets_of(&state, seat):
            evidence[seat] += evidence_of(habits, &state, events[index])
        habits.rules.play(&state, events[index])
    for seat in range(state.header.players):
        rivals |= (evidence[seat] >= CONVINCING) << seat
    return rivals
