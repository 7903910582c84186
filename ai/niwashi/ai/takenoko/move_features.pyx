"""What a move achieves for the mover's cards, and what it leaves the next player, worked out without playing it."""

from niwashi.ai.evaluation.encoder cimport MAX_MOVE_FEATURES, Writer, mark, start_list
from niwashi.ai.evaluation.numerics cimport Vectorised, clamp
from niwashi.ai.takenoko.goals cimport (
    GROVE_GOAL, PATTERN_GOAL, PLOT_IS_DRY, TALL_GOAL, Bamboo, Goal, bamboo_distance, bamboo_of,
    distance_of_cost, gardener_card_colour, grown, plots_for,
)
from niwashi.ai.takenoko.outlook cimport PROSPECTS, colours_in, hunger
from niwashi.ai.takenoko.patterns cimport (
    BLOCKED, ONE_CHANNEL_AWAY, PLACING_COST, Layout, cost_through, pattern_cost, spot_of,
)
from niwashi.engine.core.bits cimport count_bits, has_bit, pop_bit
from niwashi.engine.takenoko.pieces cimport (
    CARD_POINTS, CLAIM, COLOURS, DIRECTIONS, DRAW, FULL_HEIGHT, GARDENER, GROVE_CARDS, IMPROVE, IRRIGATE, PANDA, PLACE,
    PLOT_DECK, POND_CELL, RAIN_ON, STEPS, STORM_TO, TAKE, TALL_CARDS, WATERSHED, CardSet, Cell, cards_of_deck, cell_of,
    colour_of, detail_of, grove_size, improvement_of, kind_of, turned,
)
from niwashi.engine.takenoko.state cimport NO_PLOT, POND, Board, Plot, PlotSet, only, plot_at, pop_plot, tended_from


cdef struct Scene:
    Writer writer
    const Outlook* outlook
    const Takenoko* game
    const Board* board


cdef int describe_move(const Outlook* outlook, const Takenoko* game, Move move, Feature* features) noexcept nogil:
    cdef Scene scene = Scene(start_list(features, MAX_MOVE_FEATURES, 0), outlook, game, &game.board)
    describe(&scene, kind_of(move), detail_of(move), cell_of(move))
    return scene.writer.next - features


cdef Vectorised describe(Scene* scene, int kind, int detail, Cell cell) noexcept nogil:
    cdef Plot plot = plot_at(scene.board, cell)
    note(scene, KIND_AND_DETAIL + kind * TILES + (0 if kind == CLAIM or kind == IRRIGATE else detail))
    if kind == PLACE:
        describe_placement(scene, detail, cell)
    elif kind == PANDA or kind == STORM_TO:
        describe_meal(scene, plot)
    elif kind == GARDENER:
        describe_growth(scene, plot, tended_from(scene.board, plot))
        describe_gardener_leaving(scene, plot)
    elif kind == RAIN_ON:
        describe_growth(scene, plot, only(plot))
    elif kind == IRRIGATE:
        describe_channel(scene, plot, detail)
    elif kind == IMPROVE:
        describe_chip(scene, plot, detail)
    elif kind == DRAW:
        note(scene, DRAW_PROSPECT + detail * 27 + scene.outlook.prospects[detail])
        note(scene, DRAW_PROMISE + detail * PROSPECTS * PROSPECTS + scene.outlook.draws[detail])
    elif kind == CLAIM:
        note(scene, CARD_CLAIMED + detail)
    elif kind == TAKE:
        describe_chip_taken(scene, detail)


cdef inline void note(Scene* scene, int feature) noexcept nogil:
    mark(&scene.writer, feature)


cdef inline void note_progress(Scene* scene, const Goal* goal, int distance) noexcept nogil:
    if distance == goal.distance:
        return
    cdef int change = 0 if distance > goal.distance else 3 - min(distance, 2)
    note(scene, PROGRESS + (goal.kind * DISTANCES + goal.distance) * DISTANCES + distance)
    note(scene, PROGRESS_IN_POINTS + change * 7 + CARD_POINTS[goal.card] - 2)


cdef inline bint wants_bamboo(const Goal* goal, int colour) noexcept nogil:
    return (goal.kind == TALL_GOAL or goal.kind == GROVE_GOAL) and gardener_card_colour(goal.card) == colour


