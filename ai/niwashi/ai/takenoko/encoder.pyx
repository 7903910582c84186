"""Takenoko as the net sees it. Most of a seat's features say how far each of its cards is from being met."""

cimport cython
from libc.stdint cimport uint8_t

from niwashi.ai.evaluation.encoder cimport (
    MAX_FEATURES, Encoder, Feature, Writer, close_group, mark, one_of, pair_of, start_list,
)
from niwashi.ai.evaluation.numerics cimport Vectorised, clamp
from niwashi.ai.takenoko.board_features cimport write_board, write_tactics
from niwashi.ai.takenoko.goals cimport (
    DISTANCES, GOAL_KINDS, PANDA_GOAL, PATTERN_GOAL, TALL_GOAL, Goal, action_for, gardener_card_colour, has_finished,
    read_goals,
)
from niwashi.ai.takenoko.move_features cimport MOVE_FEATURES, describe_move
from niwashi.ai.takenoko.outlook cimport PROSPECTS, Outlook, colours_in, prospect, survey_table
from niwashi.ai.takenoko.patterns cimport Layouts
from niwashi.ai.takenoko.race cimport CLAIMS_TO_GO, STAGES, claims_to_go, leading_rival, stage_of
from niwashi.engine.core.bits cimport count_bits, has_bit
from niwashi.engine.core.contract cimport NO_SEAT, Move, Rules, State
from niwashi.engine.core.frozen cimport FrozenState
from niwashi.engine.takenoko.moves cimport available_actions
from niwashi.engine.takenoko.pieces cimport (
    CARD_POINTS, CARDS, COLOURS, DECK_SIZE, DECKS, GARDENER_DECK, HAND_LIMIT, IMPROVEMENTS, PANDA_DECK,
    PLOT_DECK, SUN, TALL_CARDS, WATERSHED, WIND,
)
from niwashi.engine.takenoko.state cimport (
    AWAITING_CARD, FINISHED, Board, Player, PlotSet, Takenoko, Turn, plots_of_tile,
)

from niwashi.engine.takenoko.pieces import TILE_COUNTS
from niwashi.engine.takenoko.rules import opening

cdef enum:
    PHASES = FINISHED + DECKS  # awaiting a card counts once for each deck
    ACTION_SETS = 32


@cython.final
cdef class TakenokoEncoder(Encoder):
    cdef Layouts layouts
    cdef Outlook outlook
    cdef int seat_start, board_start, tactics_start  # of each part's features

    def __cinit__(self):
        self.layouts = Layouts()
        self.version = "takenoko-1"
        self.move_feature_count = MOVE_FEATURES
        # Every position closes the same groups, so any one gives their sizes.
        cdef FrozenState probe = opening(2, TILE_COUNTS["6-2-2-1"], False, 100)
        cdef const Takenoko* game = <const Takenoko*>&probe.data
        cdef Feature features[MAX_FEATURES]
        cdef Writer writer = start_list(features, MAX_FEATURES, 0)
        self.outlook.layout = self.layouts.find(game)
        write_table(&writer, &self.outlook, game)
        self.seat_start = writer.group_start
        write_seat(&writer, &self.outlook, game, 0)
        self.board_start = writer.group_start
        write_board(&writer, &self.outlook, game)
        self.tactics_start = writer.group_start
        write_tactics(&writer, &self.outlook, game, 0)
        self.feature_count = writer.group_start

    cdef int encode_table(self, Rules rules, const State* state, Feature* features) noexcept nogil:
        cdef Writer writer = start_list(features, MAX_FEATURES, 0)
        self.outlook.layout = self.layouts.find(<const Takenoko*>state)
        write_table(&writer, &self.outlook, <const Takenoko*>state)
        writer.group_start = self.board_start
        write_board(&writer, &self.outlook, <const Takenoko*>state)
        return writer.next - features

    cdef int encode_seat(self, const State* state, int seat, Feature* features) noexcept nogil:
        cdef Writer writer = start_list(features, MAX_FEATURES, self.seat_start)
        write_seat(&writer, &self.outlook, <const Takenoko*>state, seat)
        writer.group_start = self.tactics_start
        write_tactics(&writer, &self.outlook, <const Takenoko*>state, seat)
        return writer.next - features

    cdef int encode_move(self, const State* state, Move move, Feature* features) noexcept nogil:
        return describe_move(&self.outlook, <const Takenoko*>state, move, features)


