"""Playing every line to the end, for any game. Seats play for their share of the win, and then for their lead."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint64_t

from niwashi.ai.evaluation.evaluator cimport Evaluator
from niwashi.ai.evaluation.numerics cimport index_of_largest
from niwashi.ai.search.stop cimport StopFlag, is_raised, now
from niwashi.ai.search.ties cimport lot_of
from niwashi.ai.solver.transpositions cimport AT_LEAST, AT_MOST, EXACTLY, Entry, Outcome, TranspositionTable
from niwashi.engine.core.bits cimport count_bits, has_bit
from niwashi.engine.core.contract cimport (
    MAX_MOVES, NOBODY, Move, Rules, State, copy_state, information_key, leading_seats,
)
from niwashi.engine.core.frozen cimport FrozenState
from niwashi.engine.core.hashing cimport scramble

cdef enum:
    WHOLE_WIN = 12 << 17  # one to four winners share it evenly, and a share outweighs any lead
    UNBOUNDED = 1 << 30
    MAX_DEPTH = 48  # a frame takes 5 KiB of the thread's stack
    NODES_PER_GLANCE = 256  # at the clock and the flag
    NODES_PER_SIGNAL_CHECK = 1 << 18  # it takes the GIL, so that Ctrl-C is heard
    FEWEST_RATED_MOVES = 5  # fewer are tried quicker than they are rated


# The merits, for one seat, between which an answer must be exact.
cdef struct Window:
    int floor
    int ceiling


def is_determined(FrozenState state not None):
    return state.rules.is_determined(&state.data)


cdef inline int merit(const Outcome* outcome, int seat, int players) noexcept nogil:
    """With two seats, one's merit is minus the other's."""
    cdef int other, rival = 0 if players == 1 else -UNBOUNDED
    for other in range(players):
        if other != seat:
            rival = max(rival, outcome.points[other])
    cdef int share = WHOLE_WIN // count_bits(outcome.winners) if has_bit(outcome.winners, seat) else 0
    return share - WHOLE_WIN // 2 + outcome.points[seat] - rival


cdef inline bint is_preferred(const Outcome* outcome, const Outcome* other, const State* state) noexcept nogil:
    """Between equal merits, the mover gives the fewest points to the next seat, then to the one after, and so on."""
    cdef int step, seat
    for step in range(1, state.header.players + 1):
        seat = (state.header.actor + step) % state.header.players
        if outcome.points[seat] != other.points[seat]:
            return outcome.points[seat] < other.points[seat]
    return outcome.winners > other.winners


cdef inline Outcome outcome_of(Rules rules, const State* finished) noexcept nogil:
    cdef Outcome outcome
    cdef int seat
    outcome.winners = leading_seats(rules, finished)
    for seat in range(finished.header.players):
        outcome.points[seat] = rules.score(finished, seat)
    return outcome


cdef inline bint settles(const Entry* entry, int worth, Window window) noexcept nogil:
    if entry.bound == AT_LEAST:
        return worth >= window.ceiling
    return entry.bound == EXACTLY or worth <= window.floor


@cython.final
cdef class Minimax:
    cdef public long nodes, node_limit
    cdef public double seconds_left
    cdef FrozenState root
    cdef Rules rules
    cdef Evaluator adviser
    cdef TranspositionTable table
    cdef StopFlag stop
    cdef int players
    cdef double deadline
    cdef bint gave_up  # what is returned from then on means nothing, and isn't stored
    cdef object interruption

    def __cinit__(self, FrozenState root not None, Evaluator adviser not None, size_t memory, StopFlag stop):
        self.root, self.rules, self.players = root, root.rules, root.players
        self.adviser, self.table, self.stop = adviser, TranspositionTable(memory), stop or StopFlag()
        adviser.rules = root.rules

    def likeliest_first(self, list candidates not None, uint64_t seed):
        cdef Move moves[MAX_MOVES]
        cdef float logits[MAX_MOVES]
        cdef int index, count = min(len(candidates), MAX_MOVES)
        for index in range(count):
            moves[index] = candidates[index]
        self.adviser.rate_moves(&self.root.data, moves, count, logits)
        cdef uint64_t salt = scramble(seed) ^ self.root.data.header.public_key
        ranks = [(-logits[index], lot_of(moves[index], salt), moves[index]) for index in range(count)]
        return [move for _, _, move in sorted(ranks)]

    def solve(self, Move move, floor=None):
        cdef Window window = Window(-UNBOUNDED if floor is None else floor, UNBOUNDED)
        cdef bint doubted = floor is not None
        cdef Outcome outcome
        self.deadline, self.gave_up = now() + self.seconds_left, False
        with nogil:
            outcome = self.try_move(&self.root.data, move, window, doubted, 0)
        if self.interruption is not None:
            raise self.interruption
        if self.gave_up:
            return None
        seats = range(self.players)
        wins = [has_bit(outcome.winners, seat) / <double>count_bits(outcome.winners) for seat in seats]
        points = [<double>outcome.points[seat] for seat in seats]
        return merit(&outcome, self.root.data.header.actor, self.players), tuple(wins), tuple(points)

    cdef Outcome try_move(self, const State* state, Move move, Window window, bint doubted, int depth) noexcept nogil:
        """`window` is the mover's. A doubted move is expected to stay under it, which the narrowest window proves."""
        cdef State after
        cdef Outcome outcome
        cdef int worth, seat = state.header.actor
        copy_state(self.rules, &after, state)
        self.rules.play(&after, move)
        self.count_node(depth)
        if after.header.actor == NOBODY or self.gave_up:
            return outcome_of(self.rules, &after)
        if self.players != 2:
            return self.search(&after, Window(-UNBOUNDED, UNBOUNDED), depth + 1)
        if doubted and window.floor + 1 < window.ceiling:
            outcome = self.search_for(seat, &after, Window(window.floor, window.floor + 1), depth + 1)
            worth = merit(&outcome, seat, 2)
            if not window.floor < worth < window.ceiling:
                return outcome
        return self.search_for(seat, &after, window, depth + 1)

    cdef inline Outcome search_for(self, int seat, const State* state, Window window, int depth) noexcept nogil:
        if state.header.actor != seat:
            window = Window(-window.ceiling, -window.floor)
        return self.search(state, window, depth)

    cdef inline void count_node(self, int depth) noexcept nogil:
        self.nodes += 1
        if self.nodes > self.node_limit or depth == MAX_DEPTH:
            self.gave_up = True
        elif self.nodes % NODES_PER_GLANCE == 0 and (is_raised(self.stop) or now() >= self.deadline):
            self.gave_up = True
        elif self.nodes % NODES_PER_SIGNAL_CHECK == 0:
            self.hear_signals()

    cdef void hear_signals(self) noexcept with gil:
        try:
            PyErr_CheckSignals()
        except BaseException as error:
            self.interruption, self.gave_up = error, True

    cdef Outcome search(self, const State* state, Window window, int depth) noexcept nogil:
        """The outcome of best play. Outside the mover's window, its merit is only a bound."""
        cdef Move moves[MAX_MOVES]
        cdef Entry entry
        cdef Outcome outcome
        cdef int index, worth, best = -UNBOUNDED, seat = state.header.actor
        entry.key = information_key(state, seat)
        cdef const Entry* known = self.table.find(entry.key)
        if known != NULL and settles(known, merit(&known.outcome, seat, self.players), window):
            return known.outcome
        for index in range(self.ordered_moves(state, known, moves)):
            outcome = self.try_move(state, moves[index], Window(max(best, window.floor), window.ceiling), index, depth)
            if self.gave_up:
                return outcome
            worth = merit(&outcome, seat, self.players)
            if worth > best or (worth == best and self.players > 2 and is_preferred(&outcome, &entry.outcome, state)):
                best, entry.best, entry.outcome = worth, moves[index], outcome
            if best >= window.ceiling:
                break
        entry.bound = AT_LEAST if best >= window.ceiling else AT_MOST if best <= window.floor else EXACTLY
        self.table.store(entry)
        return entry.outcome

    cdef int ordered_moves(self, const State* state, const Entry* known, Move* moves) noexcept nogil:
        """Only alpha-beta gains by an order, and no merit depends on it."""
        cdef float ranks[MAX_MOVES]
        cdef int index, best, count = self.rules.list_moves(state, moves)
        if self.players != 2:
            return count
        if count >= FEWEST_RATED_MOVES:
            self.adviser.rate_moves(state, moves, count, ranks)
        else:
            for index in range(count):
                ranks[index] = -<float>moves[index]
        for index in range(count):
            if known != NULL and moves[index] == known.best:
                ranks[index] = UNBOUNDED
        for index in range(count - 1):
            best = index + index_of_largest(ranks + index, count - index)
            moves[index], moves[best], ranks[best] = moves[best], moves[index], ranks[index]
        return count
