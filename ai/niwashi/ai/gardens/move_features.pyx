"""The features of a move."""

from niwashi.ai.evaluation.encoder cimport close_group, mark, one_of
from niwashi.ai.gardens.offers cimport Offer, Placing, denied_points, move_merit, placing_of
from niwashi.ai.gardens.supply cimport GRADES, STATUE_GRADES
from niwashi.ai.gardens.survey cimport (
    STATUE_LEADS, STREAM_WORTHS, TREE_OUTLOOKS, bucket, signed_amount, statue_standing, stream_worth, tree_outlook,
)
from niwashi.engine.gardens.display cimport slot_of
from niwashi.engine.gardens.pieces cimport (
    FOUNTAIN, ROW_LENGTH, ROWS, SIDE_LENGTH, STATUE, STREAM, TREE_KINDS, Tally, card_of, count_of, exits_of, row_of,
    side_of, tally_of,
)
from niwashi.engine.gardens.state cimport Garden, Gardens, Row, row_size


cdef void write_move(Writer* writer, const Survey* survey, Move move) noexcept nogil:
    write_competition(writer, survey, move)
    write_placing(writer, survey, move)
    write_card(writer, survey, move)


cdef inline void write_competition(Writer* writer, const Survey* survey, Move move) noexcept nogil:
    """How the card compares with the rest of its row, and whether it would still be there later."""
    cdef const Gardens* game = survey.game
    cdef const Offer* offer = &survey.market.offers[game.seat][row_of(move)]
    cdef const Offer* rivals
    cdef int other, slot = slot_of(&game.displays[row_of(move)], card_of(move)), picks = 0, suitors = 0
    cdef int spread = min(<int>(2 * (offer.best - offer.mean)), 11)
    for other in range(game.header.players):
        rivals = &survey.market.offers[other][row_of(move)]
        if other != game.seat and rivals.picks:
            picks += rivals.picks
            suitors += rivals.worths[slot] > rivals.best - <float>0.3
    signed_amount(writer, move_merit(&survey.market, survey.forecasts, game, move), 0.33, 61)
    signed_amount(writer, denied_points(&survey.market, game, move), 0.5, 25)
    one_of(writer, picks * 12 + min(<int>(2 * (offer.best - offer.worths[slot]) + <float>0.99), 11), 48)
    one_of(writer, (picks * 2 + offer.picks - 1) * 12 + spread, 96)
    one_of(writer, (picks * 4 + suitors) * 12 + spread, 192)
    one_of(writer, <int>(4 * (offer.worths[slot] - placing_of(&survey.market, game, move).worth) + <float>0.99), 24)


cdef inline void write_placing(Writer* writer, const Survey* survey, Move move) noexcept nogil:
    """What it scores there, and how it leaves the ends of the row."""
    cdef const Garden* garden = &survey.game.gardens[survey.game.seat]
    cdef const Placing* placing = placing_of(&survey.market, survey.game, move)
    cdef int index = row_of(move), side = side_of(move), exits = exits_of(card_of(move))
    cdef const Row* row = &garden.rows[index]
    cdef int near = row.lengths[side], far = row.lengths[1 - side]
    cdef bint is_visitors_side = row.visitor == 0 or (row.visitor > 0) == side  # in an empty row, both are
    cdef int ends = (
        stream_worth(survey, garden, index, side, near + 1) * STREAM_WORTHS
        + stream_worth(survey, garden, index, 1 - side, far)
    )
    one_of(writer, placing.gain, 16)
    signed_amount(writer, placing.streams, 0.33, 21)
    one_of(writer, (index * 2 + (exits != 0)) * 13 + bucket(placing.paths, 0.5, 13), ROWS * 2 * 13)
    one_of(writer, (is_visitors_side * SIDE_LENGTH + near) * (SIDE_LENGTH + 1) + far, 40)
    one_of(writer, ends, STREAM_WORTHS * STREAM_WORTHS)


cdef inline void write_card(Writer* writer, const Survey* survey, Move move) noexcept nogil:
    """The card's features, each with what makes it count in this garden."""
    cdef const Gardens* game = survey.game
    cdef int kind, other, context, index = row_of(move)
    cdef const Row* row = &game.gardens[game.seat].rows[index]
    cdef Tally card = tally_of(card_of(move))
    for kind in range(TREE_KINDS):
        for _ in range(count_of(card, kind)):
            mark(writer, tree_outlook(survey, row, index, kind))
    close_group(writer, TREE_OUTLOOKS)
    for kind in range(FOUNTAIN, STREAM + 1):
        if count_of(card, kind):
            mark(writer, ((kind - FOUNTAIN) * 2 + (index == 1)) * ROW_LENGTH + row_size(row))
    close_group(writer, 3 * 2 * ROW_LENGTH)
    if count_of(card, STREAM):
        mark(writer, survey.supply.grades[index][FOUNTAIN])
    close_group(writer, GRADES)
    for other in range(game.header.players):
        if other != game.seat and count_of(card, STATUE):
            context = (survey.is_crowded * 2 + (count_of(card, STATUE) > 1)) * STATUE_GRADES + survey.supply.statues
            mark(writer, context * STATUE_LEADS + statue_standing(game, game.seat, other, STATUE_LEADS))
    close_group(writer, 2 * 2 * STATUE_GRADES * STATUE_LEADS)
