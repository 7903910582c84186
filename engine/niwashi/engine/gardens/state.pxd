# The state of The Gardens. Each hashed field changes in one setter here, so no rule mentions Zobrist keys.
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t

from niwashi.engine.core.bits cimport match_32
from niwashi.engine.core.contract cimport CHANCE, MAX_SEATS, NOBODY, Header
from niwashi.engine.core.hashing cimport Key, zobrist
from niwashi.engine.gardens.display cimport Display, add_copy, remove_copy
from niwashi.engine.gardens.pieces cimport (
    CENTRE, DECK_SIZE, EDGES, LEFT, RIGHT, ROWS, SIDE_LENGTH, SIDES, STATUE, STREAM, Card,
    PlaceSet, Tally, count_of, exits_of, picks_per_row, place_at, round_count, tally_of,
)

cdef enum:
    PLAYERS_KEY, PLACE_KEY, VISITOR_KEY, TRACK_KEY, DISPLAY_KEY


cdef struct Row:
    Tally tally  # of all its cards
    Tally walks[SIDES]  # what the visitor passes on the way to a new card: its own card, or to cross, the whole row
    Card cards[2 * SIDE_LENGTH + 1]  # by CENTRE + column
    uint8_t lengths[SIDES]
    int8_t visitor  # the column of the newest card, so always at one end of the row; 0 while that is empty


cdef struct Layout:
    PlaceSet filled
    PlaceSet streams
    PlaceSet exits[EDGES]  # the cards whose path leaves by each edge


# Points scored in play, by source.
cdef struct Gain:
    uint16_t trees
    uint16_t fountains
    uint16_t benches


cdef struct Garden:
    Row rows[ROWS]
    Layout layout
    uint16_t track
    Gain gained  # adds up to less than the track if a snapshot gave only the total
    uint16_t final_points  # 0 until every garden is full
    uint8_t statues


# The turn and the unseen cards follow from the cards on the table, and so have no keys of their own.
cdef struct Gardens:
    Header header  # its turn_number counts the cards taken
    Display displays[ROWS]
    uint32_t unseen[ROWS]  # a bit for each card of `Decks` that hasn't been turned up; copies go from the lowest
    uint8_t round  # from 0
    uint8_t rows_turned_up  # in this round
    uint8_t cards_taken  # likewise
    uint8_t seat  # who takes the next card
    Garden gardens[MAX_SEATS]


cdef struct Decks:
    Card cards[ROWS][DECK_SIZE]  # ascending


cdef inline int total_of(Gain gain) noexcept nogil:
    return gain.trees + gain.fountains + gain.benches


cdef inline int row_size(const Row* row) noexcept nogil:
    return row.lengths[LEFT] + row.lengths[RIGHT]


cdef inline int free_column(const Row* row, int side) noexcept nogil:
    return (2 * side - 1) * (row.lengths[side] + 1)


cdef inline int row_quota(const Gardens* game) noexcept nogil:
    """How many cards each row holds when this round ends."""
    return (game.round + 1) * picks_per_row(game.header.players)


cdef inline bint is_finished(const Gardens* game) noexcept nogil:
    return game.round == round_count(game.header.players)


cdef inline int due_actor(const Gardens* game) noexcept nogil:
    if game.rows_turned_up == ROWS:
        return game.seat
    return NOBODY if is_finished(game) else CHANCE


cdef inline Key place_key(int seat, int place, Card card) noexcept nogil:
    return zobrist(PLACE_KEY, seat << 8 | place, card)


cdef inline Key visitor_key(int seat, int row) noexcept nogil:
    """Present while the visitor is right of the centre board."""
    return zobrist(VISITOR_KEY, seat, row)


cdef inline Key track_key(int seat, int points) noexcept nogil:
    return zobrist(TRACK_KEY, seat, points)


cdef inline Key display_key(int row, Card card, int copy) noexcept nogil:
    return zobrist(DISPLAY_KEY, row << 8 | copy, card)


cdef inline void add_to_layout(Layout* layout, int place, Card card) noexcept nogil:
    cdef PlaceSet here = <PlaceSet>1 << place
    cdef int edge
    layout.filled |= here
    layout.streams |= here * count_of(tally_of(card), STREAM)
    for edge in range(EDGES):
        layout.exits[edge] |= here & -<PlaceSet>(exits_of(card) & 1 << edge != 0)


cdef inline void extend_garden(Garden* garden, int row_index, int side, Card card) noexcept nogil:
    """Put a card on the free place nearest the centre, and walk the visitor to it. No key changes."""
    cdef Row* row = &garden.rows[row_index]
    row.visitor = free_column(row, side)
    row.cards[CENTRE + row.visitor] = card
    row.lengths[side] += 1
    row.tally += tally_of(card)
    row.walks[side] = tally_of(card)
    row.walks[1 - side] = row.tally
    garden.statues += count_of(tally_of(card), STATUE)
    add_to_layout(&garden.layout, place_at(row_index, row.visitor), card)


cdef inline void put_card(Gardens* game, int seat, int row, int side, Card card) noexcept nogil:
    cdef Garden* garden = &game.gardens[seat]
    game.header.public_key ^= visitor_key(seat, row) * ((garden.rows[row].visitor > 0) != side)
    extend_garden(garden, row, side, card)
    game.header.public_key ^= place_key(seat, place_at(row, garden.rows[row].visitor), card)


cdef inline void add_points(Gardens* game, int seat, Gain gain, int unattributed) noexcept nogil:
    cdef Garden* garden = &game.gardens[seat]
    game.header.public_key ^= track_key(seat, garden.track)
    garden.track += total_of(gain) + unattributed
    game.header.public_key ^= track_key(seat, garden.track)
    garden.gained.trees += gain.trees
    garden.gained.fountains += gain.fountains
    garden.gained.benches += gain.benches


cdef inline void add_to_display(Gardens* game, int row, Card card) noexcept nogil:
    """Cards are added in ascending order."""
    game.header.public_key ^= display_key(row, card, add_copy(&game.displays[row], card))


cdef inline void remove_from_display(Gardens* game, int row, Card card) noexcept nogil:
    game.header.public_key ^= display_key(row, card, remove_copy(&game.displays[row], card))


cdef inline void mark_seen(Gardens* game, const Decks* decks, int row, Card card) noexcept nogil:
    """A card that the deck doesn't hold, or no longer holds, leaves the deck as it was."""
    cdef uint32_t copies = match_32(decks.cards[row], card) & game.unseen[row]
    game.unseen[row] ^= copies & -copies
