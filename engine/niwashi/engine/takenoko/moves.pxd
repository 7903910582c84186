# Move generation. It is inline, in a header, so that the rules reach it without a call between modules.
from libc.stdint cimport uint64_t

from niwashi.engine.core.bits cimport has_bit, pop_bit
from niwashi.engine.core.contract cimport Move
from niwashi.engine.takenoko.pieces cimport (
    CARD_AT_BIT, CHANNEL, CHOOSE, CLAIM, CLOUDS, DECKS, DRAW, END, ENCLOSURE, FERTILIZER, FULL_HEIGHT, GARDENER,
    HAND_LIMIT, IMPROVE, IMPROVEMENTS, IRRIGATE, PANDA, PLACE, PLAIN, PLOTS, RAIN_ON, SKIP, STORM_TO, SUN, TAKE, TILES,
    UNSEEN_TILE, WATERSHED, WIND, CardSet, cards_of_deck, make_move,
)
from niwashi.engine.takenoko.pile cimport plots_unplaced
from niwashi.engine.takenoko.state cimport (
    ACTING, PLACING, RAINING, STORMING, TAKING_CHIP, Board, Player, PlotSet, Takenoko, Turn, met_cards, only, pop_plot,
)


cdef inline bint any_chip_left(const Takenoko* game) noexcept nogil:
    return game.chip_supply[WATERSHED] | game.chip_supply[ENCLOSURE] | game.chip_supply[FERTILIZER]


cdef inline unsigned available_actions(const Turn* turn) noexcept nogil:
    """A bit for each kind of action that the turn still allows."""
    if turn.action_count >= 2 + (turn.weather == SUN):
        return 0
    return 31 if turn.weather == WIND else 31 & ~turn.actions_taken


# Each of these writes moves from `moves` on, and returns the end of what it wrote.

cdef inline Move* add_if(Move* moves, bint legal, int kind, int detail) noexcept nogil:
    moves[0] = make_move(kind, detail, 0)
    return moves + (legal != 0)


cdef inline Move* add_for_plots(Move* moves, const Board* board, PlotSet plots, int kind, int detail) noexcept nogil:
    while plots:
        moves[0] = make_move(kind, detail, board.cell[pop_plot(&plots)])
        moves += 1
    return moves


cdef inline Move* add_placements(Move* moves, const Takenoko* game) noexcept nogil:
    cdef uint64_t tiles = 0
    cdef int index, tile
    if game.pile.drawn[0] == UNSEEN_TILE:
        for tile in range(TILES):
            tiles |= (game.pile.unseen[tile] > 0) << tile
    else:
        for index in range(game.pile.drawn_count):
            tiles |= 1 << game.pile.drawn[index]
    while tiles:
        tile = pop_bit(&tiles)
        for index in range(game.board.site_count):
            moves[index] = make_move(PLACE, tile, game.board.sites[index])
        moves += game.board.site_count
    return moves


cdef inline Move* add_claims(Move* moves, const Takenoko* game, const Player* player) noexcept nogil:
    cdef CardSet cards = player.hand
    cdef int deck
    if player.unseen[0] | player.unseen[1] | player.unseen[2]:
        for deck in range(DECKS):
            if player.unseen[deck]:
                cards |= game.unseen_cards & cards_of_deck(deck)
    cards &= met_cards(game, player)
    while cards:
        moves[0] = make_move(CLAIM, CARD_AT_BIT[pop_bit(&cards)], 0)
        moves += 1
    return moves


cdef inline Move* add_channels_and_chips(Move* moves, const Board* board, const Player* player) noexcept nogil:
    cdef int direction, improvement
    if player.channels:
        for direction in range(3):
            moves = add_for_plots(moves, board, board.open_sides[direction], IRRIGATE, direction)
    if player.chips[WATERSHED] | player.chips[ENCLOSURE] | player.chips[FERTILIZER]:
        for improvement in range(WATERSHED, IMPROVEMENTS):
            if player.chips[improvement]:
                moves = add_for_plots(
                    moves, board, board.with_improvement[PLAIN] & board.of_height[0], IMPROVE, improvement
                )
    return moves


cdef inline Move* add_actions(Move* moves, const Takenoko* game, const Player* player) noexcept nogil:
    cdef const Board* board = &game.board
    cdef unsigned actions = available_actions(&game.turn)
    cdef bint may_draw = has_bit(actions, DRAW) & (player.hand_size < HAND_LIMIT)
    cdef int deck
    if actions:
        moves = add_if(moves, has_bit(actions, PLOTS) & (plots_unplaced(game) > 0), PLOTS, 0)
        moves = add_if(moves, has_bit(actions, CHANNEL) & (game.channel_supply > 0), CHANNEL, 0)
        for deck in range(DECKS):
            moves = add_if(moves, may_draw & (game.deck_size[deck] > 0), DRAW, deck)
        moves = add_for_plots(moves, board, board.in_line[board.gardener] * has_bit(actions, GARDENER), GARDENER, 0)
        moves = add_for_plots(moves, board, board.in_line[board.panda] * has_bit(actions, PANDA), PANDA, 0)
    return add_if(moves, game.turn.action_count >= 2, END, 0)


cdef inline Move* add_weather_answers(Move* moves, const Takenoko* game) noexcept nogil:
    cdef const Board* board = &game.board
    cdef int option
    if game.turn.phase == RAINING:
        moves = add_for_plots(moves, board, board.irrigated & ~board.of_height[FULL_HEIGHT], RAIN_ON, 0)
        return add_if(moves, True, SKIP, 0)
    if game.turn.phase == STORMING:
        moves = add_for_plots(moves, board, (only(board.plots) - 1) & ~only(board.panda), STORM_TO, 0)
        return add_if(moves, True, SKIP, 0)
    if game.turn.phase == TAKING_CHIP:
        for option in range(WATERSHED, IMPROVEMENTS):
            moves = add_if(moves, game.chip_supply[option], TAKE, option)
        return moves
    for option in range(CLOUDS):
        moves = add_if(moves, True, CHOOSE, option)
    return add_if(moves, any_chip_left(game), CHOOSE, CLOUDS)


cdef inline Move* add_legal_moves(Move* moves, const Takenoko* game) noexcept nogil:
    """Claims come first."""
    cdef const Player* player = &game.players[game.turn.seat]
    if game.turn.phase == PLACING:
        return add_placements(moves, game)
    moves = add_claims(moves, game, player)
    moves = add_channels_and_chips(moves, &game.board, player)
    return add_actions(moves, game, player) if game.turn.phase == ACTING else add_weather_answers(moves, game)
