"""Takenoko by rule of thumb: the points scored, and each held card at a discount for the work that it needs.

The `greedy` player is a fixed baseline that stands on these numbers, so they don't get tuned.
"""

cimport cython

from niwashi.ai.evaluation.evaluator cimport Evaluator, Value, share_wins
from niwashi.ai.takenoko.goals cimport DISTANCES, GOAL_KINDS, Goal, edible_plots, has_finished, read_goals
from niwashi.ai.takenoko.patterns cimport Layouts
from niwashi.engine.core.bits cimport count_bits
from niwashi.engine.core.contract cimport Move, State
from niwashi.engine.takenoko.pieces cimport (
    CARD_POINTS, COLOURS, DECKS, ENCLOSURE, FERTILIZER, GARDENER, HAND_LIMIT, IRRIGATE, PANDA, PLACE, PLOTS, POND_CELL,
    STORM_TO, WATERSHED, Cell, cell_of, claims_for_emperor, detail_of, kind_of,
)
from niwashi.engine.takenoko.state cimport (
    AWAITING_CARD, AWAITING_TILES, PLACING, POND, Board, Player, Plot, PlotSet, Takenoko, only, plot_at,
    with_neighbours,
)

cdef enum:
    NO_DECK = -1

# The share of its points that a card is worth at each distance.
cdef float PROMISE[GOAL_KINDS][DISTANCES]
PROMISE[0][:] = [0.97, 0.62, 0.52, 0.46, 0.40, 0.35, 0.32, 0.29, 0.26, 0.23, 0.20, 0.16, 0.12, 0.08, 0.05, 0.02]
PROMISE[1][:] = [0.97, 0.62, 0.45, 0.33, 0.24, 0.19, 0.18, 0.15, 0.11, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00]
PROMISE[2][:] = [0.97, 0.60, 0.46, 0.37, 0.30, 0.25, 0.21, 0.18, 0.15, 0.13, 0.11, 0.09, 0.07, 0.05, 0.04, 0.03]
PROMISE[3][:] = [0.97, 0.66, 0.42, 0.26, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00, 0.00]

# The rest is in points.
cdef float UNKNOWN_CARD[DECKS]
UNKNOWN_CARD[:] = [1.0, 1.2, 2.0]
cdef float CLAIM_BONUS = 0.6  # a step toward the Emperor
cdef float CROWDING = 0.12  # times the square of the hand's size
cdef float SPARE_SECTION = 0.3
cdef float FIRST_CHANNEL = 0.25
cdef float CHIP = 0.2
cdef float PLOTS_IN_HAND = 0.35
cdef float EARLY_PLOTS_IN_HAND = 0.9
cdef int EARLY_PLOTS = 6
cdef float BAMBOO = 0.02
cdef float PAWN_MOVE = -0.01  # so that a pawn with nothing to do stays where it is
cdef float POINTS_PER_CLAIM = 3.6
cdef float POINTS_PER_LOGIT = 5.5
cdef float APPEAL_PER_POINT = 4

# A learner's tastes, in points.
cdef float STEP_FROM_POND = -0.04
cdef float PLOT_STILL_DRY = -0.03  # for each, against drawing more
cdef float PLOT_WATERED = 0.3
cdef float WATER_AT_CORNER = 0.27  # of a dry plot; just enough to part with the last channel

cdef int NOVICE_HAND = 2
cdef float NOVICE_SPARE_CARD = 0.1  # the share of a new card's worth that it sees beyond that hand