cdef inline void note_bamboo_progress(Scene* scene, const Bamboo* bamboo, int colour) noexcept nogil:
    cdef const Takenoko* game = scene.game
    cdef const Goal* goal
    cdef int index
    for index in range(scene.outlook.goal_count):
        goal = &scene.outlook.goals[index]
        if wants_bamboo(goal, colour):
            note_progress(scene, goal, bamboo_distance(game, &game.players[game.turn.seat], bamboo, goal.card))


cdef inline void describe_meal(Scene* scene, Plot stop) noexcept nogil:
    cdef const Board* board = scene.board
    cdef const Outlook* outlook = scene.outlook
    cdef PlotSet in_line = board.in_line[stop]
    note(scene, PANDA_LEAVES + colours_in(board, in_line & outlook.edible) * 8 + hunger(outlook))
    note_exposure(scene, in_line & outlook.edible)
    if not has_bit(outlook.edible, stop):
        return
    cdef int index, colour = colour_of(board.tile[stop]), height = board.height[stop]
    cdef const Goal* fed = NULL
    cdef Bamboo bamboo = bamboo_of(board)
    note(scene, MEAL + (colour * 4 + height - 1) * 4 + min(scene.game.players[scene.game.turn.seat].eaten[colour], 3))
    for index in range(outlook.goal_count):
        if has_bit(outlook.goals[index].hunger, colour):
            if fed == NULL or outlook.goals[index].distance < fed.distance:
                fed = &outlook.goals[index]
    if fed != NULL:
        note_progress(scene, fed, fed.distance - 1)
    bamboo.of_height[height] ^= only(stop)
    bamboo.of_height[height - 1] ^= only(stop)
    note_bamboo_progress(scene, &bamboo, colour)
    cdef bint is_sought = has_bit(outlook.unseen, TALL_CARDS + board.tile[stop])
    note(scene, BITTEN + (board.tile[stop] * FULL_HEIGHT + height - 1) * 2 + is_sought)
    note_grove(scene, &bamboo, colour)


cdef inline void note_exposure(Scene* scene, PlotSet bites) noexcept nogil:
    """The mover's gardener cards that the panda's next bite could set back."""
    cdef const Goal* goal
    cdef int index
    for index in range(scene.outlook.goal_count):
        goal = &scene.outlook.goals[index]
        if (goal.kind == TALL_GOAL or goal.kind == GROVE_GOAL) and 0 < goal.distance <= 4:
            if bites & plots_for(scene.board, goal.card) & ~scene.board.of_height[1]:
                note(scene, EXPOSED + (goal.kind == GROVE_GOAL) * 4 + goal.distance - 1)


cdef inline void note_grove(Scene* scene, const Bamboo* bamboo, int colour) noexcept nogil:
    """A change to a grove that a rival may hold, or that the mover may draw."""
    cdef int plots = count_bits(bamboo.of_height[3] & scene.board.of_colour[colour])
    cdef int before = grove_size(colour) - scene.board.grove_plots[colour], after = grove_size(colour) - plots
    if before != after and has_bit(scene.outlook.unseen, GROVE_CARDS + colour):
        note(scene, UNSEEN_GROVE + (colour * 4 + clamp(before, 0, 3)) * 4 + clamp(after, 0, 3))


cdef inline void describe_growth(Scene* scene, Plot stop, PlotSet plots) noexcept nogil:
    cdef const Board* board = scene.board
    plots &= ~board.of_height[FULL_HEIGHT]
    if not plots:
        return
    cdef int colour = colour_of(board.tile[stop])
    cdef Bamboo bamboo = grown(board, plots)
    cdef PlotSet sprouted = plots & board.of_height[0]
    cdef bint reaches_top = plots & bamboo.of_height[FULL_HEIGHT] != 0
    cdef bint reaches_grove = plots & bamboo.of_height[3] != 0
    note(scene, GROWTH + (colour * 4 + min(count_bits(plots), 4) - 1) * 4 + reaches_top * 2 + reaches_grove)
    note(
        scene,
        GROWTH_FOR_PANDA + colour * 8 + has_bit(hunger(scene.outlook), colour) * 4 + (sprouted != 0) * 2
        + (plots & board.in_line[board.panda] != 0),
    )
    note_bamboo_progress(scene, &bamboo, colour)
    note_grove(scene, &bamboo, colour)
    cdef Plot plot
    cdef int kind
    while plots:
        plot = pop_plot(&plots)
        kind = board.tile[plot] * FULL_HEIGHT + board.height[plot]
        note(
            scene,
            GROWN + (kind * 2 + has_bit(scene.outlook.unseen, TALL_CARDS + board.tile[plot])) * 2
            + has_bit(board.in_line[board.panda], plot),
        )


