from niwashi.engine.core.contract cimport Event
from niwashi.engine.core.rng cimport Rng
from niwashi.engine.takenoko.pieces cimport PILE_SIZE
from niwashi.engine.takenoko.state cimport Takenoko

cdef enum:
    SHUFFLED_DRAWS = 9
    FULL_DRAWS = 25  # the next takes two plots, and the last one


cdef int tile_on_top(const Takenoko* game, int index, int half) noexcept nogil
cdef bint can_draw(const Takenoko* game, Event outcome) noexcept nogil
cdef Event sample_draw(const Takenoko* game, Rng* rng) noexcept nogil
cdef void take_drawn(Takenoko* game, Event outcome) noexcept nogil
cdef void return_spares(Takenoko* game, int placed) noexcept nogil
cdef void sample_pile(Takenoko* game, Rng* rng) noexcept nogil
cdef void forget_pile(Takenoko* game, int seat) noexcept nogil
cdef void toggle_pile_keys(Takenoko* game) noexcept nogil


cdef inline int plots_unplaced(const Takenoko* game) noexcept nogil:
    return PILE_SIZE + 1 - game.board.plots


cdef inline int draw_size(const Takenoko* game) noexcept nogil:
    return min(plots_unplaced(game), 3)


cdef inline int slots_filled(int placements) noexcept nogil:
    return 2 * min(placements, <int>FULL_DRAWS) + (placements > FULL_DRAWS)


cdef inline int slots_drawn(int draws) noexcept nogil:
    cdef int full = max(0, min(draws, <int>FULL_DRAWS) - SHUFFLED_DRAWS)
    return 3 * full + 2 * (draws > FULL_DRAWS) + (draws == PILE_SIZE)
