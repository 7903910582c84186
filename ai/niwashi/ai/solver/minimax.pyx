"""Playing every line to the end, for any game. Seats play for their share of the win, and then for their lead."""

cimport cython
from libc.math cimport cbrt
from libc.stdint cimport int16_t, uint8_t, uint64_t

from niwashi.ai.evaluation.evaluator cimport Evaluator
from niwashi.ai.evaluation.numerics cimport clamp, index_of_largest
from niwashi.ai.search.ties cimport lot_of
from niwashi.ai.solver.contract cimport MAX_DEPTH, Solver, count_node, has_failed
from niwashi.ai.solver.transpositions cimport FINDING_SIZE
from niwashi.engine.core.bits cimport count_bits, has_bit
from niwashi.engine.core.contract cimport (
    MAX_MOVES, MAX_SEATS, NOBODY, Move, Rules, State, copy_state, information_key, leading_seats, static_assert,
)
from niwashi.engine.core.frozen cimport FrozenState
from niwashi.engine.core.hashing cimport Key, scramble

cdef enum:
    WHOLE_WIN = 12 << 17  # one to four winners share it evenly, and a share outweighs any lead
    DECIDED = WHOLE_WIN // 4  # with two seats, merits beyond this either way are those of a win and a loss
    UNBOUNDED = 1 << 30
    FEWEST_RATED_MOVES = 5  # fewer are tried quicker than they are rated

# How a position's worth to its mover compares with that of a finding's outcome.
cdef enum:
    AT_LEAST, AT_MOST, EXACTLY


# The end of one line of play.
cdef struct Outcome:
    int16_t points[MAX_SEATS]
    uint8_t winners  # a bit for each


cdef struct Finding:
    Move best
    Outcome outcome
    uint8_t bound


# The merits, for one seat, between which an answer must be exact.
cdef struct Window:
    int floor
    int ceiling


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


cdef inline bint settles(const Finding* found, int worth, Window window) noexcept nogil:
    if found.bound == AT_LEAST:
        return worth >= window.ceiling
    return found.bound == EXACTLY or worth <= window.floor


@cython.final
cdef class Minimax(Solver):
    cdef Evaluator adviser
    cdef int players

    def __cinit__(self, FrozenState root not None, adviser, memory, stop):
        static_assert(sizeof(Finding) == FINDING_SIZE)
        self.adviser, self.players = adviser(), root.players
        self.adviser.rules = root.rules

    @staticmethod
    def applies(FrozenState view not None):
        return view.rules.is_determined(&view.data)

    @staticmethod
    def can_ignore_points(FrozenState view not None):
        """With more seats, how a loser plays for its lead can decide who wins."""
        return view.players == 2

    @staticmethod
    def likely_nodes(FrozenState view not None, ignores_points):
        """Cuts and the table leave at least about the cube root of the lines, whose number one line suggests."""
        cdef Move moves[MAX_MOVES]
        cdef State state = view.data
        cdef double lines = 1
        for _ in range(MAX_DEPTH):
            if state.header.actor != NOBODY:
                lines *= view.rules.list_moves(&state, moves)
                view.rules.play(&state, moves[0])
        return round(cbrt(lines))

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
        if self.ignores_points:
            window = Window(max(window.floor, -DECIDED), DECIDED)
        cdef Outcome outcome
        with nogil:
            outcome = self.try_move(&self.root.data, move, window, doubted, 0)
        if has_failed(self):
            return None
        seats = range(self.players)
        wins = [has_bit(outcome.winners, seat) / <double>count_bits(outcome.winners) for seat in seats]
        points = [<double>outcome.points[seat] for seat in seats]
        cdef int worth = merit(&outcome, self.root.data.header.actor, self.players)
        return clamp(worth, -DECIDED, DECIDED) if self.ignores_points else worth, tuple(wins), tuple(points)

    cdef Outcome try_move(self, const State* state, Move move, Window window, bint doubted, int depth) noexcept nogil:
        """`window` is the mover's. A doubted move is expected to stay under it, which the narrowest window proves."""
        cdef State after
        cdef Outcome outcome
        cdef int worth, seat = state.header.actor
        copy_state(self.rules, &after, state)
        self.rules.play(&after, move)
        count_node(self, depth)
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

    cdef Outcome search(self, const State* state, Window window, int depth) noexcept nogil:
        """The outcome of best play. Outside the mover's window, its merit is only a bound."""
        cdef Move moves[MAX_MOVES]
        cdef Finding found
        cdef Outcome outcome
        cdef int index, worth, best = -UNBOUNDED, seat = state.header.actor
        cdef Key key = information_key(state, seat)
        cdef const Finding* known = <const Finding*>self.table.find(key)
        if known != NULL and settles(known, merit(&known.outcome, seat, self.players), window):
            return known.outcome
        for index in range(self.ordered_moves(state, known, moves)):
            outcome = self.try_move(state, moves[index], Window(max(best, window.floor), window.ceiling), index, depth)
            if self.gave_up:
                return outcome
            worth = merit(&outcome, seat, self.players)
            if worth > best or (worth == best and self.players > 2 and is_preferred(&outcome, &found.outcome, state)):
                best, found.best, found.outcome = worth, moves[index], outcome
            if best >= window.ceiling:
                break
        found.bound = AT_LEAST if best >= window.ceiling else AT_MOST if best <= window.floor else EXACTLY
        self.table.store(key, &found)
        return found.outcome

    cdef int ordered_moves(self, const State* state, const Finding* known, Move* moves) noexcept nogil:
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