cdef inline int capped(int value, int size) noexcept nogil:
    return clamp(value, 0, size - 1)


cdef Vectorised write_table(Writer* target, Outlook* outlook, const Takenoko* game) noexcept nogil:
    cdef Writer writer = target[0]
    cdef const Board* board = &game.board
    cdef PlotSet plots
    cdef int colour, improvement, chips = 0
    survey_table(outlook, game)
    pair_of(&writer, game.header.players - 2, 3, game.max_rounds - game.turn.round, 6)
    one_of(&writer, board.plots - 1, 24)
    pair_of(&writer, game.header.players - 2, 3, game.deck_size[PANDA_DECK], DECK_SIZE - 1)
    for improvement in range(WATERSHED, IMPROVEMENTS):
        chips = chips << 1 | (game.chip_supply[improvement] > 0)
    one_of(&writer, chips, 8)
    for colour in range(COLOURS):
        plots = board.of_colour[colour]
        pair_of(&writer, count_bits(plots & board.irrigated), 7, count_bits(plots & ~board.irrigated), 4)
        pair_of(&writer, count_bits(plots & outlook.edible), 4, count_bits(plots & outlook.bites), 3)
        pair_of(
            &writer,
            count_bits(plots & outlook.edible & ~board.of_height[1]), 4, count_bits(plots & outlook.tendable), 4,
        )
    target[0] = writer


cdef Vectorised write_seat(Writer* target, Outlook* outlook, const Takenoko* game, int seat) noexcept nogil:
    cdef Writer writer = target[0]
    cdef const Player* player = &game.players[seat]
    cdef int stage = stage_of(game, seat)
    outlook.stage = stage
    outlook.goal_count = read_goals(game, player, outlook.layout, outlook.goals)
    write_goals(&writer, outlook, game, seat, stage)
    write_race(&writer, game, seat, stage)
    write_stock(&writer, outlook, game, player)
    write_turn(&writer, outlook, game, seat)
    target[0] = writer


cdef inline int means_at_hand(const Outlook* outlook, const Takenoko* game, int seat, const Goal* goal) noexcept nogil:
    """Below 4: what the seat's stock or the pawns' places can do for a goal, or against it."""
    cdef const Board* board = &game.board
    cdef const Player* player = &game.players[seat]
    cdef PlotSet plots
    if goal.kind == PATTERN_GOAL:
        return min(player.channels + player.chips[WATERSHED], 3)
    if goal.kind == PANDA_GOAL:
        return (
            (goal.hunger & colours_in(board, outlook.bites) != 0)
            | (goal.hunger & ~colours_in(board, outlook.edible) != 0) << 1
        )
    if goal.kind == TALL_GOAL:
        plots = plots_of_tile(board, goal.card - TALL_CARDS)
        if goal.distance < 4:
            plots &= ~board.of_height[1]
    else:
        plots = board.of_colour[gardener_card_colour(goal.card)]
    return (plots & outlook.tendable != 0) | (plots & outlook.bites != 0) << 1


cdef inline void write_goals(
    Writer* writer, const Outlook* outlook, const Takenoko* game, int seat, int stage
) noexcept nogil:
    cdef unsigned actions = available_actions(&game.turn)
    cdef const Goal* goal
    cdef int index, readiness
    if stage:
        for index in range(outlook.goal_count):
            goal = &outlook.goals[index]
            mark(writer, goal.card * DISTANCES + goal.distance)
    close_group(writer, CARDS * DISTANCES)
    if stage:
        for index in range(outlook.goal_count):
            goal = &outlook.goals[index]
            readiness = 0
            if seat == game.turn.seat:
                readiness = 1 + (actions != 0) + has_bit(actions, action_for(goal.kind))
            mark(
                writer,
                ((goal.kind * DISTANCES + goal.distance) * 4 + means_at_hand(outlook, game, seat, goal)) * 4
                + readiness,
            )
    close_group(writer, GOAL_KINDS * DISTANCES * 4 * 4)
    if stage:
        for index in range(outlook.goal_count):
            goal = &outlook.goals[index]
            if goal.distance < 3:
                mark(writer, ((stage - 1) * 3 + goal.distance) * 7 + CARD_POINTS[goal.card] - 2)
    close_group(writer, (STAGES - 1) * 3 * 7)


