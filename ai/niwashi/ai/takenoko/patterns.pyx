"""The cost of plot cards. `patterns.pxd` gives the method."""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from niwashi.ai.evaluation.numerics cimport Vectorised
from niwashi.engine.core.bits cimport bit, has_bit, pop_bit
from niwashi.engine.takenoko.pieces cimport (
    DIRECTIONS, GREEN, PINK, POND_CELL, SHAPES, STEPS, TWO_COLOUR_CARDS, YELLOW, colour_of,
)
from niwashi.engine.takenoko.state cimport POND, Board, Plot, PlotSet, only, pop_plot, with_neighbours

cdef enum:
    MAX_POSES = 12


# A pattern is a hub and some of its neighbours. A pose gives their offsets in one rotation.
cdef struct Pattern:
    int size
    int poses[2]  # without and with mirror images
    int colours[2]  # of the first two spots, and of the rest
    int offsets[MAX_POSES][4]


cdef Pattern PATTERNS[TALL_CARDS]
cdef int SPOT_STEPS[DIRECTIONS]


cdef define_pattern(int card, tuple colours, tuple directions, int rotations, tuple mirrored=()):
    cdef Pattern* pattern = &PATTERNS[card]
    poses = [
        [0, *[SPOT_STEPS[(direction + rotation) % DIRECTIONS] for direction in image]]
        for image in (directions, mirrored) if image
        for rotation in range(rotations)
    ]
    pattern.size = len(directions) + 1
    pattern.colours = colours
    pattern.poses[:] = [rotations, len(poses)]
    for index, pose in enumerate(poses):
        for part, offset in enumerate(pose):
            pattern.offsets[index][part] = offset


cdef define_patterns():
    SPOT_STEPS[:] = [spot_of(POND_CELL + STEPS[direction]) for direction in range(DIRECTIONS)]
    shapes = [((0, 3), 3), ((0, 2), 6), ((0, 1), 2), ((0, 1, 2), 3)]  # line, curve, triangle, rhombus
    for colour in range(COLOURS):
        for shape, (directions, rotations) in enumerate(shapes):
            define_pattern(colour * SHAPES + shape, (colour, colour), directions, rotations)
    for index, colours in enumerate([(GREEN, YELLOW), (GREEN, PINK), (YELLOW, PINK)]):
        define_pattern(TWO_COLOUR_CARDS + index, colours, (0, 1, 2), 6, (2, 1, 0))


define_patterns()


@cython.final
cdef class Layouts:
    cdef Layout* find(self, const Takenoko* game) noexcept nogil:
        cdef Key key = game.board.layout_key + 1 + game.mirror
        cdef Layout* layout = &self.cache[key % CACHED_LAYOUTS]
        if layout.key != key:
            layout.key, layout.mirror, layout.costed, layout.mapped = key, game.mirror, 0, 0
            layout.near = 0
            price_spots(layout, &game.board)
        return layout


cdef int pattern_cost(Layout* layout, int card) noexcept nogil:
    if not has_bit(layout.costed, card):
        layout.costed |= 1 << card
        try_everywhere(layout, card)
        layout.near |= (0 < layout.cost[card] <= PLACING_COST) << card
    return layout.cost[card]


cdef uint32_t near_patterns(Layout* layout) noexcept nogil:
    cdef uint64_t uncosted = (bit(TALL_CARDS) - 1) & ~layout.costed
    while uncosted:
        pattern_cost(layout, pop_bit(&uncosted))
    return layout.near


cdef int cost_through(Layout* layout, int card, int colour, int spot) noexcept nogil:
    cdef const int* colours = PATTERNS[card].colours
    if colour != colours[0] and colour != colours[1]:
        return BLOCKED
    if not has_bit(layout.mapped, card):
        layout.mapped |= 1 << card
        map_costs(layout, card)
    return layout.cost_through[card][colour != colours[0]][spot]


cdef inline PlotSet beside_open_sides(const Board* board) noexcept nogil:
    cdef PlotSet plots = 0, lesser
    cdef int direction
    for direction in range(3):
        lesser = board.open_sides[direction]
        plots |= lesser
        while lesser:
            plots |= only(board.neighbour[pop_plot(&lesser)][direction])
    return plots


