# The cards, places and events of The Gardens as small integers.
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from niwashi.engine.core.bits cimport bit
from niwashi.engine.core.contract cimport CHANCE_BIT, Event, Move

# What a card may show, apart from a path. The kinds of tree are the features below TREE_KINDS.
cpdef enum:
    TREE_KINDS = 4
    FOUNTAIN = 4
    BENCH = 5
    STREAM = 6
    STATUE = 7
    FEATURES = 8

cpdef enum:
    NORTH, EAST, SOUTH, WEST, EDGES

cdef enum:
    LEFT, RIGHT, SIDES

cpdef enum:
    ROWS = 3
    SIDE_LENGTH = 4
    ROW_LENGTH = 8
    DECK_SIZE = 32
    MAX_DISPLAY = 4
    MAX_CARD_FEATURES = 3
    MAX_CARD_POINTS = 30  # three kinds of tree, with four of each on the walk
    STATUE_POINTS = 10

# A card is what it shows: the index of its set of features << 4 | a bit for each edge that its path leaves by.
# Every well-formed card has a number, so the rules need no deck.
ctypedef uint16_t Card

cdef enum:
    NO_CARD = 0
    FEATURE_SET_COUNT = 138
    CARD_BITS = 12

# A byte for each feature, counting it on a card or along a walk. Adding two tallies adds every count.
ctypedef uint64_t Tally

cdef Tally TALLIES[FEATURE_SET_COUNT]
# By the trees of a kind on a walk, or by the kinds in a row.
cdef uint8_t SERIES_POINTS[32]

# A bit for each place of a garden: row * STRIDE + CENTRE + column. A spare bit ends each row, so no shift wraps.
ctypedef uint32_t PlaceSet

cdef enum:
    STRIDE = 10
    CENTRE = 4
    CENTRE_BOARD = 0x1004010
    ALL_PLACES = 0x1EF7BDEF


cdef inline Tally tally_of(Card card) noexcept nogil:
    return TALLIES[card >> EDGES]


cdef inline int exits_of(Card card) noexcept nogil:
    return card & 15


cdef inline int count_of(Tally tally, int feature) noexcept nogil:
    return (tally >> 8 * feature) & 0xFF


cdef inline int sum_of_counts(Tally tally) noexcept nogil:
    return tally * 0x0101010101010101ULL >> 56


cdef inline bint is_well_formed(Card card) noexcept nogil:
    if card >> EDGES >= FEATURE_SET_COUNT:
        return False
    return 1 <= sum_of_counts(tally_of(card)) + (exits_of(card) != 0) <= MAX_CARD_FEATURES


cdef inline int place_at(int row, int column) noexcept nogil:
    return row * STRIDE + CENTRE + column


cdef inline PlaceSet around(int place) noexcept nogil:
    """The eight places around one, the centre board's among them."""
    return (<uint64_t>(0b111 | 0b101 << STRIDE | 0b111 << 2 * STRIDE) << place) >> (STRIDE + 1)


cdef inline int picks_per_row(int players) noexcept nogil:
    """How many cards of each row a seat takes in a round."""
    return 1 + (players == 2)


cdef inline int display_size(int players) noexcept nogil:
    return players * picks_per_row(players)


cdef inline int round_count(int players) noexcept nogil:
    return ROW_LENGTH // 2 if players == 2 else ROW_LENGTH


cdef inline Move make_move(int row, Card card, int side) noexcept nogil:
    return row << (CARD_BITS + 1) | card << 1 | side


cdef inline int row_of(Move move) noexcept nogil:
    return move >> (CARD_BITS + 1)


cdef inline Card card_of(Move move) noexcept nogil:
    return (move >> 1) & ((1 << CARD_BITS) - 1)


cdef inline int side_of(Move move) noexcept nogil:
    return move & 1


# A display's cards are in ascending order from the lowest bits, and its row is above them.
cdef inline Event empty_display(int row) noexcept nogil:
    return bit(CHANCE_BIT) | <Event>row << MAX_DISPLAY * CARD_BITS


cdef inline Event with_shown_card(Event display, int index, Card card) noexcept nogil:
    return display | <Event>card << index * CARD_BITS


cdef inline int shown_row(Event display) noexcept nogil:
    return (display >> MAX_DISPLAY * CARD_BITS) & 0xFF


cdef inline Card shown_card(Event display, int index) noexcept nogil:
    return (display >> index * CARD_BITS) & ((1 << CARD_BITS) - 1)