cdef inline void describe_gardener_leaving(Scene* scene, Plot stop) noexcept nogil:
    """Which colours he could reach next, and whether the mover grows any of them."""
    cdef unsigned colours = colours_in(scene.board, scene.board.in_line[stop]), wanted = 0
    cdef const Goal* goal
    cdef int index
    for index in range(scene.outlook.goal_count):
        goal = &scene.outlook.goals[index]
        if goal.kind == TALL_GOAL or goal.kind == GROVE_GOAL:
            wanted |= 1 << gardener_card_colour(goal.card)
    note(scene, GARDENER_LEAVES + colours * 3 + (wanted != 0) + (wanted & colours != 0))


cdef inline void describe_placement(Scene* scene, int tile, Cell site) noexcept nogil:
    cdef const Board* board = scene.board
    cdef Layout* layout = scene.outlook.layout
    cdef int colour = colour_of(tile), spot = spot_of(site), index
    cdef int before = layout.spot_cost[colour][spot]
    cdef bint irrigated = improvement_of(tile) == WATERSHED or before == PLACING_COST
    cdef int after = 0 if irrigated else ONE_CHANNEL_AWAY + 2 * (before > PLACING_COST + 4)
    cdef PlotSet neighbours = 0
    cdef bint in_panda_line = are_aligned(site, board.cell[board.panda])
    cdef const Goal* goal
    for index in range(DIRECTIONS):
        neighbours |= only(plot_at(board, site + STEPS[index]))
    note(scene, SITE + (colour * 3 + after // 2) * 4 + has_bit(hunger(scene.outlook), colour) * 2 + in_panda_line)
    note_setting(scene, tile, site, count_bits(neighbours & ~only(NO_PLOT)), irrigated)
    if irrigated:
        note_unseen_patterns(scene, colour, spot, before)
    neighbours &= board.of_colour[colour]
    note(scene, SITE_COMPANY + min(count_bits(neighbours), 3) * 4 + min(count_bits(neighbours & board.irrigated), 3))
    for index in range(scene.outlook.goal_count):
        goal = &scene.outlook.goals[index]
        if goal.kind == PATTERN_GOAL:
            note_site_in_pattern(scene, goal, colour, spot, before - after)
        elif goal.kind == GROVE_GOAL and wants_bamboo(goal, colour):
            note_progress(scene, goal, max(goal.distance - 1 - irrigated, 0))
        elif goal.card == TALL_CARDS + tile:
            note_progress(scene, goal, min(goal.distance, 3 if irrigated else <int>PLOT_IS_DRY))
        elif goal.kind == TALL_GOAL and improvement_of(tile) == 0 and wants_bamboo(goal, colour):
            note(scene, CHIP_WANTED + goal.distance)


cdef inline void note_setting(Scene* scene, int tile, Cell site, int neighbours, bint irrigated) noexcept nogil:
    cdef int across = (site >> 8) - (POND_CELL >> 8), down = (site & 255) - (POND_CELL & 255)
    cdef int ring = min(max(abs(across), abs(down), abs(across + down)), 4)
    cdef bint in_gardener_line = are_aligned(site, scene.board.cell[scene.board.gardener])
    note(scene, SETTING + (((ring - 1) * 4 + clamp(neighbours - 1, 0, 3)) * 2 + irrigated) * 2 + in_gardener_line)
    note(scene, SOUGHT_TILE + (tile * 2 + has_bit(scene.outlook.unseen, TALL_CARDS + tile)) * 2 + irrigated)


cdef inline void note_unseen_patterns(Scene* scene, int colour, int spot, int saving) noexcept nogil:
    """The plot cards that this completes, for a rival that holds them or for the mover's next draw."""
    cdef CardSet cards = scene.outlook.near & scene.outlook.unseen & cards_of_deck(PLOT_DECK)
    cdef int card
    while cards:
        card = pop_bit(&cards)
        if cost_through(scene.outlook.layout, card, colour, spot) == saving:
            note(scene, UNSEEN_PATTERN + card)


cdef inline bint are_aligned(Cell first, Cell second) noexcept nogil:
    cdef int across = (first >> 8) - (second >> 8), down = (first & 255) - (second & 255)
    return across == 0 or down == 0 or across + down == 0


cdef inline void note_site_in_pattern(Scene* scene, const Goal* goal, int colour, int spot, int saving) noexcept nogil:
    cdef Layout* layout = scene.outlook.layout
    cdef int cost = pattern_cost(layout, goal.card), through = cost_through(layout, goal.card, colour, spot), other
    if through - saving < cost:
        note_progress(scene, goal, distance_of_cost(through - saving))
        return
    for other in range(COLOURS):
        if other != colour and cost_through(layout, goal.card, other, spot) == cost:
            note(scene, SITE_IN_PATTERN + goal.distance)  # it takes a place that the pattern needs
            return
    if through < BLOCKED:
        note(scene, SITE_IN_PATTERN + DISTANCES + distance_of_cost(through - saving))


cdef inline int cost_if_watered(Scene* scene, const Goal* goal, Plot plot, int* saving) noexcept nogil:
    """The cost of the best pattern through a dry plot as it stands, and the plot's part in that."""
    cdef int colour = colour_of(scene.board.tile[plot]), spot = spot_of(scene.board.cell[plot])
    saving[0] = scene.outlook.layout.spot_cost[colour][spot]
    return cost_through(scene.outlook.layout, goal.card, colour, spot)


cdef inline void describe_watering(Scene* scene, Plot first, Plot second) noexcept nogil:
    """Either plot may be NO_PLOT, or irrigated already."""
    cdef const Board* board = scene.board
    cdef PlotSet dry = (only(first) | only(second)) & ~only(NO_PLOT) & ~board.irrigated
    cdef Bamboo bamboo = grown(board, dry)
    cdef const Goal* goal
    cdef int index, colour, cost, first_cost, second_cost, first_saving, second_saving
    for colour in range(COLOURS):
        if dry & board.of_colour[colour]:
            note(scene, WATERED + colour * 3 + count_bits(dry & board.of_colour[colour]))
            note_bamboo_progress(scene, &bamboo, colour)
    for index in range(scene.outlook.goal_count if dry else 0):
        goal = &scene.outlook.goals[index]
        if goal.kind != PATTERN_GOAL:
            continue
        first_saving = second_saving = 0
        first_cost = cost_if_watered(scene, goal, first, &first_saving) if has_bit(dry, first) else BLOCKED
        second_cost = cost_if_watered(scene, goal, second, &second_saving) if has_bit(dry, second) else BLOCKED
        cost = min(first_cost - first_saving, second_cost - second_saving)
        if first_cost == second_cost:
            cost = first_cost - first_saving - second_saving
        note_progress(scene, goal, min(goal.distance, distance_of_cost(cost)))


cdef inline void describe_channel(Scene* scene, Plot plot, int direction) noexcept nogil:
    cdef const Board* board = scene.board
    cdef const Goal* goal
    cdef int index, side, saving, nearest = DISTANCES
    cdef Plot beyond
    describe_watering(scene, plot, board.neighbour[plot][direction])
    for side in range(1, DIRECTIONS, 4):
        beyond = board.neighbour[plot][turned(direction, side)]
        if beyond == NO_PLOT or beyond == POND or has_bit(board.irrigated, beyond):
            continue
        for index in range(scene.outlook.goal_count):
            goal = &scene.outlook.goals[index]
            if goal.kind == PATTERN_GOAL:
                nearest = min(nearest, distance_of_cost(cost_if_watered(scene, goal, beyond, &saving)))
            elif goal.card == TALL_CARDS + board.tile[beyond] and goal.distance == PLOT_IS_DRY:
                nearest = min(nearest, <int>PLOT_IS_DRY)
    if nearest < DISTANCES:
        note(scene, WATER_NEARS + nearest)


cdef inline void describe_chip(Scene* scene, Plot plot, int improvement) noexcept nogil:
    cdef int index, tile = scene.board.tile[plot]
    cdef bint irrigated = has_bit(scene.board.irrigated, plot)
    cdef const Goal* goal
    note(scene, CHIP_ON + (tile + improvement) * 2 + irrigated)
    if improvement == WATERSHED:
        describe_watering(scene, plot, NO_PLOT)
    for index in range(scene.outlook.goal_count):
        goal = &scene.outlook.goals[index]
        if goal.card == TALL_CARDS + tile + improvement:
            note(scene, CHIP_WANTED + (1 + irrigated) * DISTANCES + goal.distance)


cdef inline void describe_chip_taken(Scene* scene, int improvement) noexcept nogil:
    cdef const Goal* goal
    cdef int index
    for index in range(scene.outlook.goal_count):
        goal = &scene.outlook.goals[index]
        if goal.kind == TALL_GOAL and improvement_of(goal.card - TALL_CARDS) == improvement:
            note(scene, CHIP_WANTED + 3 * DISTANCES + goal.distance)
