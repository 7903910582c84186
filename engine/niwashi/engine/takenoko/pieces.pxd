# Takenoko's pieces, cells and events as small integers.
from libc.stdint cimport uint16_t, uint64_t

from niwashi.engine.core.bits cimport bit, highest_bit, lowest_bit
from niwashi.engine.core.contract cimport CHANCE_BIT, Event, Move

cpdef enum:
    GREEN, YELLOW, PINK, COLOURS

cpdef enum:
    PLAIN, WATERSHED, ENCLOSURE, FERTILIZER, IMPROVEMENTS

cpdef enum:
    SUN, RAIN, WIND, STORM, CLOUDS, CHOICE, NO_WEATHER

cpdef enum:
    PLOT_DECK, GARDENER_DECK, PANDA_DECK, DECKS

cdef enum:
    LINE, CURVE, TRIANGLE, RHOMBUS, SHAPES

# The five actions come first, so that a kind is also a bit of `actions_taken`.
cpdef enum:
    PLOTS, CHANNEL, GARDENER, PANDA, DRAW
    PLACE, IRRIGATE, IMPROVE, CLAIM
    RAIN_ON, STORM_TO, SKIP, TAKE, CHOOSE, END
    CARD_DRAWN, WEATHER_ROLLED, TILES_DRAWN

# A tile is a kind of plot: colour * 4 + improvement. Cards are numbered in runs:
cdef enum:
    PATTERN_CARDS = 0  # + colour * 4 + shape
    TWO_COLOUR_CARDS = 12  # + green-yellow, green-pink, yellow-pink
    TALL_CARDS = 15  # + tile
    GROVE_CARDS = 27  # + colour
    PANDA_CARDS = 30  # + colour
    PANDA_MIXED = 33

cpdef enum:
    CARDS = 34
    UNSEEN_CARD = 63
    TILES = 12
    UNSEEN_TILE = 15
    DECK_SIZE = 15
    HAND_LIMIT = 5
    PILE_SIZE = 27
    CHANNEL_SUPPLY = 20
    CHIP_SUPPLY = 3
    FULL_HEIGHT = 4
    GROVE_HEIGHT = 3
    EMPEROR_POINTS = 2

# (q + 128) * 256 + (r + 128): a step is an addition, and cells sort as their coordinates do.
ctypedef uint16_t Cell

cpdef enum:
    POND_CELL = 0x8080
    DIRECTIONS = 6

# A bit for each of the 45 cards. Copies of a card are adjacent and fill from the lowest, so equal hands are equal sets.
ctypedef uint64_t CardSet

cdef int STEPS[DIRECTIONS]  # around the compass; the first three lead to greater cells
cdef int CARD_POINTS[CARDS]
cdef CardSet CARD_COPIES[CARDS]
cdef int CARD_AT_BIT[DECKS * DECK_SIZE]


cdef inline int make_tile(int colour, int improvement) noexcept nogil:
    return colour << 2 | improvement


cdef inline int colour_of(int tile) noexcept nogil:
    return tile >> 2


cdef inline int improvement_of(int tile) noexcept nogil:
    return tile & 3


cdef inline int turned(int direction, int sixths) noexcept nogil:
    return direction + sixths - DIRECTIONS * (direction + sixths >= DIRECTIONS)


cdef inline int deck_of(int card) noexcept nogil:
    return (card >= TALL_CARDS) + (card >= PANDA_CARDS)


cdef inline int grove_size(int colour) noexcept nogil:
    return 4 - colour


cdef inline int claims_for_emperor(int players) noexcept nogil:
    return 11 - players


cdef inline CardSet cards_of_deck(int deck) noexcept nogil:
    return (bit(DECK_SIZE) - 1) << (deck * DECK_SIZE)


cdef inline CardSet first_copy(int card) noexcept nogil:
    return CARD_COPIES[card] & -CARD_COPIES[card]


cdef inline int add_copy(CardSet* cards, int card) noexcept nogil:
    """Return the bit that the new copy takes."""
    cdef int index = lowest_bit(CARD_COPIES[card] & ~cards[0])
    cards[0] |= bit(index)
    return index


cdef inline int remove_copy(CardSet* cards, int card) noexcept nogil:
    cdef int index = highest_bit(CARD_COPIES[card] & cards[0])
    cards[0] &= ~bit(index)
    return index


# A move is kind << 24 | detail << 16 | cell. The detail is a tile, improvement, deck, card or weather; for a channel
# it is the direction from the lesser of the two cells.
cdef inline Move make_move(int kind, int detail, Cell cell) noexcept nogil:
    return kind << 24 | detail << 16 | cell


# Drawn plots have their number as the detail, and in place of a cell their tiles, four bits each, the least lowest.
cdef inline Event make_outcome(int kind, int detail, int tiles) noexcept nogil:
    return bit(CHANCE_BIT) | make_move(kind, detail, tiles)


cdef inline int kind_of(Event event) noexcept nogil:
    return (event >> 24) & 0xFF


cdef inline int detail_of(Event event) noexcept nogil:
    return (event >> 16) & 0xFF


cdef inline Cell cell_of(Event event) noexcept nogil:
    return event & 0xFFFF


cdef inline int drawn_tile(Event outcome, int index) noexcept nogil:
    return (outcome >> 4 * index) & 15