cdef inline void price_water(uint8_t* water, const Board* board, PlotSet near) noexcept nogil:
    cdef int direction, spot
    memset(water, FAR_FROM_WATER, SPOTS)
    while near:
        spot = spot_of(board.cell[pop_plot(&near)])
        for direction in range(DIRECTIONS):
            water[(spot + SPOT_STEPS[direction]) & (SPOTS - 1)] = TWO_CHANNELS_AWAY
    for direction in range(DIRECTIONS):
        water[SPOT_STEPS[direction]] = 0


cdef void price_spots(Layout* layout, const Board* board) noexcept nogil:
    cdef uint8_t water[SPOTS]
    cdef uint8_t* costs = layout.spot_cost[0]
    cdef PlotSet near = beside_open_sides(board)
    cdef int index, spot, colour
    cdef Plot plot
    price_water(water, board, near | with_neighbours(board, POND))
    memset(costs, OUT_OF_REACH, SPOTS)
    for index in range(board.site_count):
        spot = spot_of(board.sites[index])
        costs[spot] = PLACING_COST + water[spot]
    for plot in range(board.plots):
        costs[spot_of(board.cell[plot])] = BLOCKED
    for colour in range(1, COLOURS):
        memcpy(layout.spot_cost[colour], costs, SPOTS)
    for plot in range(1, board.plots):
        spot = spot_of(board.cell[plot])
        layout.spot_cost[colour_of(board.tile[plot])][spot] = (
            (ONE_CHANNEL_AWAY if has_bit(near, plot) else water[spot]) * (not has_bit(board.irrigated, plot))
        )
    for colour in range(COLOURS):
        memcpy(layout.spot_cost[colour] + SPOTS, layout.spot_cost[colour], SPOTS)


cdef inline void cost_pose(const Layout* layout, const Pattern* pattern, int pose, uint8_t* totals) noexcept nogil:
    """The cost of one pose with its hub on each spot."""
    cdef const int* offsets = pattern.offsets[pose]
    cdef const uint8_t* first = layout.spot_cost[pattern.colours[0]]
    cdef const uint8_t* second = layout.spot_cost[pattern.colours[1]]
    cdef const uint8_t* one = first + offsets[1]
    cdef const uint8_t* two = second + offsets[2]
    cdef const uint8_t* three = second + offsets[3]
    cdef uint8_t has_fourth = 255 * (pattern.size == 4)
    cdef Py_ssize_t spot
    for spot in range(SPOTS):
        totals[spot] = first[spot] + one[spot] + two[spot] + (three[spot] & has_fourth)


cdef inline void keep_least(uint8_t* least, const uint8_t* costs) noexcept nogil:
    cdef Py_ssize_t spot
    for spot in range(SPOTS):
        least[spot] = min(least[spot], costs[spot])


cdef Vectorised try_everywhere(Layout* layout, int card) noexcept nogil:
    cdef uint8_t totals[SPOTS]
    cdef uint8_t least[SPOTS]
    cdef uint8_t cost = BLOCKED
    cdef Py_ssize_t pose, spot
    memset(least, BLOCKED, SPOTS)
    for pose in range(PATTERNS[card].poses[layout.mirror]):
        cost_pose(layout, &PATTERNS[card], pose, totals)
        keep_least(least, totals)
    for spot in range(SPOTS):
        cost = min(cost, least[spot])
    layout.cost[card] = cost


cdef Vectorised map_costs(Layout* layout, int card) noexcept nogil:
    cdef const Pattern* pattern = &PATTERNS[card]
    cdef uint8_t totals[MAX_POSES][TWICE_SPOTS]
    cdef uint8_t least[2][SPOTS]
    cdef Py_ssize_t pose, part
    cdef bint two_colours = pattern.colours[0] != pattern.colours[1]
    memset(least, BLOCKED, sizeof(least))
    for pose in range(pattern.poses[layout.mirror]):
        cost_pose(layout, pattern, pose, totals[pose])
        memcpy(totals[pose] + SPOTS, totals[pose], SPOTS)
    for pose in range(pattern.poses[layout.mirror]):
        for part in range(pattern.size):
            keep_least(least[two_colours and part >= 2], totals[pose] + SPOTS - pattern.offsets[pose][part])
    memcpy(layout.cost_through[card], least, sizeof(least))