cdef inline void write_race(Writer* writer, const Takenoko* game, int seat, int stage) noexcept nogil:
    cdef int rival = leading_rival(game, seat), to_go = claims_to_go(game, seat)
    cdef const Player* player = &game.players[seat]
    cdef const Player* other = &game.players[rival]
    cdef int lead = player.score - other.score
    one_of(writer, lead + 24, 49)
    pair_of(writer, stage, STAGES, (lead + 25) >> 1, 25)
    pair_of(writer, stage > 2, 2, (lead + 41) >> 2, 20)
    pair_of(writer, to_go, CLAIMS_TO_GO, claims_to_go(game, rival), CLAIMS_TO_GO)
    pair_of(writer, to_go, CLAIMS_TO_GO, player.hand_size, HAND_LIMIT + 1)
    if stage <= 2:
        mark(writer, capped(lead + 7, 16) * 2 + (player.panda_points > other.panda_points))
    close_group(writer, 32)
    one_of(writer, code_of_three(other.held, 4), 64)
    one_of(writer, code_of_three(other.eaten, 3), 27)


cdef inline int code_of_three(const uint8_t* counts, int size) noexcept nogil:
    return (capped(counts[0], size) * size + capped(counts[1], size)) * size + capped(counts[2], size)


cdef inline void write_stock(
    Writer* writer, Outlook* outlook, const Takenoko* game, const Player* player
) noexcept nogil:
    cdef int colour, improvement, chips = 0
    cdef bint wants_sections = game.deck_size[PANDA_DECK] > 0
    for colour in range(COLOURS):
        pair_of(writer, wants_sections, 2, player.eaten[colour], 6)
    for improvement in range(WATERSHED, IMPROVEMENTS):
        chips = chips << 1 | (player.chips[improvement] > 0)
    pair_of(writer, chips, 8, player.channels, 4)
    outlook.prospects[PLOT_DECK] = prospect(outlook, game, player, PLOT_DECK)
    outlook.prospects[GARDENER_DECK] = prospect(outlook, game, player, GARDENER_DECK)
    outlook.prospects[PANDA_DECK] = code_of_three(player.eaten, 3)
    pair_of(writer, outlook.prospects[PLOT_DECK], PROSPECTS, outlook.prospects[GARDENER_DECK], PROSPECTS)


cdef inline void write_turn(Writer* writer, const Outlook* outlook, const Takenoko* game, int seat) noexcept nogil:
    cdef const Turn* turn = &game.turn
    cdef int players = game.header.players, wait = (seat + players - turn.seat) % players
    cdef int phase = FINISHED + turn.deck if turn.phase == AWAITING_CARD else turn.phase
    cdef int actions_left = 2 + (turn.weather == SUN) - turn.action_count
    cdef int emperor = 0 if game.emperor == NO_SEAT else 1 + (game.emperor == seat) + 2 * has_finished(game, seat)
    cdef bint is_mover = wait == 0
    pair_of(writer, wait, 4, emperor, 5)
    pair_of(writer, is_mover * PHASES + phase, 2 * PHASES, actions_left, 4)
    if is_mover:
        mark(writer, (available_actions(turn) * 4 + actions_left) * 2 + (turn.weather == WIND and actions_left > 1))
    close_group(writer, ACTION_SETS * 4 * 2)
    if is_mover and turn.phase == AWAITING_CARD:
        mark(writer, turn.deck * PROSPECTS + outlook.prospects[turn.deck])
    close_group(writer, PANDA_DECK * PROSPECTS + 27)
