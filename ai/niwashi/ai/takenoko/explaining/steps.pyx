"""How far a card is from being met, counted by the rules so that a player can check it."""

from libc.stdlib cimport abs

from niwashi.engine.core.bits cimport has_bit
from niwashi.engine.core.contract cimport State
from niwashi.engine.core.frozen cimport FrozenState
from niwashi.engine.core.hashing cimport Key, scramble
from niwashi.engine.takenoko.hands cimport sections_needed
from niwashi.engine.takenoko.pieces cimport (
    CARD_COPIES, CARDS, COLOURS, DIRECTIONS, ENCLOSURE, GARDENER, PANDA, PANDA_CARDS, POND_CELL, STEPS, TALL_CARDS,
    Cell, colour_of, improvement_of, make_move,
)
from niwashi.engine.takenoko.state cimport (
    NO_PLOT, POND, Board, Player, Plot, PlotSet, Takenoko, met_cards, only, plot_at, pop_plot,
)

from niwashi.engine.takenoko.cards import GOALS

cdef enum:
    MAX_CELLS = 4
    MAX_POSES = 12  # the rotations, and then their mirror images
    BLOCKED = 100
    REMEMBERED = 1024
    OUT_OF_REACH = 2  # the steps to water a plot beside which no channel can be laid yet


cdef struct Pattern:
    int size
    int colours[MAX_CELLS]
    int offsets[MAX_POSES][MAX_CELLS]


cdef Pattern PATTERNS[TALL_CARDS]
# The ends of a turn's plans mostly share their plots and channels. The GIL guards these.
cdef Key remembered_keys[REMEMBERED]
cdef int remembered_steps[REMEMBERED]


cdef define_patterns():
    for card, goal in enumerate(GOALS[:TALL_CARDS]):
        PATTERNS[card].size = len(goal.pattern)
        for part, ((q, r), colour) in enumerate(goal.pattern):
            PATTERNS[card].colours[part] = colour
            for rotation in range(DIRECTIONS):
                PATTERNS[card].offsets[rotation][part] = 256 * q + r
                PATTERNS[card].offsets[DIRECTIONS + rotation][part] = 256 * r + q
                q, r = -r, q + r


define_patterns()


def steps_to_go(FrozenState state not None, int seat, int card, bint counts_water=True):
    cdef const Takenoko* game = <const Takenoko*>&state.data
    cdef int colour, missing = 0
    if card < TALL_CARDS:
        return recall_pattern_steps(game, card, counts_water)
    if card < PANDA_CARDS:
        return bamboo_steps(&game.board, GOALS[card].bamboo, counts_water)
    for colour in range(COLOURS):
        missing += max(sections_needed(card, colour) - game.players[seat].eaten[colour], 0)
    return missing


def nearness(FrozenState start not None, FrozenState state not None, int seat, cards, int far):
    cdef const Player* before = &(<const Takenoko*>&start.data).players[seat]
    cdef const Player* after = &(<const Takenoko*>&state.data).players[seat]
    cdef int card
    return after.claims, [
        far + 1 if after.claimed & ~before.claimed & CARD_COPIES[card] else max(far - steps_to_go(state, seat, card), 0)
        for card in cards
    ]


def met_within_a_move(FrozenState state not None, int seat):
    cdef const Takenoko* game = <const Takenoko*>&state.data
    cdef State after
    cdef PlotSet stops
    cdef int pawn
    met = met_cards(game, &game.players[seat])
    for pawn in (GARDENER, PANDA):
        stops = game.board.in_line[game.board.gardener if pawn == GARDENER else game.board.panda]
        while stops:
            after = state.data
            (<Takenoko*>&after).turn.seat = seat
            state.rules.play(&after, make_move(pawn, 0, game.board.cell[pop_plot(&stops)]))
            met |= met_cards(<Takenoko*>&after, &(<Takenoko*>&after).players[seat])
    return {card for card in range(CARDS) if met & CARD_COPIES[card]}


cdef int recall_pattern_steps(const Takenoko* game, int card, int water) noexcept:
    cdef Key key = game.board.layout_key ^ scramble(1 + (card << 2 | water << 1 | game.mirror))
    cdef Py_ssize_t slot = key % REMEMBERED
    if remembered_keys[slot] != key:
        remembered_keys[slot], remembered_steps[slot] = key, pattern_steps(game, &PATTERNS[card], water)
    return remembered_steps[slot]


cdef int pattern_steps(const Takenoko* game, const Pattern* pattern, int water) noexcept:
    """A place that saves any step has a part on a plot of its colour or beside the pond, so only those are tried."""
    cdef int index, part, least = pattern.size * (1 + water * OUT_OF_REACH)
    for part in range(pattern.size):
        for index in range(DIRECTIONS):
            least = min(least, steps_through(game, pattern, part, POND_CELL + STEPS[index], water))
        for index in range(1, game.board.plots):
            if colour_of(game.board.tile[index]) == pattern.colours[part]:
                least = min(least, steps_through(game, pattern, part, game.board.cell[index], water))
    return least


cdef int steps_through(const Takenoko* game, const Pattern* pattern, int anchor, Cell cell, int water) noexcept:
    cdef int pose, part, steps, least = BLOCKED
    for pose in range(DIRECTIONS * (1 + game.mirror)):
        steps = 0
        for part in range(pattern.size):
            steps += cell_steps(
                &game.board,
                cell + pattern.offsets[pose][part] - pattern.offsets[pose][anchor],
                pattern.colours[part],
                water,
            )
            if steps >= least:
                break
        least = min(least, steps)
    return least


cdef inline int cell_steps(const Board* board, Cell cell, int colour, int water) noexcept:
    cdef Plot plot = plot_at(board, cell)
    cdef int direction
    if plot == NO_PLOT:
        for direction in range(DIRECTIONS):
            if cell == POND_CELL + STEPS[direction]:
                return 1
        return 1 + water * OUT_OF_REACH
    if plot == POND or colour_of(board.tile[plot]) != colour:
        return BLOCKED
    return water * steps_to_water(board, plot)


cdef inline int steps_to_water(const Board* board, Plot plot) noexcept:
    cdef int direction
    if has_bit(board.irrigated, plot):
        return 0
    for direction in range(3):
        if board.open_sides[direction] & (only(plot) | only(board.neighbour[plot][direction + 3])):
            return 1
    return OUT_OF_REACH


cdef int bamboo_steps(const Board* board, goal, int water):
    cdef int plot, improvement, colour = goal.colour, height = goal.height
    steps = [1 + water * OUT_OF_REACH + height] * goal.plots
    for plot in range(1, board.plots):
        improvement = improvement_of(board.tile[plot])
        if colour_of(board.tile[plot]) != colour or (goal.improvement is not None and goal.improvement != improvement):
            continue
        if improvement != ENCLOSURE or board.height[plot] <= height:
            steps.append(abs(height - board.height[plot]) + water * steps_to_water(board, plot))
    return sum(sorted(steps)[:goal.plots])
