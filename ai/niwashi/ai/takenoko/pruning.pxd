# The moves that the last turn's solver must try. Two rules leave out the others, and neither can lose a best line.
#
# A move must serve a card within reach. Claims are final, so the mover can make them all and then fill the turn with
# any actions: a move that serves nothing is never needed.
#
# Of moves whose order doesn't matter, one order is enough. What reveals something comes first, as the rest is then
# chosen with more known: a card is drawn before any move without chance, and plots before channels and chips. Channels
# and chips come last, after every move that doesn't use the plots that they change.
from libc.stdint cimport uint8_t

from niwashi.ai.takenoko.reach cimport (
    Means, actions_left, colours_of, means_of, plots_of_colours, uses_left, within_reach,
)
from niwashi.engine.core.bits cimport bit, has_bit, pop_bit
from niwashi.engine.core.contract cimport Move
from niwashi.engine.takenoko.pieces cimport (
    CARD_AT_BIT, CHANNEL, CLAIM, DECKS, DRAW, ENCLOSURE, END, FERTILIZER, FULL_HEIGHT, GARDENER, GROVE_CARDS,
    HAND_LIMIT, IMPROVE, IRRIGATE, PANDA, PANDA_CARDS, PLOT_DECK, PLOTS, RAIN_ON, SKIP, STORM_TO, TALL_CARDS,
    WATERSHED, CardSet, cards_of_deck, cell_of, detail_of, improvement_of, kind_of, turned,
)
from niwashi.engine.takenoko.state cimport (
    ACTING, RAINING, STORMING, Board, Plot, PlotSet, Takenoko, only, plot_at, tended_from,
)

cdef enum:
    MOVES_TO_PLOTS = 1 << GARDENER | 1 << PANDA | 1 << RAIN_ON | 1 << STORM_TO


# What the moves since the last draw rule out, as it could have come before them.
cdef struct Order:
    unsigned barred  # a bit for each kind of move
    PlotSet changed  # by the latest run of channels and chips; a barred move that uses one of these is allowed


cdef struct Aims:
    CardSet hand  # the cards within reach
    CardSet decks  # and the unseen ones that would be, once drawn
    Order order
    unsigned colours  # a bit for each colour that those cards ask for,
    unsigned bamboo  # whose heights matter,
    unsigned watered  # on which water may help,
    unsigned fertile  # and on which fertilizer may
    PlotSet thirsty  # the plots that water can reach and may help
    Means means


cdef inline Aims aims_of(const Takenoko* game, Order order) noexcept nogil:
    cdef Aims aims
    cdef Means after_draw
    cdef int deck, actions = actions_left(game), phase = game.turn.phase
    aims.hand, aims.decks, aims.order = game.players[game.turn.seat].hand, 0, order
    aims.colours = aims.bamboo = aims.watered = aims.fertile = aims.thirsty = 0
    aims.means = means_of(game, actions, actions > 1 or not has_bit(order.barred, PLOTS))
    for deck in range(DECKS):
        if game.deck_size[deck]:
            aims.decks |= game.unseen_cards & cards_of_deck(deck)
    if phase != ACTING and phase != RAINING and phase != STORMING:
        # The choice of a site, a chip or the weather comes before any free move, and rules out no card yet.
        return aims
    aims.hand = within_reach(game, aims.hand, &aims.means)
    note_colours(&aims, aims.hand & ~<CardSet>game.board.met_cards, &aims.means)
    if may_draw(game, &aims):
        after_draw = means_of(game, actions - 1, True)
        aims.decks = within_reach(game, aims.decks, &after_draw)
        note_colours(&aims, aims.decks & ~(game.board.met_cards & cards_of_deck(PLOT_DECK)), &after_draw)
    else:
        aims.decks = 0
    aims.thirsty = aims.means.waterable & plots_of_colours(&game.board, aims.watered)
    return aims


cdef inline bint may_draw(const Takenoko* game, const Aims* aims) noexcept nogil:
    cdef bint has_room = game.players[game.turn.seat].hand_size < HAND_LIMIT or aims.hand != 0
    cdef bint is_allowed = not has_bit(aims.order.barred, DRAW) or (aims.means.placements and aims.means.actions > 1)
    return has_room and is_allowed and uses_left(game, DRAW, aims.means.actions)


cdef inline void note_colours(Aims* aims, CardSet cards, const Means* means) noexcept nogil:
    """Water gives two sections at most, which meet no card for bamboo unless they then grow or are eaten."""
    cdef unsigned colours
    cdef int card
    while cards:
        card = CARD_AT_BIT[pop_bit(&cards)]
        if card >= PANDA_CARDS and not means.bites:
            return
        colours = colours_of(card)
        aims.colours |= colours
        if card >= TALL_CARDS:
            aims.bamboo |= colours
        if card < TALL_CARDS or card >= PANDA_CARDS or means.growths:
            aims.watered |= colours
        if TALL_CARDS <= card < PANDA_CARDS and means.growths:
            if card >= GROVE_CARDS or improvement_of(card - TALL_CARDS) == FERTILIZER:
                aims.fertile |= colours


