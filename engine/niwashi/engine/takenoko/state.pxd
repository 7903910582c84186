# Takenoko's state. Each hashed field changes in one setter, which updates the keys, so no rule mentions them.
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from niwashi.engine.core.bits cimport bit, lowest_bit, match_32
from niwashi.engine.core.contract cimport MAX_SEATS, Header
from niwashi.engine.core.hashing cimport Key, zobrist
from niwashi.engine.takenoko.pieces cimport (
    COLOURS, DECKS, DIRECTIONS, FULL_HEIGHT, GREEN, GROVE_CARDS, GROVE_HEIGHT, IMPROVEMENTS, PANDA_CARDS, PANDA_MIXED,
    PINK, TALL_CARDS, TILES, YELLOW, CardSet, Cell, add_copy, colour_of, first_copy, grove_size, improvement_of,
    remove_copy,
)

# The board has no edge, so plots are numbered as they are placed, and a set of them is one word.
ctypedef int Plot
ctypedef uint32_t PlotSet

cdef enum:
    POND = 0
    MAX_PLOTS = 28  # with the pond
    NO_PLOT = 31
    MAX_SITES = 40  # a garden has at most 66 outer sides, and all but the pond's six sites use two of them
    RETURNED_PAIRS = 26
    RETURNED_SLOTS = 52

cdef enum:
    # A seat is to move in these phases,
    ACTING, PLACING, RAINING, STORMING, TAKING_CHIP, CHOOSING_WEATHER
    # chance in these,
    AWAITING_CARD, AWAITING_TILES, AWAITING_WEATHER
    # and nobody in this.
    FINISHED

# Zobrist features.
cdef enum:
    TABLE_KEY, TURN_KEY, TILE_KEY, CHIP_KEY, SIDE_KEY, HEIGHT_KEY, GARDENER_KEY, PANDA_KEY, EMPEROR_KEY
    HELD_KEY, CLAIMED_KEY, EATEN_KEY, CHIPS_KEY, CHANNELS_KEY
    HAND_KEY, DRAWN_KEY, RETURNED_KEY, LEFTOVER_KEY


cdef struct Player:
    CardSet hand  # the cards that the state has seen
    CardSet claimed
    uint8_t held[DECKS]  # seen or not
    uint8_t unseen[DECKS]
    uint8_t hand_size
    uint8_t eaten[COLOURS]
    uint8_t chips[IMPROVEMENTS]
    uint8_t channels
    uint8_t score
    uint8_t panda_points
    uint8_t claims


cdef struct Board:
    Key layout_key  # the part of the public key for plots, chips and channels: an evaluator's cache is found by it
    uint32_t met_cards  # a bit for each plot card and gardener card that the board meets
    PlotSet of_colour[COLOURS]
    PlotSet with_improvement[IMPROVEMENTS]
    PlotSet of_height[FULL_HEIGHT + 1]
    PlotSet irrigated
    PlotSet chipped  # improved by a chip, so plain on the tile itself
    PlotSet open_sides[3]  # where a channel may go, by direction from the lesser cell
    PlotSet in_line[MAX_PLOTS]  # where a pawn can go from each plot
    Cell cell[32]  # 0 past the last plot
    Cell sites[MAX_SITES]  # where a plot may go
    uint8_t neighbour[MAX_PLOTS][DIRECTIONS]
    uint8_t tile[MAX_PLOTS]  # with any chip; the pond's is UNSEEN_TILE
    uint8_t height[MAX_PLOTS]
    uint8_t channels[MAX_PLOTS]  # a bit for each side
    uint8_t grove_plots[COLOURS]
    uint8_t plots  # with the pond
    uint8_t site_count
    uint8_t gardener
    uint8_t panda


# Nine draws empty the shuffled pile. Draw k puts its two spare plots in slots 2k and 2k + 1 of `returned`, the lesser
# tile first, and later draws read on from `head`. Every other one splits a pair: its leftover is at an odd head.
cdef struct Pile:
    uint8_t unseen[TILES]  # how many of each tile are in the shuffled pile or in an unseen slot
    uint8_t returned[RETURNED_SLOTS]
    uint8_t returned_by[RETURNED_PAIRS]
    uint16_t leftover_tiles  # a bit for each tile that the leftover may be, as the seat that put it back knows; or 0
    uint8_t head
    uint8_t tail
    uint8_t drawn[3]  # in order of tile
    uint8_t drawn_count


cdef struct Turn:
    uint8_t round  # 0 during the deal
    uint8_t seat
    uint8_t phase
    uint8_t weather
    uint8_t actions_taken  # a bit for each kind
    uint8_t action_count
    uint8_t deck  # of the card awaited, else 0


cdef struct Takenoko:
    Header header
    Key turn_key  # the turn's share of the public key
    CardSet unseen_cards  # in a deck, or unseen in a hand
    Turn turn
    uint8_t deck_size[DECKS]
    uint8_t chip_supply[IMPROVEMENTS]
    uint8_t channel_supply
    uint8_t emperor  # or NO_SEAT
    uint8_t max_rounds
    uint8_t mirror
    uint8_t tile_counts[TILES]  # in the box
    Board board
    Pile pile
    Player players[MAX_SEATS]


cdef inline PlotSet only(Plot plot) noexcept nogil:
    return (<PlotSet>1) << plot


cdef inline Plot pop_plot(PlotSet* plots) noexcept nogil:
    cdef Plot plot = lowest_bit(plots[0])
    plots[0] &= plots[0] - 1
    return plot


cdef inline Plot plot_at(const Board* board, Cell cell) noexcept nogil:
    return lowest_bit(match_32(board.cell, cell) | only(NO_PLOT))


