# What the features of a garden and those of a move share: one look at the table, and the ways to grade what it finds.
from libc.math cimport floorf

from niwashi.ai.evaluation.encoder cimport Writer, one_of
from niwashi.ai.gardens.offers cimport Market
from niwashi.ai.gardens.prospects cimport Forecasts, column_bits
from niwashi.ai.gardens.supply cimport GRADES, Supply
from niwashi.ai.evaluation.numerics cimport clamp
from niwashi.engine.core.contract cimport MAX_SEATS
from niwashi.engine.gardens.pieces cimport MAX_DISPLAY, ROW_LENGTH, ROWS, SIDE_LENGTH, Tally, count_of
from niwashi.engine.gardens.scoring cimport kinds_in
from niwashi.engine.gardens.state cimport Garden, Gardens, Row, row_size

cdef enum:
    STATUE_LEADS = 11
    STREAM_WORTHS = 6
    NO_RIVAL = -1000
    TREE_STANDINGS = 7
    TREE_OUTLOOKS = 448  # TREE_STANDINGS * GRADES * ROW_LENGTH


# How the rest of the round would go, if every seat took the cards in the order of their worth as it is now.
cdef struct Draft:
    float surplus[MAX_SEATS]  # what a seat's cards are worth over their rows' means
    float expected[MAX_SEATS]  # its final score, with them
    int takers[ROWS][MAX_DISPLAY]  # of each card's first copy,
    int turns[ROWS][MAX_DISPLAY]  # and after how many other cards
    Tally shown[ROWS]
    int cards_left[ROWS]


cdef struct Survey:
    const Gardens* game
    const Forecasts* forecasts
    Market market
    Supply supply
    Draft draft
    bint is_crowded  # three or four seats, which take one card of a row in a round


cdef inline float margin_of(const float* points, int seat, int players) noexcept nogil:
    """Over the best rival; alone, none."""
    cdef float rival = points[seat] if players == 1 else NO_RIVAL
    cdef int other
    for other in range(players):
        if other != seat:
            rival = max(rival, points[other])
    return points[seat] - rival


cdef inline int bucket(float value, float step, int size) noexcept nogil:
    """Zero is in the middle."""
    return clamp(<int>floorf(value / step + <float>0.5) + size // 2, 0, size - 1)


cdef inline void signed_amount(Writer* writer, float value, float step, int size) noexcept nogil:
    one_of(writer, bucket(value, step, size), size)


cdef inline int remainder(float value, float step, int size) noexcept nogil:
    """Where in its bucket a value lies. Without it, a search would play for the rounding of a lead."""
    cdef float steps = value / step + <float>0.5
    return min(<int>((steps - floorf(steps)) * size), size - 1)


cdef inline int statue_standing(const Gardens* game, int seat, int other, int size) noexcept nogil:
    return clamp(game.gardens[seat].statues - game.gardens[other].statues + size // 2, 0, size - 1)


cdef inline int tree_outlook(const Survey* survey, const Row* row, int row_index, int kind) noexcept nogil:
    """One kind in a row with room: its trees, or without any the other kinds; its supply; and the room."""
    cdef int trees = count_of(row.tally, kind)
    cdef int standing = 3 + min(trees, 3) if trees else kinds_in(row.tally)
    return (standing * GRADES + survey.supply.grades[row_index][kind]) * ROW_LENGTH + row_size(row)


cdef inline int stream_worth(const Survey* survey, const Garden* garden, int row, int side, int length) noexcept nogil:
    """What a stream would add, over another card, at the next place of a side of this length. 0 if there is none."""
    if length >= SIDE_LENGTH:
        return 0
    cdef int column = (2 * side - 1) * (length + 1), streams = column_bits(garden.layout.streams, column)
    cdef const float* worths = survey.forecasts.columns[column_bits(garden.layout.filled, column) | 1 << row]
    return min(<int>(worths[streams | 1 << row] - worths[streams] + <float>1.6), STREAM_WORTHS - 1)
