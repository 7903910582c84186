"""The garden: placing plots, laying channels, irrigation and the patterns that it completes."""

from libc.string cimport memset

from niwashi.engine.core.bits cimport bit, count_bits, has_bit
from niwashi.engine.core.hashing cimport zobrist
from niwashi.engine.takenoko.pieces cimport (
    COLOURS, CURVE, DIRECTIONS, LINE, PATTERN_CARDS, PLAIN, POND_CELL, RHOMBUS, SHAPES, STEPS, TRIANGLE,
    TWO_COLOUR_CARDS, UNSEEN_TILE, WATERSHED, colour_of, turned,
)
from niwashi.engine.takenoko.state cimport (
    CHIP_KEY, HEIGHT_KEY, NO_PLOT, POND, SIDE_KEY, TILE_KEY, PlotSet, only, plot_at, pop_plot, toggle_layout,
    with_neighbours,
)


cdef void start_board(Board* board) noexcept nogil:
    """Lay the pond on a zeroed board."""
    cdef int direction
    memset(board.neighbour, NO_PLOT, sizeof(board.neighbour))
    board.cell[POND] = POND_CELL
    board.tile[POND] = UNSEEN_TILE
    board.plots = 1
    board.site_count = DIRECTIONS
    for direction in range(DIRECTIONS):
        board.sites[direction] = POND_CELL + STEPS[direction]


cdef Plot place_plot(Takenoko* game, int tile, Cell site) noexcept nogil:
    cdef Board* board = &game.board
    cdef Plot plot = board.plots
    board.plots += 1
    board.cell[plot] = site
    board.tile[plot] = tile
    board.of_colour[colour_of(tile)] |= only(plot)
    board.with_improvement[improvement_of(tile)] |= only(plot)
    board.of_height[0] |= only(plot)
    toggle_layout(game, TILE_KEY, plot, tile)
    game.header.public_key ^= zobrist(HEIGHT_KEY, site, 0)
    link_neighbours(board, plot)
    extend_lines(board, plot)
    update_sites(board, plot)
    open_new_sides(board, plot)
    if improvement_of(tile) == WATERSHED or with_neighbours(board, plot) & only(POND):
        irrigate(game, plot)
    return plot


cdef void lay_channel(Takenoko* game, Plot plot, int direction) noexcept nogil:
    """`plot` has the lesser cell of the two, so the direction is one of the first three."""
    cdef Board* board = &game.board
    cdef Plot other = board.neighbour[plot][direction]
    cdef int back = turned(direction, 3)
    board.channels[plot] |= 1 << direction
    board.channels[other] |= 1 << back
    board.open_sides[direction] &= ~only(plot)
    toggle_layout(game, SIDE_KEY, plot, direction)
    open_side(board, plot, turned(direction, 1))
    open_side(board, plot, turned(direction, 5))
    open_side(board, other, turned(back, 1))
    open_side(board, other, turned(back, 5))
    irrigate(game, plot)
    irrigate(game, other)


cdef void put_chip(Takenoko* game, Plot plot, int improvement) noexcept nogil:
    cdef Board* board = &game.board
    board.tile[plot] |= improvement
    board.with_improvement[PLAIN] &= ~only(plot)
    board.with_improvement[improvement] |= only(plot)
    board.chipped |= only(plot)
    toggle_layout(game, CHIP_KEY, plot, improvement)
    if improvement == WATERSHED:
        irrigate(game, plot)


cdef inline bint is_plot(Plot plot) noexcept nogil:
    return plot != POND and plot != NO_PLOT


cdef inline void link_neighbours(Board* board, Plot plot) noexcept nogil:
    cdef int direction
    cdef Plot other
    for direction in range(DIRECTIONS):
        other = plot_at(board, board.cell[plot] + STEPS[direction])
        board.neighbour[plot][direction] = other
        if other != NO_PLOT:
            board.neighbour[other][turned(direction, 3)] = plot


cdef inline PlotSet run_from(const Board* board, Plot plot, int direction) noexcept nogil:
    cdef PlotSet run = 0
    while plot != NO_PLOT:
        run |= only(plot)
        plot = board.neighbour[plot][direction]
    return run


cdef inline void extend_lines(Board* board, Plot plot) noexcept nogil:
    cdef PlotSet line, members
    cdef Plot member
    cdef int axis
    for axis in range(3):
        line = members = run_from(board, plot, axis) | run_from(board, plot, axis + 3)
        while members:
            member = pop_plot(&members)
            board.in_line[member] |= line & ~only(member)


