# What a game tells the search beyond its rules: which moves need no thought, and which worlds are likely.
from niwashi.engine.core.contract cimport Event, Move, Rules, State
from niwashi.engine.core.rng cimport Rng


cdef class Guide:
    cdef Rules rules  # set by whoever is about to use the guide
    cdef readonly int clue_count  # how many kinds of evidence about secrets it weighs
    cdef const float* clue_weights  # learned by self-play; set like `rules`. With NULL it goes by counting alone

    # Keep the legal moves that are worth searching, at least one, and return their number. Reads the mover's view.
    cdef int shortlist(self, const State* state, Move* moves, int count) noexcept nogil
    # Study a view's history. Until the next call the guide doesn't change, so threads may share it.
    cdef void read_table(self, const State* origin, const Event* events, Py_ssize_t count) noexcept nogil
    # Fill in what is unseen in the view that was read, likelier secrets more often.
    cdef void sample_world(self, State* view, Rng* rng) noexcept nogil
    # For each seat with unseen cards in that view, the probability that it holds each card.
    cdef dict beliefs(self, const State* view)
    # Add the slope, for each clue's weight, of the log-likelihood of a world's secrets given the view that was read.
    cdef void study(self, const State* view, const State* world, float* slopes) noexcept nogil


cdef inline int list_shortlist(Guide guide, const State* state, Move* moves) noexcept nogil:
    return guide.shortlist(state, moves, guide.rules.list_moves(state, moves))
