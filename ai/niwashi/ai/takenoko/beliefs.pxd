# Reading the table: which cards an opponent probably holds, from what it has done in its last few turns.
#
# Each unseen card gathers clues, such as "its holder's last turn brought it from two steps away to one". The card's
# weight is the exponential of its clues' learned weights. Part of every belief stays with plain counting, so that no
# hand is ever ruled out.
cimport cython
from libc.stdint cimport uint8_t, uint16_t

from niwashi.ai.takenoko.goals cimport DISTANCES, GOAL_KINDS
from niwashi.ai.takenoko.patterns cimport Layouts
from niwashi.engine.core.contract cimport MAX_SEATS, Event, Rules, State
from niwashi.engine.core.rng cimport Rng
from niwashi.engine.takenoko.pieces cimport CARDS, DECKS, CardSet
from niwashi.engine.takenoko.state cimport Takenoko

cdef enum:
    TURNS_READ = 5  # of each opponent
    MAX_CLUES = TURNS_READ + 2
    AGES = 4
    NEAR_DISTANCES = 10

# Where each group of clues starts. The line after a group gives its size.
cdef enum:
    CARD_AND_AGE = 0
    LEFT_AT = CARD_AND_AGE + CARDS * AGES
    WORKED_ON = LEFT_AT + GOAL_KINDS * DISTANCES * AGES * 2
    CLUES = WORKED_ON + GOAL_KINDS * NEAR_DISTANCES * 4 * 2 * 2


cdef struct Evidence:
    bint has_played  # within the turns read
    bint is_erratic  # it has sat on a met card
    CardSet left_met  # at the end of its last turn, in decks that it hasn't drawn from since
    uint8_t ages[DECKS]  # its turns since it came to hold the deck's cards, or last claimed one
    uint8_t distances[CARDS]  # at the start of its turn in progress, or the end of its last
    uint8_t clue_counts[CARDS]
    uint16_t clues[CARDS][MAX_CLUES + 1]
    float odds[CARDS]  # of each copy, by the clues alone
    float weights[CARDS]


@cython.final
cdef class Beliefs:
    cdef Layouts layouts
    cdef Evidence by_seat[MAX_SEATS]

    cdef void read(
        self, Rules rules, const State* origin, const Event* events, Py_ssize_t count, const float* clue_weights
    ) noexcept nogil
    cdef void sample_hands(self, Takenoko* view, Rng* rng) noexcept nogil
    cdef void study(self, const Takenoko* view, const Takenoko* world, float* slopes) noexcept nogil
