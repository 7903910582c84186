# Which cards the rest of a turn could still meet. Every test is generous: it may keep a card that is out of reach,
# but never drops one that isn't. `goals.pxd` estimates instead, and may err either way.
from niwashi.engine.core.bits cimport count_bits, has_bit, pop_bit
from niwashi.engine.takenoko.board cimport put_chip
from niwashi.engine.takenoko.hands cimport sections_needed
from niwashi.engine.takenoko.pieces cimport (
    CARD_AT_BIT, CHANNEL, COLOURS, FERTILIZER, FULL_HEIGHT, GARDENER, GREEN, GROVE_CARDS, GROVE_HEIGHT, PANDA,
    PANDA_CARDS, PINK, PLAIN, PLOT_DECK, PLOTS, RHOMBUS, SHAPES, SUN, TALL_CARDS, TWO_COLOUR_CARDS, WATERSHED, WIND,
    YELLOW, CardSet, cards_of_deck, colour_of, grove_size, improvement_of,
)
from niwashi.engine.takenoko.pile cimport plots_unplaced
from niwashi.engine.takenoko.state cimport (
    POND, RAINING, STORMING, Board, Player, Plot, PlotSet, Takenoko, only, plots_of_tile, pop_plot, with_neighbours,
)


# The most of each thing that some actions and the weather allow, as if the others needed none of the actions.
cdef struct Means:
    int actions
    int placements
    int channels
    int gardener_moves
    int panda_moves
    int growths  # of one plot, by rain and by the gardener
    int bites
    PlotSet waterable  # of the dry plots


cdef inline int actions_left(const Takenoko* game) noexcept nogil:
    return 2 + (game.turn.weather == SUN) - game.turn.action_count


cdef inline int uses_left(const Takenoko* game, int kind, int actions) noexcept nogil:
    return actions if game.turn.weather == WIND else min(actions, 1 - has_bit(game.turn.actions_taken, kind))


cdef inline Means means_of(const Takenoko* game, int actions, bint may_place) noexcept nogil:
    """The weather is known, and any chip that it gave is taken."""
    cdef Means means
    means.actions = actions
    means.channels = game.players[game.turn.seat].channels + uses_left(game, CHANNEL, actions)
    means.placements = min(uses_left(game, PLOTS, actions), plots_unplaced(game)) * may_place
    means.gardener_moves = uses_left(game, GARDENER, actions)
    means.panda_moves = uses_left(game, PANDA, actions)
    means.growths = means.gardener_moves + (game.turn.phase == RAINING)
    means.bites = means.panda_moves + (game.turn.phase == STORMING)
    means.waterable = (only(game.board.plots) - 1) & ~only(POND) & ~game.board.irrigated
    # A new plot may give a channel a side to run along.
    if means.waterable and not (means.channels and means.placements):
        means.waterable &= near_water(&game.board, means.channels) | plots_for_chip(game, WATERSHED)
    return means


cdef inline PlotSet near_water(const Board* board, int channels) noexcept nogil:
    """The first channel runs along an open side, and each further one reaches at most one plot further."""
    cdef PlotSet reached = 0, plots
    cdef Plot plot
    cdef int direction
    for direction in range(3 if channels else 0):
        plots = board.open_sides[direction]
        while plots:
            plot = pop_plot(&plots)
            reached |= only(plot) | only(board.neighbour[plot][direction])
    for _ in range(channels - 1):
        plots = reached
        while plots:
            reached |= with_neighbours(board, pop_plot(&plots))
    return reached


cdef inline PlotSet plots_for_chip(const Takenoko* game, int improvement) noexcept nogil:
    """Those of height 1 count, as the panda may clear them."""
    cdef const Board* board = &game.board
    if not game.players[game.turn.seat].chips[improvement]:
        return 0
    return board.with_improvement[PLAIN] & (board.of_height[0] | board.of_height[1])


cdef inline PlotSet at_least(const Board* board, int height) noexcept nogil:
    cdef PlotSet plots = 0
    cdef int each
    for each in range(max(height, 0), FULL_HEIGHT + 1):
        plots |= board.of_height[each]
    return plots


cdef inline unsigned colours_of(int card) noexcept nogil:
    """A bit for each colour that the card asks for."""
    if card < TWO_COLOUR_CARDS:
        return 1 << card // SHAPES
    if card < TALL_CARDS:
        return 7 ^ 1 << (TALL_CARDS - 1 - card)  # the first lacks pink, and the last green
    if card < GROVE_CARDS:
        return 1 << colour_of(card - TALL_CARDS)
    if card < PANDA_CARDS:
        return 1 << (card - GROVE_CARDS)
    return (
        (sections_needed(card, GREEN) > 0) << GREEN
        | (sections_needed(card, YELLOW) > 0) << YELLOW
        | (sections_needed(card, PINK) > 0) << PINK
    )


