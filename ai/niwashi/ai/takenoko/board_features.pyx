"""The features that show the net each plot, what the decks still hold, and what a seat's next action can do."""

from niwashi.ai.evaluation.encoder cimport close_group, mark, one_of, pair_of
from niwashi.ai.evaluation.numerics cimport clamp
from niwashi.ai.takenoko.goals cimport (
    DISTANCES, GOAL_KINDS, GROVE_GOAL, PANDA_GOAL, PATTERN_GOAL, TALL_GOAL, Bamboo, Goal, bamboo_distance, bamboo_of,
    gardener_card_colour, grove_distance, grown, plots_for,
)
from niwashi.ai.takenoko.outlook cimport PROSPECTS, colours_in, graded_points, hunger
from niwashi.ai.takenoko.patterns cimport near_patterns
from niwashi.ai.takenoko.race cimport STAGES, claims_to_go, leading_rival
from niwashi.engine.core.bits cimport bit, count_bits, has_bit, pop_bit
from niwashi.engine.takenoko.hands cimport sections_needed
from niwashi.engine.takenoko.moves cimport available_actions
from niwashi.engine.takenoko.pieces cimport (
    CARD_COPIES, CARD_POINTS, CARDS, COLOURS, DECKS, FERTILIZER, FULL_HEIGHT, GARDENER, GROVE_CARDS, PANDA, PANDA_CARDS,
    PANDA_DECK, SHAPES, TALL_CARDS, TILES, TWO_COLOUR_CARDS, UNSEEN_TILE, WATERSHED, CardSet, cards_of_deck, colour_of,
    improvement_of,
)
from niwashi.engine.takenoko.state cimport AWAITING_CARD, PLACING, Board, Player, Plot, PlotSet, pop_plot, tended_from

cdef enum:
    CHANCES = 4  # to take an action: now, not in this turn, in the next, or later


cdef Vectorised write_board(Writer* target, Outlook* outlook, const Takenoko* game) noexcept nogil:
    cdef Writer writer = target[0]
    cdef const Board* board = &game.board
    cdef CardSet met = board.met_cards & ~outlook.claimed
    cdef PlotSet plots = board.irrigated & ~1
    cdef Plot plot
    cdef int tile, kind, panda
    while plots:
        plot = pop_plot(&plots)
        tile, panda = board.tile[plot], has_bit(board.in_line[board.panda], plot) + 2 * (plot == board.panda)
        kind = (tile * 2 + has_bit(outlook.claimed, TALL_CARDS + tile)) * (FULL_HEIGHT + 1) + board.height[plot]
        mark(&writer, (kind * 3 + panda) * 2 + has_bit(outlook.tendable, plot))
    close_group(&writer, TILES * 2 * (FULL_HEIGHT + 1) * 3 * 2)
    while met:
        mark(&writer, pop_bit(&met))
    close_group(&writer, PANDA_CARDS)
    outlook.near = (near_patterns(outlook.layout) | near_bamboo(board)) & ~board.met_cards
    target[0] = writer


cdef inline CardSet near_bamboo(const Board* board) noexcept nogil:
    cdef PlotSet plots = board.of_height[3] | board.of_height[2] & board.with_improvement[FERTILIZER]
    cdef Bamboo bamboo = bamboo_of(board)
    cdef CardSet cards = 0
    cdef int colour
    while plots:
        cards |= bit(TALL_CARDS + board.tile[pop_plot(&plots)])
    for colour in range(COLOURS):
        cards |= <CardSet>(grove_distance(board, &bamboo, colour) == 1) << (GROVE_CARDS + colour)
    return cards


cdef Vectorised write_tactics(Writer* target, Outlook* outlook, const Takenoko* game, int seat) noexcept nogil:
    cdef Writer writer = target[0]
    outlook.unseen = ~outlook.claimed & ~game.players[seat].hand
    write_decks(&writer, outlook, game, seat)
    write_appetites(&writer, outlook, game, seat)
    write_bamboo_goals(&writer, outlook, game, seat)
    write_drawn_plots(&writer, outlook, game, seat)
    write_finish(&writer, outlook, game, seat)
    target[0] = writer