cdef inline PlotSet with_neighbours(const Board* board, Plot plot) noexcept nogil:
    cdef PlotSet plots = only(plot)
    cdef int direction
    for direction in range(DIRECTIONS):
        plots |= only(board.neighbour[plot][direction])
    return plots & ~only(NO_PLOT)


cdef inline PlotSet tended_from(const Board* board, Plot stop) noexcept nogil:
    """The plots that the gardener grows when he stops here, the full-grown ones included."""
    if stop == POND:
        return 0
    return with_neighbours(board, stop) & board.of_colour[colour_of(board.tile[stop])] & board.irrigated


cdef inline PlotSet plots_of_tile(const Board* board, int tile) noexcept nogil:
    return board.of_colour[colour_of(tile)] & board.with_improvement[improvement_of(tile)]


cdef inline CardSet met_cards(const Takenoko* game, const Player* player) noexcept nogil:
    """The first copy of each card that is met for this player."""
    cdef const uint8_t* eaten = player.eaten
    return (
        game.board.met_cards
        | first_copy(PANDA_CARDS + GREEN) * (eaten[GREEN] >= 2)
        | first_copy(PANDA_CARDS + YELLOW) * (eaten[YELLOW] >= 2)
        | first_copy(PANDA_CARDS + PINK) * (eaten[PINK] >= 2)
        | first_copy(PANDA_MIXED) * ((eaten[GREEN] > 0) & (eaten[YELLOW] > 0) & (eaten[PINK] > 0))
    )


cdef inline Key key_of_turn(const Turn* turn) noexcept nogil:
    return zobrist(
        TURN_KEY,
        turn.round << 8 | turn.seat,
        turn.phase << 24 | turn.weather << 16 | turn.actions_taken << 8 | turn.action_count << 4 | turn.deck,
    )


cdef inline void rekey_turn(Takenoko* game) noexcept nogil:
    cdef Key key = key_of_turn(&game.turn)
    game.header.public_key ^= game.turn_key ^ key
    game.turn_key = key


cdef inline void toggle_layout(Takenoko* game, int feature, Plot plot, int value) noexcept nogil:
    cdef Key key = zobrist(feature, game.board.cell[plot], value)
    game.board.layout_key ^= key
    game.header.public_key ^= key


cdef inline void rekey(Takenoko* game, int feature, uint64_t subject, uint64_t old, uint64_t new) noexcept nogil:
    game.header.public_key ^= zobrist(feature, subject, old) ^ zobrist(feature, subject, new)


cdef inline void add_to_count(Takenoko* game, int feature, int subject, uint8_t* count, int change) noexcept nogil:
    rekey(game, feature, subject, count[0], count[0] + change)
    count[0] += change


cdef inline void add_eaten(Takenoko* game, int seat, int colour, int change) noexcept nogil:
    add_to_count(game, EATEN_KEY, seat << 8 | colour, &game.players[seat].eaten[colour], change)


cdef inline void add_chips(Takenoko* game, int seat, int improvement, int change) noexcept nogil:
    add_to_count(game, CHIPS_KEY, seat << 8 | improvement, &game.players[seat].chips[improvement], change)


cdef inline void add_channels(Takenoko* game, int seat, int change) noexcept nogil:
    add_to_count(game, CHANNELS_KEY, seat, &game.players[seat].channels, change)


cdef inline void add_held(Takenoko* game, int seat, int deck, int change) noexcept nogil:
    add_to_count(game, HELD_KEY, seat << 8 | deck, &game.players[seat].held[deck], change)
    game.players[seat].hand_size += change


cdef inline void add_to_hand(Takenoko* game, int seat, int card) noexcept nogil:
    game.header.private_keys[seat] ^= zobrist(HAND_KEY, seat, add_copy(&game.players[seat].hand, card))


cdef inline void remove_from_hand(Takenoko* game, int seat, int card) noexcept nogil:
    game.header.private_keys[seat] ^= zobrist(HAND_KEY, seat, remove_copy(&game.players[seat].hand, card))


cdef inline void add_claimed(Takenoko* game, int seat, int card) noexcept nogil:
    game.header.public_key ^= zobrist(CLAIMED_KEY, seat, add_copy(&game.players[seat].claimed, card))


cdef inline void set_emperor(Takenoko* game, int seat) noexcept nogil:
    rekey(game, EMPEROR_KEY, 0, game.emperor, seat)
    game.emperor = seat


cdef inline void set_gardener(Takenoko* game, Plot plot) noexcept nogil:
    rekey(game, GARDENER_KEY, 0, game.board.cell[game.board.gardener], game.board.cell[plot])
    game.board.gardener = plot


cdef inline void set_panda(Takenoko* game, Plot plot) noexcept nogil:
    rekey(game, PANDA_KEY, 0, game.board.cell[game.board.panda], game.board.cell[plot])
    game.board.panda = plot


cdef inline void set_height(Takenoko* game, Plot plot, int height) noexcept nogil:
    """Also keep up which gardener cards are met."""
    cdef Board* board = &game.board
    cdef int old = board.height[plot], tile = board.tile[plot], colour = colour_of(tile)
    rekey(game, HEIGHT_KEY, board.cell[plot], old, height)
    board.height[plot] = height
    board.of_height[old] &= ~only(plot)
    board.of_height[height] |= only(plot)
    board.grove_plots[colour] += (height == GROVE_HEIGHT) - (old == GROVE_HEIGHT)
    board.met_cards &= ~(bit(TALL_CARDS + tile) | bit(GROVE_CARDS + colour))
    board.met_cards |= (plots_of_tile(board, tile) & board.of_height[FULL_HEIGHT] != 0) << (TALL_CARDS + tile)
    board.met_cards |= (board.grove_plots[colour] >= grove_size(colour)) << (GROVE_CARDS + colour)
