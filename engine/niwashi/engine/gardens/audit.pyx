"""A state's key and invariants, worked out from the cards on the table alone."""

from libc.string cimport memcmp, memset

from niwashi.engine.core.contract cimport NOBODY
from niwashi.engine.core.hashing cimport zobrist
from niwashi.engine.gardens.display cimport Display, card_in, copies_in
from niwashi.engine.gardens.pieces cimport (
    CENTRE, MAX_DISPLAY, NO_CARD, ROWS, SIDE_LENGTH, SIDES, Card, display_size, is_well_formed, picks_per_row, place_at,
    round_count,
)
from niwashi.engine.gardens.scoring cimport final_points
from niwashi.engine.gardens.state cimport (
    PLAYERS_KEY, Garden, Row, display_key, due_actor, extend_garden, is_finished, mark_seen,
    place_key, row_quota, row_size, total_of, track_key, visitor_key,
)


cdef Key computed_key(const Gardens* game) noexcept nogil:
    cdef Key key = zobrist(PLAYERS_KEY, 0, game.header.players)
    cdef int seat, row
    for seat in range(game.header.players):
        key ^= track_key(seat, game.gardens[seat].track)
        for row in range(ROWS):
            key ^= key_of_row(&game.gardens[seat].rows[row], seat, row)
    for row in range(ROWS):
        key ^= key_of_display(&game.displays[row], row)
    return key


cdef Key key_of_row(const Row* row, int seat, int row_index) noexcept nogil:
    cdef Key key = visitor_key(seat, row_index) if row.visitor > 0 else 0
    cdef int column
    for column in range(-SIDE_LENGTH, SIDE_LENGTH + 1):
        if row.cards[CENTRE + column] != NO_CARD:
            key ^= place_key(seat, place_at(row_index, column), row.cards[CENTRE + column])
    return key


cdef Key key_of_display(const Display* display, int row) noexcept nogil:
    cdef Key key = 0
    cdef int slot, copy
    for slot in range(display.slot_count):
        for copy in range(1, copies_in(display, slot) + 1):
            key ^= display_key(row, card_in(display, slot), copy)
    return key


cdef const char* broken_invariant(const Gardens* game, const Decks* decks) noexcept nogil:
    cdef const char* fault = turn_fault(game)
    cdef int seat, row
    for seat in range(game.header.players):
        if fault == NULL:
            fault = garden_fault(&game.gardens[seat])
        if fault == NULL:
            fault = seat_fault(game, seat)
    for row in range(ROWS):
        if fault == NULL:
            fault = display_fault(game, row)
        if fault == NULL and game.unseen[row] != unseen_cards(game, decks, row):
            fault = "the unseen cards aren't the deck without the cards on the table"
    return fault


cdef const char* turn_fault(const Gardens* game) noexcept nogil:
    cdef int players = game.header.players, per_round = ROWS * display_size(players)
    if game.round > round_count(players) or game.cards_taken >= per_round or game.rows_turned_up > ROWS:
        return "the round is out of range"
    if game.header.turn_number != game.round * per_round + game.cards_taken:
        return "the turn's number isn't the number of cards taken"
    if game.seat != (game.round + game.cards_taken) % players:
        return "a seat is out of turn"
    if game.header.actor != due_actor(game) and not (game.header.actor == NOBODY and game.header.departed):
        return "the header names the wrong actor"
    return NULL


cdef const char* garden_fault(const Garden* garden) noexcept nogil:
    """Lay the garden's cards again, each visitor's side last, and compare."""
    cdef Garden fresh
    cdef const Row* row
    cdef Card card
    cdef int row_index, order, side, distance
    memset(&fresh, 0, sizeof(Garden))
    for row_index in range(ROWS):
        row = &garden.rows[row_index]
        for order in range(SIDES):
            side = order if row.visitor > 0 else 1 - order
            for distance in range(1, min(row.lengths[side], SIDE_LENGTH) + 1):
                card = row.cards[CENTRE + (2 * side - 1) * distance]
                if not is_well_formed(card):
                    return "a garden has a gap, or a card that isn't well formed"
                extend_garden(&fresh, row_index, side, card)
    if memcmp(fresh.rows, garden.rows, sizeof(fresh.rows)):
        return "a row's lengths, tally or visitor don't match its cards"
    if memcmp(&fresh.layout, &garden.layout, sizeof(fresh.layout)) or fresh.statues != garden.statues:
        return "a garden's bitboards or statues don't match its cards"
    return NULL


cdef const char* seat_fault(const Gardens* game, int seat) noexcept nogil:
    cdef const Garden* garden = &game.gardens[seat]
    cdef int row, taken = 0, players = game.header.players
    cdef int size_at_start = row_quota(game) - picks_per_row(players)
    cdef int place_in_order = (seat + players - game.round % players) % players
    for row in range(ROWS):
        if not size_at_start <= row_size(&garden.rows[row]) <= row_quota(game):
            return "a row has too few or too many cards for the round"
        taken += row_size(&garden.rows[row]) - size_at_start
    if taken != (game.cards_taken + players - 1 - place_in_order) // players:
        return "a seat has taken too few or too many cards in this round"
    if total_of(garden.gained) > garden.track:
        return "a seat's points by source exceed its track"
    if garden.final_points != (final_points(game, seat) if is_finished(game) else 0):
        return "a seat's final points don't match its garden"
    return NULL


cdef const char* display_fault(const Gardens* game, int row) noexcept nogil:
    cdef const Display* display = &game.displays[row]
    cdef int seat, slot, cards = 0
    for slot in range(MAX_DISPLAY):
        if not is_well_formed(card_in(display, slot)) == (copies_in(display, slot) > 0) == (slot < display.slot_count):
            return "a display's count doesn't match its cards"
        if 0 < slot < display.slot_count and card_in(display, slot) <= card_in(display, slot - 1):
            return "a display is out of order"
        cards += copies_in(display, slot)
    for seat in range(game.header.players):
        cards += row_size(&game.gardens[seat].rows[row])
    if cards != (game.round + (row < game.rows_turned_up)) * display_size(game.header.players):
        return "the cards turned up aren't those of the display and the gardens"
    return NULL


cdef unsigned unseen_cards(const Gardens* game, const Decks* decks, int row) noexcept nogil:
    cdef Gardens fresh
    cdef int seat, index
    fresh.unseen[row] = 0xFFFFFFFFU
    for index in range(MAX_DISPLAY):
        for _ in range(copies_in(&game.displays[row], index)):
            mark_seen(&fresh, decks, row, card_in(&game.displays[row], index))
    for seat in range(game.header.players):
        for index in range(2 * SIDE_LENGTH + 1):
            mark_seen(&fresh, decks, row, game.gardens[seat].rows[row].cards[index])
    return fresh.unseen[row]