cdef inline int keep_useful(const Takenoko* game, const Aims* aims, Move* moves, int count) noexcept nogil:
    """A met card that spends no sections is claimed before all else."""
    cdef int index, kept = 0
    for index in range(count):
        if kind_of(moves[index]) == CLAIM and detail_of(moves[index]) < PANDA_CARDS:
            moves[kept] = moves[index]
            kept += 1
    if kept:
        return kept
    for index in range(count):
        moves[kept] = moves[index]
        kept += is_useful(game, aims, moves[index])
    return kept


cdef inline bint is_useful(const Takenoko* game, const Aims* aims, Move move) noexcept nogil:
    cdef int kind = kind_of(move)
    if kind == IMPROVE or has_bit(MOVES_TO_PLOTS, kind):
        return is_useful_at(&game.board, aims, move, plot_at(&game.board, cell_of(move)))
    if has_bit(aims.order.barred, kind):
        return False
    if kind == DRAW:
        return aims.decks & cards_of_deck(detail_of(move)) != 0
    if kind == PLOTS:
        return needs_plots(aims)
    if kind == CHANNEL:
        return aims.thirsty != 0
    if kind == IRRIGATE:
        return aims.thirsty & reach_of_channel(game, &aims.means, move) != 0
    if kind == CLAIM:
        # A panda card waits, as one that is drawn may have a better use for its sections. It goes only to make room.
        return aims.decks and game.players[game.turn.seat].hand_size == HAND_LIMIT
    return kind != END


cdef inline PlotSet reach_of_channel(const Takenoko* game, const Means* means, Move move) noexcept nogil:
    """The plots that it may help to water: those beside it, and with a second channel those at its ends."""
    cdef Plot plot = plot_at(&game.board, cell_of(move))
    cdef const uint8_t* around = game.board.neighbour[plot]
    cdef int side = detail_of(move)
    cdef PlotSet beside = only(plot) | only(around[side])
    if means.channels == 1:
        return beside
    if means.channels == 2 and not means.placements:
        return beside | only(around[turned(side, 1)]) | only(around[turned(side, 5)])
    return means.waterable


cdef inline bint needs_plots(const Aims* aims) noexcept nogil:
    """A plot that the last action places stays too low for any card but a pattern."""
    if not aims.means.placements:
        return False
    return aims.colours != 0 if aims.means.actions > 1 else aims.hand & cards_of_deck(PLOT_DECK) != 0


cdef inline bint is_useful_at(const Board* board, const Aims* aims, Move move, Plot plot) noexcept nogil:
    """A pawn that can move again may go anywhere, to line up."""
    cdef int kind = kind_of(move)
    if kind == IMPROVE:
        # Without fertilizer a bare plot can't grow tall in time, so an enclosure is no use and a watershed only waters.
        if detail_of(move) == WATERSHED:
            return aims.thirsty & only(plot) != 0
        return detail_of(move) == FERTILIZER and plots_of_colours(board, aims.fertile) & only(plot) != 0
    cdef PlotSet used = tended_from(board, plot) if kind == GARDENER else only(plot)
    if has_bit(aims.order.barred, kind) and not used & aims.order.changed:
        return False
    used &= plots_of_colours(board, aims.bamboo)
    if kind == RAIN_ON:
        return used != 0
    if kind == GARDENER:
        return used & ~board.of_height[FULL_HEIGHT] or (aims.bamboo and aims.means.gardener_moves > 1)
    return used & ~board.of_height[0] & ~board.with_improvement[ENCLOSURE] or (aims.bamboo and aims.means.bites > 1)


cdef inline Order order_after(Order order, const Takenoko* before, Move move, const Board* after) noexcept nogil:
    """The move brings no chance event."""
    cdef int kind = kind_of(move)
    if kind == CLAIM:
        return order
    if before.turn.phase == ACTING and before.players[before.turn.seat].hand_size < HAND_LIMIT:
        order.barred |= bit(DRAW)
    if kind != CHANNEL and kind != IRRIGATE and kind != IMPROVE:
        return Order(order.barred & bit(DRAW), 0)
    order.barred |= bit(PLOTS) | bit(SKIP) | MOVES_TO_PLOTS
    order.changed |= (after.irrigated ^ before.board.irrigated) | (after.chipped ^ before.board.chipped)
    return order
