"""The base of every game's rules. `contract.pxd` says what each method promises."""

CHANCE_FLAG = 1 << <object>CHANCE_BIT
DEPARTURE_FLAG = 1 << <object>DEPARTURE_BIT


cdef class Rules:
    """The defaults describe a game with no secrets and no tie-break. A subclass must also be picklable."""

    cdef int list_moves(self, const State* state, Move* moves) noexcept nogil:
        return 0

    cdef void play(self, State* state, Event event) noexcept nogil:
        pass

    cdef bint accepts_chance(self, const State* state, Event outcome) noexcept nogil:
        return False

    cdef Event sample_chance(self, const State* state, Rng* rng) noexcept nogil:
        return 0

    cdef uint32_t chance_slot(self, const State* state) noexcept nogil:
        return state.header.turn_number

    cdef Event observe(self, const State* state, Event outcome, int seat) noexcept nogil:
        return outcome

    cdef void forget(self, State* state, int seat) noexcept nogil:
        pass

    cdef void sample_world(self, State* state, Rng* rng) noexcept nogil:
        pass

    cdef bint lacks_secrets_of(self, const State* state, int seat) noexcept nogil:
        return False

    cdef bint is_determined(self, const State* state) noexcept nogil:
        return False

    cdef int score(self, const State* state, int seat) noexcept nogil:
        return 0

    cdef int tie_break(self, const State* state, int seat) noexcept nogil:
        return 0

    cdef void rehash(self, State* state) noexcept nogil:
        pass

    cdef const char* find_fault(self, const State* state) noexcept nogil:
        return NULL
