"""The base of every game's guide. `guide.pxd` says what each method promises."""


cdef class Guide:
    """The defaults search every move, and go by counting alone."""

    cdef int shortlist(self, const State* state, Move* moves, int count) noexcept nogil:
        return count

    cdef void read_table(self, const State* origin, const Event* events, Py_ssize_t count) noexcept nogil:
        pass

    cdef void sample_world(self, State* view, Rng* rng) noexcept nogil:
        self.rules.sample_world(view, rng)

    cdef dict beliefs(self, const State* view):
        return {}

    cdef void study(self, const State* view, const State* world, float* slopes) noexcept nogil:
        pass
