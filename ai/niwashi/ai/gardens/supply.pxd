# Counting cards: how much of each feature the decks will yet turn up.
from libc.math cimport sqrtf
from libc.stdint cimport uint8_t, uint32_t

from niwashi.engine.core.bits cimport count_bits, lowest_bit
from niwashi.engine.gardens.pieces cimport (
    FEATURES, ROWS, STATUE, STREAM, Tally, count_of, display_size, round_count, tally_of,
)
from niwashi.engine.gardens.state cimport Decks, Gardens

cdef enum:
    GRADES = 8
    COARSE_GRADES = 4
    STATUE_GRADES = 12


# A grade grows with the square root of the expected number, as the first copy matters most. 0 is next to none.
cdef struct Supply:
    uint8_t grades[ROWS][FEATURES]
    int statues  # of all the rows together


cdef inline void count_supply(Supply* supply, const Decks* decks, const Gardens* game) noexcept nogil:
    cdef int row, feature, to_show, players = game.header.players
    cdef float share, statues = 0
    cdef Tally unseen
    for row in range(ROWS):
        to_show = (round_count(players) - game.round - (row < game.rows_turned_up)) * display_size(players)
        share = <float>to_show / max(count_bits(game.unseen[row]), 1)
        unseen = unseen_tally(decks, row, game.unseen[row])
        for feature in range(FEATURES):
            # Streams are common, so their scale is wider.
            supply.grades[row][feature] = grade(share * count_of(unseen, feature), 2 + (feature != STREAM), GRADES)
        statues += share * count_of(unseen, STATUE)
    supply.statues = grade(statues, 3, STATUE_GRADES)


cdef inline int coarse_grade(const Supply* supply, int row, int feature) noexcept nogil:
    return min((supply.grades[row][feature] + 1) >> 1, COARSE_GRADES - 1)


cdef inline int grade(float expected, float scale, int grades) noexcept nogil:
    return min(<int>(scale * sqrtf(expected)), grades - 1)


cdef inline Tally unseen_tally(const Decks* decks, int row, uint32_t unseen) noexcept nogil:
    cdef Tally tally = 0
    while unseen:
        tally += tally_of(decks.cards[row][lowest_bit(unseen)])
        unseen &= unseen - 1
    return tally
