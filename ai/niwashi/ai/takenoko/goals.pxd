# How far each card is from being met. The evaluators and the beliefs all start from this.
from libc.string cimport memcpy

from niwashi.ai.takenoko.patterns cimport Layout, pattern_cost
from niwashi.engine.core.bits cimport count_bits, highest_bit
from niwashi.engine.core.contract cimport NO_SEAT
from niwashi.engine.takenoko.hands cimport sections_needed
from niwashi.engine.takenoko.pieces cimport (
    CARD_AT_BIT, COLOURS, ENCLOSURE, FERTILIZER, FULL_HEIGHT, GARDENER, GROVE_CARDS, PANDA, PANDA_CARDS, PLAIN, PLOTS,
    TALL_CARDS, CardSet, colour_of, grove_size, improvement_of,
)
from niwashi.engine.takenoko.state cimport Board, Player, PlotSet, Takenoko, plots_of_tile

cdef enum:
    PATTERN_GOAL, TALL_GOAL, GROVE_GOAL, PANDA_GOAL, GOAL_KINDS

# A distance is below this; 0 means met. For a panda card it is the sections missing. For a tall card, 1 to 4 is the
# growths needed, and these follow:
cdef enum:
    DISTANCES = 16
    PLOT_IS_DRY = 5
    CHIP_CAN_BE_LAID = 6
    CHIP_NEEDS_BARE_PLOT = 7
    PLOT_IS_IN_PILE = 8
    NEVER = 9


cdef struct Goal:
    int card
    int kind
    int distance
    unsigned hunger  # a bit for each colour that a panda card still needs


# The part of the board that gardener cards read, small enough to copy and try a move on.
cdef struct Bamboo:
    PlotSet of_height[FULL_HEIGHT + 1]
    PlotSet irrigated


cdef inline bint has_finished(const Takenoko* game, int seat) noexcept nogil:
    """It has had its last turn."""
    cdef int players = game.header.players
    return game.emperor != NO_SEAT and (
        (seat + players - game.emperor) % players < (game.turn.seat + players - game.emperor) % players
    )


cdef inline int goal_kind(int card) noexcept nogil:
    return (card >= TALL_CARDS) + (card >= GROVE_CARDS) + (card >= PANDA_CARDS)


cdef inline int action_for(int goal_kind) noexcept nogil:
    return PLOTS if goal_kind == PATTERN_GOAL else PANDA if goal_kind == PANDA_GOAL else GARDENER


cdef inline int gardener_card_colour(int card) noexcept nogil:
    return card - GROVE_CARDS if card >= GROVE_CARDS else colour_of(card - TALL_CARDS)


cdef inline Bamboo bamboo_of(const Board* board) noexcept nogil:
    cdef Bamboo bamboo
    memcpy(bamboo.of_height, board.of_height, sizeof(bamboo.of_height))
    bamboo.irrigated = board.irrigated
    return bamboo


cdef inline Bamboo grown(const Board* board, PlotSet plots) noexcept nogil:
    cdef Bamboo bamboo = bamboo_of(board)
    cdef PlotSet growing, fertile = board.with_improvement[FERTILIZER]
    cdef int height
    bamboo.irrigated |= plots
    for height in range(FULL_HEIGHT - 1, -1, -1):
        growing = bamboo.of_height[height] & plots
        bamboo.of_height[height] ^= growing
        bamboo.of_height[height + 1] |= growing & ~fertile
        bamboo.of_height[min(height + 2, <int>FULL_HEIGHT)] |= growing & fertile
    return bamboo


cdef inline PlotSet plots_for(const Board* board, int card) noexcept nogil:
    """Those that can count toward a gardener card."""
    return board.of_colour[card - GROVE_CARDS] if card >= GROVE_CARDS else plots_of_tile(board, card - TALL_CARDS)


cdef inline PlotSet edible_plots(const Board* board) noexcept nogil:
    return board.irrigated & ~board.of_height[0] & ~board.with_improvement[ENCLOSURE]


cdef inline int distance_of_cost(int cost) noexcept nogil:
    """A pattern's cost, exact while it is small. No pattern costs 1."""
    if cost <= 10:
        return max(cost - 1, 0)
    return 10 + (cost > 12) + (cost > 14) + (cost > 17) + (cost > 21) + (cost > 27)


