"""The slow way to what the rules keep up step by step: keys from nothing, and the invariants of a state."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from niwashi.engine.core.bits cimport count_bits, has_bit, pop_bit
from niwashi.engine.core.hashing cimport Key, zobrist
from niwashi.engine.takenoko.pieces cimport (
    CARD_COPIES, CARD_POINTS, CARDS, CHANNEL_SUPPLY, CHIP_SUPPLY, COLOURS, DECKS, EMPEROR_POINTS, FULL_HEIGHT, GREEN,
    HAND_LIMIT, IMPROVEMENTS, PLAIN, TILES, UNSEEN_TILE, WATERSHED, cards_of_deck, colour_of, improvement_of, make_tile,
)
from niwashi.engine.takenoko.pile cimport toggle_pile_keys
from niwashi.engine.takenoko.state cimport (
    CHANNELS_KEY, CHIP_KEY, CHIPS_KEY, CLAIMED_KEY, EATEN_KEY, EMPEROR_KEY, GARDENER_KEY, HAND_KEY, HEIGHT_KEY,
    HELD_KEY, PANDA_KEY, POND, SIDE_KEY, TABLE_KEY, TILE_KEY, Board, Player, Plot, only, rekey_turn, toggle_layout,
    with_neighbours,
)


cdef void compute_keys(Takenoko* game) noexcept nogil:
    cdef const Board* board = &game.board
    cdef int seat
    cdef Plot plot
    memset(game.header.private_keys, 0, sizeof(game.header.private_keys))
    game.turn_key = game.board.layout_key = 0
    game.header.public_key = (
        zobrist(TABLE_KEY, game.header.players, game.max_rounds << 8 | game.mirror << 4 | game.tile_counts[GREEN])
        ^ zobrist(GARDENER_KEY, 0, board.cell[board.gardener])
        ^ zobrist(PANDA_KEY, 0, board.cell[board.panda])
        ^ zobrist(EMPEROR_KEY, 0, game.emperor)
    )
    rekey_turn(game)
    toggle_pile_keys(game)
    for plot in range(1, board.plots):
        toggle_plot_keys(game, plot)
    for seat in range(game.header.players):
        toggle_player_keys(game, seat)


cdef inline int printed_tile(const Board* board, Plot plot) noexcept nogil:
    return make_tile(colour_of(board.tile[plot]), PLAIN) if has_bit(board.chipped, plot) else board.tile[plot]


cdef void toggle_plot_keys(Takenoko* game, Plot plot) noexcept nogil:
    cdef const Board* board = &game.board
    cdef int direction
    toggle_layout(game, TILE_KEY, plot, printed_tile(board, plot))
    if has_bit(board.chipped, plot):
        toggle_layout(game, CHIP_KEY, plot, improvement_of(board.tile[plot]))
    for direction in range(3):
        if has_bit(board.channels[plot], direction):
            toggle_layout(game, SIDE_KEY, plot, direction)
    game.header.public_key ^= zobrist(HEIGHT_KEY, board.cell[plot], board.height[plot])


cdef void toggle_player_keys(Takenoko* game, int seat) noexcept nogil:
    cdef const Player* player = &game.players[seat]
    cdef Key key = zobrist(CHANNELS_KEY, seat, player.channels)
    cdef uint64_t hand = player.hand, claimed = player.claimed
    cdef int index
    for index in range(DECKS):
        key ^= zobrist(HELD_KEY, seat << 8 | index, player.held[index])
    for index in range(COLOURS):
        key ^= zobrist(EATEN_KEY, seat << 8 | index, player.eaten[index])
    for index in range(WATERSHED, IMPROVEMENTS):
        key ^= zobrist(CHIPS_KEY, seat << 8 | index, player.chips[index])
    while claimed:
        key ^= zobrist(CLAIMED_KEY, seat, pop_bit(&claimed))
    game.header.public_key ^= key
    while hand:
        game.header.private_keys[seat] ^= zobrist(HAND_KEY, seat, pop_bit(&hand))


cdef const char* broken_invariant(const Takenoko* game) noexcept nogil:
    if not conserves_plots(game):
        return "plots are not conserved"
    if not conserves_cards(game):
        return "cards are not conserved"
    if not conserves_chips(game):
        return "chips are not conserved"
    if not conserves_channels(game):
        return "channels are not conserved"
    if not irrigation_follows_board(&game.board):
        return "irrigation or bamboo doesn't follow from the board"
    if not totals_follow_cards(game):
        return "a score or the size of a hand doesn't follow from the cards"
    return NULL


cdef bint conserves_plots(const Takenoko* game) noexcept nogil:
    cdef int found[UNSEEN_TILE + 1]
    cdef int index
    memset(found, 0, sizeof(found))
    for index in range(1, game.board.plots):
        found[printed_tile(&game.board, index)] += 1
    for index in range(game.pile.head, game.pile.tail):
        found[game.pile.returned[index]] += 1
    for index in range(game.pile.drawn_count):
        found[game.pile.drawn[index]] += 1
    for index in range(TILES):
        if found[index] + game.pile.unseen[index] != game.tile_counts[index]:
            return False
    return True


cdef bint conserves_cards(const Takenoko* game) noexcept nogil:
    cdef int card, deck, seat, found
    for card in range(CARDS):
        found = count_bits(game.unseen_cards & CARD_COPIES[card])
        for seat in range(game.header.players):
            found += count_bits(game.players[seat].hand & CARD_COPIES[card])
            found += count_bits(game.players[seat].claimed & CARD_COPIES[card])
        if found != count_bits(CARD_COPIES[card]):
            return False
    for deck in range(DECKS):
        found = game.deck_size[deck]
        for seat in range(game.header.players):
            found += game.players[seat].unseen[deck]
        if found != count_bits(game.unseen_cards & cards_of_deck(deck)):
            return False
    return True


cdef bint conserves_chips(const Takenoko* game) noexcept nogil:
    cdef int improvement, seat, found
    for improvement in range(WATERSHED, IMPROVEMENTS):
        found = game.chip_supply[improvement]
        found += count_bits(game.board.chipped & game.board.with_improvement[improvement])
        for seat in range(game.header.players):
            found += game.players[seat].chips[improvement]
        if found != CHIP_SUPPLY:
            return False
    return True


cdef bint conserves_channels(const Takenoko* game) noexcept nogil:
    cdef int index, found = game.channel_supply
    for index in range(game.board.plots):
        found += count_bits(game.board.channels[index] & 7)
    for index in range(game.header.players):
        found += game.players[index].channels
    return found == CHANNEL_SUPPLY


cdef bint irrigation_follows_board(const Board* board) noexcept nogil:
    cdef Plot plot
    cdef bint watered
    for plot in range(1, board.plots):
        watered = (
            with_neighbours(board, plot) & only(POND) != 0
            or board.channels[plot] != 0
            or improvement_of(board.tile[plot]) == WATERSHED
        )
        if watered != has_bit(board.irrigated, plot) or board.height[plot] > FULL_HEIGHT * watered:
            return False
    return True


cdef bint totals_follow_cards(const Takenoko* game) noexcept nogil:
    cdef const Player* player
    cdef int seat, index, points, size
    for seat in range(game.header.players):
        player = &game.players[seat]
        points, size = EMPEROR_POINTS * (game.emperor == seat), 0
        for index in range(CARDS):
            points += CARD_POINTS[index] * count_bits(player.claimed & CARD_COPIES[index])
        for index in range(DECKS):
            size += player.held[index]
            if player.held[index] != player.unseen[index] + count_bits(player.hand & cards_of_deck(index)):
                return False
        if points != player.score or size != player.hand_size or size > HAND_LIMIT:
            return False
    return True
