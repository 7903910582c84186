"""The course of a game of The Gardens, behind the game contract."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from niwashi.engine.core.bits cimport has_bit, pop_bit
from niwashi.engine.core.contract cimport CHANCE, CHANCE_BIT, MAX_SEATS, Event, Move, State, static_assert
from niwashi.engine.core.rng cimport Rng, random_below
from niwashi.engine.gardens.audit cimport broken_invariant, computed_key
from niwashi.engine.gardens.display cimport Display, card_in
from niwashi.engine.gardens.pieces cimport (
    DECK_SIZE, LEFT, MAX_DISPLAY, NO_CARD, RIGHT, ROWS, SIDE_LENGTH, Card, card_of, display_size, empty_display,
    is_well_formed, make_move, round_count, row_of, shown_card, side_of, with_shown_card,
)
from niwashi.engine.gardens.scoring cimport final_points, gain_of
from niwashi.engine.gardens.state cimport (
    Garden, Row, add_points, add_to_display, due_actor, is_finished, mark_seen, put_card,
    remove_from_display, row_quota, row_size,
)


cdef void begin_round(Gardens* game, int round) noexcept nogil:
    """After the last round, this is the final scoring."""
    cdef int seat
    game.round = round
    game.rows_turned_up = game.cards_taken = 0
    game.seat = round % game.header.players
    if is_finished(game):
        for seat in range(game.header.players):
            game.gardens[seat].final_points = final_points(game, seat)


cdef inline void turn_up(Gardens* game, const Decks* decks, Event display) noexcept nogil:
    cdef int index, row = game.rows_turned_up
    for index in range(display_size(game.header.players)):
        add_to_display(game, row, shown_card(display, index))
        mark_seen(game, decks, row, shown_card(display, index))
    game.rows_turned_up += 1


cdef inline void take(Gardens* game, int row, int side, Card card) noexcept nogil:
    add_points(game, game.seat, gain_of(&game.gardens[game.seat], row, side, card), 0)
    remove_from_display(game, row, card)
    put_card(game, game.seat, row, side, card)


cdef inline void end_turn(Gardens* game) noexcept nogil:
    game.header.turn_number += 1
    game.cards_taken += 1
    game.seat = game.seat + 1 if game.seat + 1 < game.header.players else 0
    if game.cards_taken == ROWS * display_size(game.header.players):
        begin_round(game, game.round + 1)


cdef inline Move* add_takes(Move* moves, int row_index, const Row* row, Display display, int quota) noexcept nogil:
    """Write the moves of one row, and return their end. Writing spare moves past the end beats a branch."""
    cdef int slot, offered = display.slot_count * (row_size(row) < quota)
    cdef Move* right = moves + offered * (row.lengths[LEFT] < SIDE_LENGTH)
    cdef Move* end = right + offered * (row.lengths[RIGHT] < SIDE_LENGTH)
    for slot in range(MAX_DISPLAY):
        moves[slot] = make_move(row_index, card_in(&display, slot), LEFT)
    for slot in range(MAX_DISPLAY):
        right[slot] = make_move(row_index, card_in(&display, slot), RIGHT)
    return end


@cython.final
cdef class GardensRules(Rules):
    """The rules for a number of players. The three decks say only what chance turns up: any card may be shown."""

    def __cinit__(self, int players, decks):
        static_assert(sizeof(Gardens) <= sizeof(State))
        self.players = players
        self.decks.cards = [sorted(deck) for deck in decks]
        # The empty seats are the end of the struct, and need no copying.
        self.state_size = sizeof(Gardens) - (MAX_SEATS - players) * sizeof(Garden)

    def __reduce__(self):
        return GardensRules, (self.players, self.decks.cards)

    cdef void clear_table(self, Gardens* game) noexcept nogil:
        """Make the state before the first card is turned up."""
        memset(game, 0, sizeof(Gardens))
        memset(game.unseen, 0xFF, sizeof(game.unseen))
        game.header.players = self.players
        game.header.actor = CHANCE
        game.header.public_key = computed_key(game)

    cdef int list_moves(self, const State* state, Move* moves) noexcept nogil:
        cdef const Gardens* game = <const Gardens*>state
        cdef const Row* rows = game.gardens[game.seat].rows
        cdef Move* end = moves
        cdef int row, quota = row_quota(game)
        for row in range(ROWS):
            end = add_takes(end, row, &rows[row], game.displays[row], quota)
        return end - moves

    cdef void play(self, State* state, Event event) noexcept nogil:
        cdef Gardens* game = <Gardens*>state
        if has_bit(event, CHANCE_BIT):
            turn_up(game, &self.decks, event)
        else:
            take(game, row_of(event), side_of(event), card_of(event))
            end_turn(game)
        game.header.actor = due_actor(game)

    cdef bint accepts_chance(self, const State* state, Event outcome) noexcept nogil:
        cdef Event expected = empty_display((<const Gardens*>state).rows_turned_up)
        cdef Card card, previous = NO_CARD
        cdef int index
        for index in range(display_size(self.players)):
            card = shown_card(outcome, index)
            if card < previous or not is_well_formed(card):
                return False
            expected, previous = with_shown_card(expected, index, card), card
        return outcome == expected

    cdef Event sample_chance(self, const State* state, Rng* rng) noexcept nogil:
        # A deck never runs out: a game shows at most DECK_SIZE cards of a row, and each takes at most one from it.
        cdef int index, row = (<const Gardens*>state).rows_turned_up, wanted = display_size(self.players)
        cdef uint64_t unseen = (<const Gardens*>state).unseen[row], drawn = 0, card
        cdef Event display = empty_display(row)
        while wanted:
            card = unseen & ~drawn & <uint64_t>1 << random_below(rng, DECK_SIZE)
            drawn |= card
            wanted -= card != 0
        for index in range(display_size(self.players)):
            display = with_shown_card(display, index, self.decks.cards[row][pop_bit(&drawn)])
        return display

    cdef uint32_t chance_slot(self, const State* state) noexcept nogil:
        return (<const Gardens*>state).round * ROWS + (<const Gardens*>state).rows_turned_up

    cdef bint is_determined(self, const State* state) noexcept nogil:
        cdef const Gardens* game = <const Gardens*>state
        return is_finished(game) or (game.round == round_count(self.players) - 1 and game.rows_turned_up == ROWS)

    cdef int score(self, const State* state, int seat) noexcept nogil:
        return (<const Gardens*>state).gardens[seat].track + (<const Gardens*>state).gardens[seat].final_points

    cdef void rehash(self, State* state) noexcept nogil:
        state.header.public_key = computed_key(<const Gardens*>state)

    cdef const char* find_fault(self, const State* state) noexcept nogil:
        return broken_invariant(<const Gardens*>state, &self.decks)