cdef class TakenokoHandmade(Evaluator):
    cdef Layouts layouts

    def __cinit__(self):
        self.layouts = Layouts()

    cdef void evaluate(self, const State* world, Value* value) noexcept nogil:
        cdef const Takenoko* game = <const Takenoko*>world
        cdef int seat, claims_left = claims_for_emperor(world.header.players), most_claims = 0
        for seat in range(world.header.players):
            most_claims = max(most_claims, game.players[seat].claims)
        claims_left = max(claims_left - most_claims - 1, 0)
        for seat in range(world.header.players):
            value.wins[seat] = self.worth(game, seat) / POINTS_PER_LOGIT
            value.points[seat] = value.wins[seat] * POINTS_PER_LOGIT - CLAIM_BONUS * game.players[seat].claims
            value.points[seat] += POINTS_PER_CLAIM * claims_left
        share_wins(world, value)

    cdef void rate_moves(self, const State* state, const Move* moves, int count, float* logits) noexcept nogil:
        cdef int index
        Evaluator.rate_moves(self, state, moves, count, logits)
        for index in range(count):
            if kind_of(moves[index]) in (GARDENER, PANDA, STORM_TO):
                logits[index] += APPEAL_PER_POINT * PAWN_MOVE

    cdef float appeal(self, const State* state, int worlds, int seat) noexcept nogil:
        cdef const Takenoko* game = <const Takenoko*>state
        return APPEAL_PER_POINT * (self.worth(game, seat) + BAMBOO * count_bits(edible_plots(&game.board)))

    cdef float worth(self, const Takenoko* game, int seat) noexcept nogil:
        cdef const Player* player = &game.players[seat]
        cdef float total = player.score + CLAIM_BONUS * player.claims
        if has_finished(game, seat):
            return total
        cdef Goal goals[HAND_LIMIT]
        cdef int count = read_goals(game, player, self.layouts.find(game), goals)
        cdef bint is_drawing = seat == game.turn.seat and game.turn.phase == AWAITING_CARD
        # Without the cast, Cython narrows both branches to a byte.
        cdef int deck_drawn = <int>game.turn.deck if is_drawing else NO_DECK
        total += self.worth_of_hand(goals, count, deck_drawn) + worth_of_stock(player)
        if seat == game.turn.seat and game.turn.phase in (AWAITING_TILES, PLACING):
            total += EARLY_PLOTS_IN_HAND if game.board.plots <= EARLY_PLOTS else PLOTS_IN_HAND
        return total

    cdef float worth_of_hand(self, const Goal* goals, int count, int deck_drawn) noexcept nogil:
        cdef float total = 0
        cdef int index
        for index in range(count):
            total += promise_of(&goals[index])
        if deck_drawn != NO_DECK:
            total += UNKNOWN_CARD[deck_drawn]
            count += 1
        return total - CROWDING * count * count


cdef class TakenokoLearner(TakenokoHandmade):
    """It also likes a tidy garden: plots near the pond, and water for those that are dry."""

    cdef void rate_moves(self, const State* state, const Move* moves, int count, float* logits) noexcept nogil:
        cdef int index
        TakenokoHandmade.rate_moves(self, state, moves, count, logits)
        for index in range(count):
            logits[index] += APPEAL_PER_POINT * tidiness(<const Takenoko*>state, moves[index])


@cython.final
cdef class TakenokoNovice(TakenokoLearner):
    """It works on one card at a time, and draws only when its hand runs low."""

    cdef float worth_of_hand(self, const Goal* goals, int count, int deck_drawn) noexcept nogil:
        cdef float best = 0
        cdef int index
        for index in range(count):
            best = max(best, promise_of(&goals[index]))
        if deck_drawn == NO_DECK:
            return best
        return best + UNKNOWN_CARD[deck_drawn] * (1 if count < NOVICE_HAND else NOVICE_SPARE_CARD)


cdef inline float promise_of(const Goal* goal) noexcept nogil:
    return CARD_POINTS[goal.card] * PROMISE[goal.kind][goal.distance]


cdef inline int steps_from_pond(Cell cell) noexcept nogil:
    cdef int q = (cell >> 8) - (POND_CELL >> 8), r = (cell & 255) - (POND_CELL & 255)
    return max(abs(q), abs(r), abs(q + r))


cdef inline float tidiness(const Takenoko* game, Move move) noexcept nogil:
    cdef const Board* board = &game.board
    cdef PlotSet dry = (only(board.plots) - 1) & ~only(POND) & ~board.irrigated
    cdef int kind = kind_of(move)
    if kind == PLACE:
        return STEP_FROM_POND * steps_from_pond(cell_of(move))
    if kind == PLOTS:
        return PLOT_STILL_DRY * count_bits(dry)
    if kind != IRRIGATE:
        return 0
    cdef Plot first = plot_at(board, cell_of(move)), second = board.neighbour[first][detail_of(move)]
    cdef PlotSet beside = only(first) | only(second)
    cdef PlotSet at_ends = with_neighbours(board, first) & with_neighbours(board, second) & ~beside
    return PLOT_WATERED * count_bits(dry & beside) + WATER_AT_CORNER * (dry & at_ends != 0)


cdef inline float worth_of_stock(const Player* player) noexcept nogil:
    cdef float total = FIRST_CHANNEL * (player.channels > 0)
    cdef int colour
    total += CHIP * (player.chips[WATERSHED] + player.chips[ENCLOSURE] + player.chips[FERTILIZER])
    for colour in range(COLOURS):
        total += SPARE_SECTION * min(player.eaten[colour], 2)
    return total