cdef inline int chance_to(const Takenoko* game, int seat, int action) noexcept nogil:
    cdef int wait = seat - game.turn.seat + game.header.players * (seat < game.turn.seat)
    return 1 + min(wait, 2) if wait else not has_bit(available_actions(&game.turn), action)


cdef inline void write_decks(Writer* writer, Outlook* outlook, const Takenoko* game, int seat) noexcept nogil:
    cdef int deck
    for deck in range(PANDA_DECK):
        outlook.draws[deck] = (
            outlook.prospects[deck] * PROSPECTS + graded_points(outlook.near, outlook.unseen & cards_of_deck(deck))
        )
    outlook.draws[PANDA_DECK] = panda_promise(outlook, game, seat)
    for deck in range(DECKS):
        one_of(writer, outlook.draws[deck], PROSPECTS * PROSPECTS)
    if seat == game.turn.seat and game.turn.phase == AWAITING_CARD:
        mark(writer, game.turn.deck * PROSPECTS * PROSPECTS + outlook.draws[game.turn.deck])
    close_group(writer, DECKS * PROSPECTS * PROSPECTS)


cdef inline int panda_promise(const Outlook* outlook, const Takenoko* game, int seat) noexcept nogil:
    """The mean points of the unseen panda cards that the seat's spare sections meet, and that one more would."""
    cdef const Player* player = &game.players[seat]
    cdef int spare[COLOURS]
    cdef int points[3]
    cdef int index, colour, card, copies, missing, total = 0
    for colour in range(COLOURS):
        spare[colour], points[colour] = player.eaten[colour], 0
        for index in range(outlook.goal_count):
            if outlook.goals[index].kind == PANDA_GOAL:
                spare[colour] -= sections_needed(outlook.goals[index].card, colour)
    for card in range(PANDA_CARDS, CARDS):
        copies, missing = count_bits(CARD_COPIES[card] & ~player.hand), 0
        for index in range(game.header.players):
            copies -= count_bits(CARD_COPIES[card] & game.players[index].claimed)
        for colour in range(COLOURS):
            missing += max(sections_needed(card, colour) - max(spare[colour], 0), 0)
        points[min(missing, 2)] += copies * CARD_POINTS[card]
        total += copies
    total = max(total, 1)
    return min((2 * points[0] + total - 1) // total, 7) * PROSPECTS + min((2 * points[1] + total - 1) // total, 7)


cdef inline void write_appetites(Writer* writer, const Outlook* outlook, const Takenoko* game, int seat) noexcept nogil:
    """What the panda can reach, against what this seat needs and what the next one may."""
    cdef const Player* rival = &game.players[seat + 1 if seat + 1 < game.header.players else 0]
    cdef int colour, bites = colours_in(&game.board, outlook.bites), chance = chance_to(game, seat, PANDA)
    cdef int wanted = hunger(outlook) if outlook.stage else 0
    one_of(writer, (wanted * 8 + bites) * CHANCES + chance, 8 * 8 * CHANCES)
    for colour in range(COLOURS):
        pair_of(
            writer, (min(rival.eaten[colour], 2) * 2 + has_bit(bites, colour)) * 2 + (chance < 2), 12,
            rival.held[PANDA_DECK], 3,
        )


cdef inline void write_bamboo_goals(
    Writer* writer, const Outlook* outlook, const Takenoko* game, int seat
) noexcept nogil:
    """For each gardener card that is close: what the gardener's best move gains, and whether the panda threatens it."""
    cdef const Board* board = &game.board
    cdef const Goal* goal
    cdef Bamboo bamboo
    cdef PlotSet plots, stops
    cdef int index, height, nearest, kind, chance = chance_to(game, seat, GARDENER)
    for index in range(outlook.goal_count if outlook.stage else 0):
        goal = &outlook.goals[index]
        if not ((goal.kind == TALL_GOAL or goal.kind == GROVE_GOAL) and 0 < goal.distance <= 4):
            continue
        plots, nearest = plots_for(board, goal.card), goal.distance
        stops = board.in_line[board.gardener] & board.of_colour[gardener_card_colour(goal.card)]
        while stops and plots & outlook.tendable:
            bamboo = grown(board, tended_from(board, pop_plot(&stops)))
            nearest = min(nearest, bamboo_distance(game, &game.players[seat], &bamboo, goal.card))
        height = 3
        while height and not plots & board.of_height[height]:
            height -= 1
        kind = ((goal.kind == GROVE_GOAL) * 4 + goal.distance - 1) * 3 + min(goal.distance - nearest, 2)
        mark(writer, (kind * 2 + (plots & board.of_height[height] & outlook.bites != 0)) * CHANCES + chance)
        mark(writer, 24 * 2 * CHANCES + ((goal.card - TALL_CARDS) * 4 + min(nearest, 3)) * CHANCES + chance)
    close_group(writer, (24 * 2 + 15 * 4) * CHANCES)


cdef inline void write_drawn_plots(
    Writer* writer, const Outlook* outlook, const Takenoko* game, int seat
) noexcept nogil:
    """Each card of the hand with the plots that the seat has just drawn."""
    cdef const Goal* goal
    cdef int index, tile, fit, colours = 0, tiles = 0, watered = 0
    if game.turn.phase == PLACING and seat == game.turn.seat and game.pile.drawn[0] != UNSEEN_TILE:
        for index in range(game.pile.drawn_count):
            tile = game.pile.drawn[index]
            tiles |= 1 << tile
            colours |= 1 << colour_of(tile)
            watered |= (improvement_of(tile) == WATERSHED) << colour_of(tile)
        mark(writer, colours * 8 + watered)
        for index in range(outlook.goal_count):
            goal = &outlook.goals[index]
            fit = (colours & colours_for(goal) != 0) + (watered & colours_for(goal) != 0)
            if goal.kind == TALL_GOAL and has_bit(tiles, goal.card - TALL_CARDS):
                fit = 3
            mark(writer, 64 + (goal.kind * DISTANCES + goal.distance) * 4 + fit)
    close_group(writer, 64 + GOAL_KINDS * DISTANCES * 4)


cdef inline unsigned colours_for(const Goal* goal) noexcept nogil:
    if goal.kind == PANDA_GOAL:
        return goal.hunger
    if goal.kind != PATTERN_GOAL:
        return 1 << gardener_card_colour(goal.card)
    if goal.card < TWO_COLOUR_CARDS:
        return 1 << goal.card // SHAPES
    return 7 ^ 4 >> (goal.card - TWO_COLOUR_CARDS)  # all but pink, yellow and green, in the order of the cards


cdef inline void write_finish(Writer* writer, const Outlook* outlook, const Takenoko* game, int seat) noexcept nogil:
    """The race as it would stand with the cards that are all but met, and the other rivals in it."""
    cdef const Goal* goal
    cdef int index, other, players = game.header.players, rival = leading_rival(game, seat)
    cdef int close = 0, lead = game.players[seat].score - game.players[rival].score
    cdef int to_go = clamp(claims_to_go(game, seat), 0, 4), chance = chance_to(game, seat, PANDA)
    for index in range(outlook.goal_count if outlook.stage else 0):
        goal = &outlook.goals[index]
        if goal.distance <= 1 + (goal.kind == PATTERN_GOAL):
            close, lead = close + 1, lead + CARD_POINTS[goal.card]
    pair_of(writer, to_go * CHANCES + chance, 5 * CHANCES, close, 4)
    pair_of(writer, outlook.stage, STAGES, (lead + 17) >> 1, 20)
    pair_of(writer, (players - 2) * STAGES + outlook.stage, 3 * STAGES, game.players[seat].hand_size, 6)
    for other in range(players if players > 2 else 0):
        if other != seat:
            lead = clamp((game.players[seat].score - game.players[other].score + 19) // 3, 0, 12)
            mark(writer, (clamp(claims_to_go(game, other), 0, 4) * 2 + (chance_to(game, other, PANDA) < 3)) * 13 + lead)
    close_group(writer, 5 * 2 * 13)