cdef inline PlotSet plots_of_colours(const Board* board, unsigned colours) noexcept nogil:
    cdef PlotSet plots = 0
    cdef int colour
    for colour in range(COLOURS):
        plots |= board.of_colour[colour] * has_bit(colours, colour)
    return plots


cdef inline CardSet within_reach(const Takenoko* game, CardSet cards, const Means* means) noexcept nogil:
    cdef CardSet reached = cards & game.board.met_cards
    cdef int index
    cards &= ~reached
    if not means.placements:
        reached |= patterns_by_watering(game, cards & cards_of_deck(PLOT_DECK), means.waterable)
        cards &= ~cards_of_deck(PLOT_DECK)
    while cards:
        index = pop_bit(&cards)
        reached |= <CardSet>may_meet(game, CARD_AT_BIT[index], means) << index
    return reached


cdef inline CardSet patterns_by_watering(const Takenoko* game, CardSet cards, PlotSet dry) noexcept nogil:
    cdef CardSet rest = cards
    cdef unsigned colours = 0
    while rest and dry:
        colours |= colours_of(pop_bit(&rest))
    dry &= plots_of_colours(&game.board, colours)
    if not dry:
        return 0
    cdef Takenoko flooded = game[0]
    while dry:
        put_chip(&flooded, pop_plot(&dry), WATERSHED)
    return cards & flooded.board.met_cards


cdef inline bint may_meet(const Takenoko* game, int card, const Means* means) noexcept nogil:
    if card < TALL_CARDS:
        return plots_lacking(&game.board, card, means.waterable) <= means.placements
    if card < GROVE_CARDS:
        return may_grow_tall(game, card - TALL_CARDS, means)
    if card < PANDA_CARDS:
        return may_grow_grove(game, card - GROVE_CARDS, means)
    return sections_lacking(&game.players[game.turn.seat], card) <= means.bites


cdef inline int plots_lacking(const Board* board, int card, PlotSet waterable) noexcept nogil:
    """Wherever the plots lie."""
    cdef int colour, lacking = 0, needed = 2 if card >= TWO_COLOUR_CARDS else 3 + (card % SHAPES == RHOMBUS)
    cdef unsigned colours = colours_of(card)
    for colour in range(COLOURS):
        if has_bit(colours, colour):
            lacking += max(needed - count_bits(board.of_colour[colour] & (board.irrigated | waterable)), 0)
    return lacking


cdef inline bint may_grow_tall(const Takenoko* game, int tile, const Means* means) noexcept nogil:
    cdef const Board* board = &game.board
    cdef bint is_fertile = improvement_of(tile) == FERTILIZER
    if plots_of_tile(board, tile) & at_least(board, FULL_HEIGHT - means.growths * (1 + is_fertile)):
        return True
    # A plot that is watered, improved or placed now starts bare, and in one turn only fertilizer takes it to the top.
    cdef PlotSet bare = plots_of_tile(board, tile) & means.waterable
    bare |= plots_for_chip(game, FERTILIZER) & board.of_colour[colour_of(tile)]
    return is_fertile and means.growths and (bare != 0 or (means.placements and means.actions > 1))


cdef inline bint may_grow_grove(const Takenoko* game, int colour, const Means* means) noexcept nogil:
    cdef const Board* board = &game.board
    # Water alone brings no plot to the height, so without the gardener each takes the rain or a bite.
    if not means.gardener_moves and grove_size(colour) - board.grove_plots[colour] > means.growths + means.bites:
        return False
    cdef PlotSet plots = at_least(board, GROVE_HEIGHT - means.growths)
    if means.growths:
        plots |= board.with_improvement[FERTILIZER] | plots_for_chip(game, FERTILIZER)
    if means.growths > 1:
        plots |= means.waterable
    if not means.bites:
        plots &= ~board.of_height[FULL_HEIGHT]
    return count_bits(plots & board.of_colour[colour]) + means.placements * (means.actions > 1) >= grove_size(colour)


cdef inline int sections_lacking(const Player* player, int card) noexcept nogil:
    cdef int colour, lacking = 0
    for colour in range(COLOURS):
        lacking += max(sections_needed(card, colour) - player.eaten[colour], 0)
    return lacking
