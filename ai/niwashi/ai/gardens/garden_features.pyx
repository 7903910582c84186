"""A garden's features. Rows, kinds of tree and the two sides share theirs wherever the rules treat them alike."""

from niwashi.ai.evaluation.encoder cimport close_group, mark, one_of
from niwashi.ai.gardens.offers cimport Offer
from niwashi.ai.gardens.prospects cimport column_bits, open_pathways, room_far, room_near
from niwashi.ai.gardens.supply cimport COARSE_GRADES, GRADES, STATUE_GRADES, coarse_grade
from niwashi.ai.gardens.survey cimport (
    STATUE_LEADS, STREAM_WORTHS, TREE_OUTLOOKS, bucket, statue_standing, stream_worth, tree_outlook,
)
from niwashi.engine.core.bits cimport count_bits, has_bit, lowest_bit
from niwashi.engine.gardens.display cimport card_in
from niwashi.engine.gardens.pieces cimport (
    ALL_PLACES, BENCH, EAST, EDGES, FOUNTAIN, NORTH, ROW_LENGTH, ROWS, SIDE_LENGTH, SIDES, SOUTH, STATUE, STREAM,
    STRIDE, TREE_KINDS, WEST, PlaceSet, Tally, count_of, place_at, tally_of,
)
from niwashi.engine.gardens.scoring cimport cards_around, complete_pathways, kinds_in, pathways_through
from niwashi.engine.gardens.state cimport Garden, Gardens, Layout, Row, free_column, row_size

cdef enum:
    ROOMS = 25  # the free places on the visitor's side, by those on the other
    STREAM_COUNTS = 5  # in a row: 0 to 4 and more
    CLOSE_LEADS = 7  # in statues
    COLUMN_STATES = 27  # each place is free, or holds a stream, or another card
    MAX_OPEN_ENDS = 12  # that are listed


cdef void write_garden(Writer* writer, const Survey* survey, int seat) noexcept nogil:
    cdef const Garden* garden = &survey.game.gardens[seat]
    write_statues(writer, survey, seat)
    write_columns(writer, survey, garden)
    write_open_ends(writer, &garden.layout, survey.game.round)
    cdef int row, rows_start = writer.group_start
    for row in range(ROWS):
        if row_size(&garden.rows[row]) < ROW_LENGTH:
            writer.group_start = rows_start
            write_room(writer, survey, garden, row)
            write_trees(writer, survey, seat, row)
            write_water(writer, survey, garden, row)
            write_offer(writer, &survey.market.offers[seat][row], seat == survey.game.header.actor)