cdef inline void update_sites(Board* board, Plot plot) noexcept nogil:
    """The new plot uses up its site, and makes one of each empty neighbour that touched just one plot before."""
    cdef int index = 0, direction, side
    cdef Cell cell
    cdef PlotSet touched
    while board.sites[index] != board.cell[plot]:
        index += 1
    board.site_count -= 1
    board.sites[index] = board.sites[board.site_count]
    for direction in range(DIRECTIONS):
        if board.neighbour[plot][direction] != NO_PLOT:
            continue
        cell = board.cell[plot] + STEPS[direction]
        touched = 0
        for side in range(DIRECTIONS):
            touched |= only(plot_at(board, cell + STEPS[side]))
        if count_bits(touched & ~only(NO_PLOT)) == 2 and not touched & only(POND):
            board.sites[board.site_count] = cell
            board.site_count += 1


cdef inline void open_side(Board* board, Plot plot, int direction) noexcept nogil:
    """The network has reached an end of this side."""
    cdef Plot other = board.neighbour[plot][direction]
    if not is_plot(other) or has_bit(board.channels[plot], direction):
        return
    if direction < 3:
        board.open_sides[direction] |= only(plot)
    else:
        board.open_sides[direction - 3] |= only(other)


cdef inline void open_new_sides(Board* board, Plot plot) noexcept nogil:
    """Look at each corner of a new plot, where two of its neighbours meet."""
    cdef int direction, following
    cdef Plot first, second
    for direction in range(DIRECTIONS):
        following = turned(direction, 1)
        first, second = board.neighbour[plot][direction], board.neighbour[plot][following]
        if first == POND or second == POND or (
            first != NO_PLOT and has_bit(board.channels[first], turned(direction, 2))
        ):
            open_side(board, plot, direction)
            open_side(board, plot, following)


cdef inline void irrigate(Takenoko* game, Plot plot) noexcept nogil:
    cdef Board* board = &game.board
    if board.irrigated & only(plot):
        return
    board.irrigated |= only(plot)
    grow(game, plot)
    # Every pattern has a plot that touches all its others, so only these can be the hub of a new one.
    cdef PlotSet hubs = with_neighbours(board, plot) & board.irrigated
    while hubs:
        board.met_cards |= patterns_around(board, pop_plot(&hubs), game.mirror)


cdef inline unsigned irrigated_ring(const Board* board, Plot hub, int colour) noexcept nogil:
    """A bit for each direction with an irrigated neighbour of this colour, twice over so that a shift rotates it."""
    cdef PlotSet wanted = board.of_colour[colour] & board.irrigated
    cdef unsigned ring = 0
    cdef int direction
    for direction in range(DIRECTIONS):
        ring |= has_bit(wanted, board.neighbour[hub][direction]) << direction
    return ring | ring << DIRECTIONS


cdef inline unsigned pairs_in(unsigned ring) noexcept nogil:
    """The neighbours that have another next to them, a sixth of a turn on."""
    return ring & ring >> 1


cdef inline bint apart(unsigned first, unsigned second, int sixths) noexcept nogil:
    """Whether a neighbour in the `second` ring lies so many sixths of a turn on from one in the `first`."""
    return first & second >> sixths != 0


cdef inline unsigned patterns_around(const Board* board, Plot hub, bint mirror) noexcept nogil:
    """A bit for each plot card that the hub meets with its neighbours. The angle between two gives the shape."""
    cdef int colour = colour_of(board.tile[hub]), second
    cdef unsigned own = irrigated_ring(board, hub, colour), other
    if not own:
        return 0
    cdef unsigned met = (
        apart(own, own, 3) << LINE
        | apart(own, own, 2) << CURVE
        | apart(own, own, 1) << TRIANGLE
        | apart(own, pairs_in(own), 1) << RHOMBUS
    ) << (PATTERN_CARDS + colour * SHAPES)
    for second in range(COLOURS):
        if second != colour:
            # A two-colour rhombus is an own neighbour, then a pair of the other colour. Its mirror has the pair first.
            other = pairs_in(irrigated_ring(board, hub, second))
            if apart(own, other, 1) or (mirror and apart(other, own, 2)):
                met |= bit(TWO_COLOUR_CARDS + colour + second - 1)  # the three pairs of colours sum to 1, 2 and 3
    return met
