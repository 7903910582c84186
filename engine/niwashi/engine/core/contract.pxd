# The game contract: all that the search, the referee and the arena know of a game's rules.
# Seats count from 0 here, and from 1 wherever users see them.
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from niwashi.engine.core.bits cimport count_bits, has_bit
from niwashi.engine.core.hashing cimport Key, zobrist
from niwashi.engine.core.rng cimport Rng, random_below


cdef extern from "niwashi/engine/core/intrinsics.h" nogil:
    void static_assert "niwashi_static_assert"(bint condition) noexcept  # a false one stops the build

# A move means the same in every state: it names cells and cards, never slots of the state.
ctypedef uint32_t Move
# A move, or a chance outcome (CHANCE_BIT set), or a seat's leaving (DEPARTURE_BIT set, the seat in the low bits).
ctypedef uint64_t Event

cdef enum:
    MAX_SEATS = 4
    NO_SEAT = 4  # a spectator; also the owner of secrets that no seat knows
    CHANCE = -1
    NOBODY = -2
    MAX_MOVES = 512
    CHANCE_BIT = 62
    DEPARTURE_BIT = 63
    DEPARTURE_FEATURE = 255  # games number their own Zobrist features from 0


cdef struct Header:
    Key public_key
    Key private_keys[MAX_SEATS + 1]
    uint16_t turn_number  # turns completed; the search measures its horizon by it
    uint8_t players
    int8_t actor  # the seat to move, CHANCE or NOBODY
    uint8_t departed  # a bit for each seat that resigned or forfeited


# Plain data. A game's own struct starts with a Header, and its rules `static_assert` that it fits in this one. It may
# be a view: what the holder didn't see is then marked as unseen. A state with nothing unseen is a world. The order of
# a deck is in neither, because every draw is a chance event.
cdef struct State:
    Header header
    uint64_t body[120]


cdef class Rules:
    cdef readonly Py_ssize_t state_size

    # The legal moves of the seat to move: at least one, and no two alike. Where that seat's own secrets are unseen,
    # the moves that are legal for some value of them.
    cdef int list_moves(self, const State* state, Move* moves) noexcept nogil
    # Apply a legal move or an accepted chance outcome, and update the header.
    cdef void play(self, State* state, Event event) noexcept nogil

    # These three need chance to be the actor.
    cdef bint accepts_chance(self, const State* state, Event outcome) noexcept nogil
    cdef Event sample_chance(self, const State* state, Rng* rng) noexcept nogil
    # Names the draw or roll, so that lines of play which reach the same one can be given the same luck.
    cdef uint32_t chance_slot(self, const State* state) noexcept nogil

    # The chance outcome that is about to be played, as `seat` sees it.
    cdef Event observe(self, const State* state, Event outcome, int seat) noexcept nogil
    # Mark as unseen what `seat` can't know. Only for a state without a history to replay.
    cdef void forget(self, State* state, int seat) noexcept nogil
    # Fill in whatever is unseen, at random and in bounded time.
    cdef void sample_world(self, State* state, Rng* rng) noexcept nogil
    cdef bint lacks_secrets_of(self, const State* state, int seat) noexcept nogil
    # True when no chance event and no secret can affect the rest of the game.
    cdef bint is_determined(self, const State* state) noexcept nogil

    cdef int score(self, const State* state, int seat) noexcept nogil
    # Under 1024. Of seats with equal scores, the higher wins.
    cdef int tie_break(self, const State* state, int seat) noexcept nogil

    # Compute the header's keys from nothing, departures apart.
    cdef void rehash(self, State* state) noexcept nogil
    # The first broken invariant, or NULL.
    cdef const char* find_fault(self, const State* state) noexcept nogil


cdef inline void copy_state(Rules rules, State* target, const State* source) noexcept nogil:
    memcpy(target, source, rules.state_size)


cdef inline Key information_key(const State* state, int seat) noexcept nogil:
    return state.header.public_key ^ state.header.private_keys[seat]


cdef inline Key departure_key(int seat) noexcept nogil:
    return zobrist(DEPARTURE_FEATURE, seat, 0)


cdef inline void depart(State* state, int seat) noexcept nogil:
    state.header.departed |= 1 << seat
    state.header.public_key ^= departure_key(seat)
    if state.header.players - count_bits(state.header.departed) <= 1:
        state.header.actor = NOBODY


cdef inline unsigned leading_seats(Rules rules, const State* state) noexcept nogil:
    """A bit for each seat that wins if the game ends as it stands."""
    cdef unsigned leaders = 0
    cdef int seat, standing, best = -1
    for seat in range(state.header.players):
        if has_bit(state.header.departed, seat):
            continue
        standing = rules.score(state, seat) * 1024 + rules.tie_break(state, seat)
        if standing > best:
            best, leaders = standing, 0
        if standing == best:
            leaders |= 1 << seat
    return leaders


cdef inline long play_out(Rules rules, State* world, Rng* rng) noexcept nogil:
    """Finish the game with uniformly random legal moves, and return the number of events."""
    cdef Move moves[MAX_MOVES]
    cdef long steps = 0
    while world.header.actor != NOBODY:
        if world.header.actor == CHANCE:
            rules.play(world, rules.sample_chance(world, rng))
        else:
            rules.play(world, moves[random_below(rng, rules.list_moves(world, moves))])
        steps += 1
    return steps