cdef inline void write_statues(Writer* writer, const Survey* survey, int seat) noexcept nogil:
    """Each duel, with the statues to come, and with those that either seat may take in this round."""
    cdef const Gardens* game = survey.game
    cdef int other, offers, players = game.header.players, mine = statues_on_offer(survey, seat)
    cdef int context = survey.is_crowded * STATUE_GRADES + survey.supply.statues
    cdef bint picks_first
    for other in range(players):
        if other != seat:
            mark(writer, context * STATUE_LEADS + statue_standing(game, seat, other, STATUE_LEADS))
    close_group(writer, 2 * STATUE_GRADES * STATUE_LEADS)
    for other in range(players):
        offers = mine * 3 + statues_on_offer(survey, other) if other != seat else 0
        if offers:
            picks_first = (seat + players - game.seat) % players < (other + players - game.seat) % players
            context = (min(survey.supply.statues // 3, 2) * 2 + picks_first) * 8 + offers - 1
            mark(writer, context * CLOSE_LEADS + statue_standing(game, seat, other, CLOSE_LEADS))
    close_group(writer, 3 * 2 * 8 * CLOSE_LEADS)


cdef inline int statues_on_offer(const Survey* survey, int seat) noexcept nogil:
    """0, 1, or 2 and more."""
    cdef int row, slot, statues = 0
    for row in range(ROWS):
        if survey.market.offers[seat][row].picks:
            for slot in range(survey.game.displays[row].slot_count):
                statues += count_of(tally_of(card_in(&survey.game.displays[row], slot)), STATUE)
    return min(statues, 2)


cdef inline void write_columns(Writer* writer, const Survey* survey, const Garden* garden) noexcept nogil:
    """Each column that is begun and not done, with the cards that it takes to reach its gaps, and their streams."""
    cdef int column, row, filled, streams, state, delay, supply
    for column in range(-SIDE_LENGTH, SIDE_LENGTH + 1):
        filled, streams = column_bits(garden.layout.filled, column), column_bits(garden.layout.streams, column)
        if filled == 0 or filled == 7:
            continue
        state, delay, supply = 0, 1, COARSE_GRADES - 1
        for row in range(ROWS):
            state = 3 * state + has_bit(filled, row) + has_bit(streams, row)
            if not has_bit(filled, row):
                delay = max(delay, abs(column) - garden.rows[row].lengths[column > 0])
                supply = min(supply, coarse_grade(&survey.supply, row, STREAM))
        mark(writer, (state * SIDE_LENGTH + delay - 1) * COARSE_GRADES + supply)
    close_group(writer, COLUMN_STATES * SIDE_LENGTH * COARSE_GRADES)


cdef inline void write_open_ends(Writer* writer, const Layout* layout, int round) noexcept nogil:
    """Each path that runs into a free place: from which row, by which edge, and the cards that hang on it."""
    cdef PlaceSet unspoilt = complete_pathways(layout), free = ALL_PLACES & ~layout.filled, ends
    cdef PlaceSet before_free[EDGES]
    cdef int edge, place, size, listed = 0
    before_free[EAST], before_free[WEST] = free >> 1, free << 1
    before_free[SOUTH], before_free[NORTH] = free >> STRIDE, free << STRIDE
    for edge in range(EDGES):
        ends = layout.exits[edge] & before_free[edge] & unspoilt
        while ends and listed < MAX_OPEN_ENDS:
            place = lowest_bit(ends)
            size = min(count_bits(pathways_through(layout, ends & -ends)), 3)
            mark(writer, (place // STRIDE * EDGES + edge) * 3 + size - 1)
            ends, listed = ends & (ends - 1), listed + 1
    close_group(writer, ROWS * EDGES * 3)
    one_of(writer, min(count_bits(open_pathways(layout, unspoilt)), 7) * ROW_LENGTH + round, 8 * ROW_LENGTH)


cdef inline int room_of(const Row* row) noexcept nogil:
    return room_near(row) * (SIDE_LENGTH + 1) + room_far(row)


cdef inline void write_room(Writer* writer, const Survey* survey, const Garden* garden, int index) noexcept nogil:
    """The row's shape, and what a bench would score at its better end."""
    cdef const Row* row = &garden.rows[index]
    cdef int side, around = 0
    for side in range(SIDES):
        if row.lengths[side] < SIDE_LENGTH:
            around = max(around, cards_around(&garden.layout, place_at(index, free_column(row, side))))
    one_of(writer, (survey.is_crowded * ROWS + index) * ROOMS + room_of(row), 2 * ROWS * ROOMS)
    one_of(writer, ((index == 1) * 8 + around) * GRADES + survey.supply.grades[index][BENCH], 2 * 8 * GRADES)


cdef inline void write_trees(Writer* writer, const Survey* survey, int seat, int index) noexcept nogil:
    cdef const Gardens* game = survey.game
    cdef const Row* row = &game.gardens[seat].rows[index]
    cdef Tally under_visitor = row.walks[row.visitor > 0]
    cdef int kind, trees, other, rivalry
    one_of(writer, kinds_in(row.tally) * ROW_LENGTH + row_size(row), (TREE_KINDS + 1) * ROW_LENGTH)
    for kind in range(TREE_KINDS):
        if survey.supply.grades[index][kind]:
            mark(writer, survey.is_crowded * TREE_OUTLOOKS + tree_outlook(survey, row, index, kind))
    close_group(writer, 2 * TREE_OUTLOOKS)
    for kind in range(TREE_KINDS):
        trees = min(count_of(row.tally, kind), 3)
        if trees and survey.supply.grades[index][kind]:
            rivalry = 0
            for other in range(game.header.players):
                rivalry = max(rivalry, count_of(game.gardens[other].rows[index].tally, kind) * (other != seat))
            mark(writer, ((trees - 1) * 2 + (count_of(under_visitor, kind) > 0)) * ROOMS + room_of(row))
            mark(writer, 6 * ROOMS + ((trees - 1) * 3 + min(rivalry, 2)) * GRADES + survey.supply.grades[index][kind])
    close_group(writer, 6 * ROOMS + 9 * GRADES)


cdef inline void write_water(Writer* writer, const Survey* survey, const Garden* garden, int index) noexcept nogil:
    """The streams that fountains would count, and how much each end of the row wants a stream."""
    cdef const Row* row = &garden.rows[index]
    cdef int near = row.visitor > 0, streams = min(count_of(row.tally, STREAM), STREAM_COUNTS - 1)
    cdef int near_end = stream_worth(survey, garden, index, near, row.lengths[near])
    cdef int far_end = stream_worth(survey, garden, index, 1 - near, row.lengths[1 - near])
    if row.visitor == 0:  # an empty row has no near end, and must look the same in a mirror
        near_end, far_end = max(near_end, far_end), min(near_end, far_end)
    cdef int ends = near_end * STREAM_WORTHS + far_end
    cdef int fountains = streams * GRADES + survey.supply.grades[index][FOUNTAIN]
    one_of(writer, fountains * ROW_LENGTH + row_size(row), STREAM_COUNTS * GRADES * ROW_LENGTH)
    one_of(writer, (streams * 2 + count_of(row.walks[near], STREAM)) * ROOMS + room_of(row), STREAM_COUNTS * 2 * ROOMS)
    one_of(
        writer, ends * COARSE_GRADES + coarse_grade(&survey.supply, index, STREAM),
        STREAM_WORTHS * STREAM_WORTHS * COARSE_GRADES,
    )


cdef inline void write_offer(Writer* writer, const Offer* offer, bint is_mover) noexcept nogil:
    if offer.picks:
        mark(writer, (offer.picks - 1) * 33 + bucket(offer.mean, 0.4, 33))
        mark(writer, 2 * 33 + is_mover * 17 + min(<int>(2 * (offer.best - offer.mean)), 16))
    close_group(writer, 2 * 33 + 2 * 17)