cdef inline int tall_distance(
    const Takenoko* game, const Player* player, const Bamboo* bamboo, int tile
) noexcept nogil:
    cdef const Board* board = &game.board
    cdef PlotSet plots = plots_of_tile(board, tile), plain
    cdef int improvement = improvement_of(tile), growths = 0, height
    if plots & bamboo.irrigated:
        for height in range(FULL_HEIGHT, 0, -1):
            if plots & bamboo.of_height[height]:
                break
            growths += 1
        return (growths + 1) >> 1 if improvement == FERTILIZER else growths
    if plots:
        return PLOT_IS_DRY
    if improvement != PLAIN and player.chips[improvement]:
        plain = plots_of_tile(board, tile - improvement)
        return CHIP_CAN_BE_LAID if plain & bamboo.of_height[0] else CHIP_NEEDS_BARE_PLOT
    if improvement != PLAIN or game.tile_counts[tile] > count_bits(board.of_colour[colour_of(tile)] & board.chipped):
        return PLOT_IS_IN_PILE
    return NEVER


cdef inline int grove_distance(const Board* board, const Bamboo* bamboo, int colour) noexcept nogil:
    """Each plot of the grove costs a step for every class here that it misses."""
    cdef PlotSet plots = board.of_colour[colour], fertile = board.with_improvement[FERTILIZER]
    cdef const PlotSet* high = bamboo.of_height
    cdef PlotSet spoilt = high[4] & board.with_improvement[ENCLOSURE]
    cdef PlotSet ready = high[3]
    cdef PlotSet one_step = ready | (high[2] & ~fertile) | (high[1] & fertile) | (high[4] & ~spoilt)
    cdef PlotSet two_steps = one_step | high[2] | high[1]
    cdef int size = grove_size(colour)
    return min(
        max(size - count_bits(plots & ready), 0)
        + max(size - count_bits(plots & one_step), 0)
        + max(size - count_bits(plots & two_steps), 0)
        + max(size - count_bits(plots & bamboo.irrigated & ~spoilt), 0)
        + max(size - count_bits(plots & ~spoilt), 0),
        DISTANCES - 1,
    )


cdef inline int bamboo_distance(
    const Takenoko* game, const Player* player, const Bamboo* bamboo, int card
) noexcept nogil:
    if card >= GROVE_CARDS:
        return grove_distance(&game.board, bamboo, card - GROVE_CARDS)
    return tall_distance(game, player, bamboo, card - TALL_CARDS)


cdef inline void set_aside_sections(Goal* goal, int* eaten) noexcept nogil:
    cdef int colour, missing
    goal.distance = 0
    for colour in range(COLOURS):
        missing = max(sections_needed(goal.card, colour) - eaten[colour], 0)
        eaten[colour] -= sections_needed(goal.card, colour) - missing
        goal.distance += missing
        goal.hunger |= (missing > 0) << colour


cdef inline Goal read_goal(
    const Takenoko* game, const Player* player, Layout* layout, const Bamboo* bamboo, int* eaten, int card
) noexcept nogil:
    """A panda card takes the sections that it needs out of `eaten`."""
    cdef Goal goal = Goal(card, goal_kind(card), 0, 0)
    if goal.kind == PATTERN_GOAL:
        # The folded grid may see a pattern that isn't there, or miss one.
        if not (game.board.met_cards >> card) & 1:
            goal.distance = max(distance_of_cost(pattern_cost(layout, card)), 1)
    elif goal.kind == PANDA_GOAL:
        set_aside_sections(&goal, eaten)
    else:
        goal.distance = bamboo_distance(game, player, bamboo, card)
    return goal


cdef inline int read_goals(const Takenoko* game, const Player* player, Layout* layout, Goal* goals) noexcept nogil:
    """The goals of the seen cards in a hand. The dearest panda card has the first call on eaten sections."""
    cdef CardSet hand = player.hand
    cdef Bamboo bamboo = bamboo_of(&game.board)
    cdef int eaten[COLOURS]
    cdef int count = 0, index
    for index in range(COLOURS):
        eaten[index] = player.eaten[index]
    while hand:
        index = highest_bit(hand)
        hand ^= <CardSet>1 << index
        goals[count] = read_goal(game, player, layout, &bamboo, eaten, CARD_AT_BIT[index])
        count += 1
    return count
