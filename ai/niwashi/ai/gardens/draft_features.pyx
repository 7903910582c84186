"""The features that show the net the display: who is likely to get each card, and which cards go together."""

from niwashi.ai.evaluation.encoder cimport close_group, mark, one_of, pair_of
from niwashi.ai.evaluation.numerics cimport clamp, index_of_largest
from niwashi.ai.gardens.offers cimport Offer
from niwashi.ai.gardens.prospects cimport free_places
from niwashi.ai.gardens.supply cimport COARSE_GRADES, coarse_grade
from niwashi.ai.gardens.survey cimport Draft, bucket, margin_of, signed_amount
from niwashi.engine.core.contract cimport MAX_SEATS
from niwashi.engine.gardens.display cimport card_in, copies_in, slot_of
from niwashi.engine.gardens.pieces cimport (
    BENCH, FOUNTAIN, LEFT, MAX_DISPLAY, RIGHT, ROWS, SIDE_LENGTH, STREAM, TREE_KINDS, Tally, card_of, count_of, row_of,
    side_of, tally_of,
)
from niwashi.engine.gardens.state cimport Garden, Gardens, Row

cdef enum:
    SHOWN = 12  # ROWS * MAX_DISPLAY
    GONE = -1000


cdef void forecast_draft(Survey* survey, const float* expected) noexcept nogil:
    cdef const Gardens* game = survey.game
    cdef Draft* draft = &survey.draft
    cdef float urges[MAX_SEATS][SHOWN]
    cdef int picks[MAX_SEATS][ROWS]
    cdef int copies[SHOWN]
    cdef int seat, other, row, slot, card, turn, players = game.header.players
    count_display(draft, game, copies)
    weigh_urges(survey, urges)
    for seat in range(players):
        draft.surplus[seat] = 0
        for row in range(ROWS):
            picks[seat][row] = survey.market.offers[seat][row].picks
    seat = game.seat
    for turn in range((draft.cards_left[0] + draft.cards_left[1] + draft.cards_left[2]) * (game.header.actor >= 0)):
        card = index_of_largest(urges[seat], SHOWN)
        if urges[seat][card] == GONE:
            break
        row, slot = card // MAX_DISPLAY, card % MAX_DISPLAY
        draft.surplus[seat] += survey.market.offers[seat][row].worths[slot] - survey.market.offers[seat][row].mean
        if copies[card] == copies_in(&game.displays[row], slot):
            draft.takers[row][slot], draft.turns[row][slot] = seat, turn
        copies[card] -= 1
        picks[seat][row] -= 1
        for other in range(players * (copies[card] == 0)):
            urges[other][card] = GONE
        for slot in range(MAX_DISPLAY * (picks[seat][row] == 0)):
            urges[seat][row * MAX_DISPLAY + slot] = GONE
        seat = seat + 1 if seat + 1 < players else 0
    for seat in range(players):
        draft.expected[seat] = expected[seat] + draft.surplus[seat]


cdef inline void count_display(Draft* draft, const Gardens* game, int* copies) noexcept nogil:
    cdef int row, slot, count
    for row in range(ROWS):
        draft.shown[row] = draft.cards_left[row] = 0
        for slot in range(game.displays[row].slot_count):
            count = copies[row * MAX_DISPLAY + slot] = copies_in(&game.displays[row], slot)
            draft.shown[row] += count * tally_of(card_in(&game.displays[row], slot))
            draft.cards_left[row] += count
            draft.takers[row][slot] = draft.turns[row][slot] = 0


cdef inline void weigh_urges(const Survey* survey, float[SHOWN]* urges) noexcept nogil:
    """A card is worth taking by what it gains its taker over the rest of its row, and denies the average rival."""
    cdef const Gardens* game = survey.game
    cdef const Offer* offer
    cdef float total, own, share = <float>1 / max(game.header.players - 1, 1)
    cdef int seat, row, slot, suitors
    for row in range(ROWS):
        for slot in range(MAX_DISPLAY):
            total = suitors = 0
            for seat in range(game.header.players):
                offer, urges[seat][row * MAX_DISPLAY + slot] = &survey.market.offers[seat][row], GONE
                if offer.picks and slot < game.displays[row].slot_count:
                    urges[seat][row * MAX_DISPLAY + slot] = offer.worths[slot] - offer.mean
                    total, suitors = total + (offer.worths[slot] - offer.mean), suitors + 1
            for seat in range(game.header.players):
                own = urges[seat][row * MAX_DISPLAY + slot]
                if own != GONE:
                    # A row that nobody else can take from may wait.
                    urges[seat][row * MAX_DISPLAY + slot] = own + (total - own) * share - 4 * (suitors == 1)


cdef void write_draft(Writer* writer, const Survey* survey, int seat) noexcept nogil:
    cdef const Gardens* game = survey.game
    cdef const Garden* garden = &game.gardens[seat]
    cdef float lead = margin_of(survey.draft.expected, seat, game.header.players)
    cdef int row, rows_start
    signed_amount(writer, lead / survey.forecasts.doubt[free_places(&game.gardens[game.seat])], 0.2, 61)
    pair_of(writer, survey.is_crowded, 2, bucket(survey.draft.surplus[seat], 0.33, 49), 49)
    for row in range(1, ROWS):
        pair_of(
            writer, offset_of(&garden.rows[row - 1], &garden.rows[row]), 25,
            coarse_grade(&survey.supply, row - 1, BENCH) + coarse_grade(&survey.supply, row, BENCH) >> 1, COARSE_GRADES,
        )
    rows_start = writer.group_start
    for row in range(ROWS):
        if survey.market.offers[seat][row].picks:
            writer.group_start = rows_start
            write_row_on_offer(writer, survey, seat, row)


cdef inline int offset_of(const Row* upper, const Row* lower) noexcept nogil:
    """How far one row reaches past the other at each end, the same for a garden and its mirror image."""
    cdef int left = clamp(upper.lengths[LEFT] - lower.lengths[LEFT] + 2, 0, 4)
    cdef int right = clamp(upper.lengths[RIGHT] - lower.lengths[RIGHT] + 2, 0, 4)
    return min(left, right) * 5 + max(left, right)


cdef inline int contest(const Survey* survey, int seat, int row) noexcept nogil:
    """Below 6: the seat's picks in a row that it still takes from, by its rivals'."""
    cdef int picks = survey.market.offers[seat][row].picks
    return clamp(picks - 1, 0, 1) * 3 + clamp(survey.draft.cards_left[row] - picks, 0, 2)


cdef inline void write_row_on_offer(Writer* writer, const Survey* survey, int seat, int index) noexcept nogil:
    cdef const Row* row = &survey.game.gardens[seat].rows[index]
    cdef const Offer* offer = &survey.market.offers[seat][index]
    cdef Tally shown = survey.draft.shown[index], under_visitor = row.walks[row.visitor > 0]
    cdef int kind, trees, water, slot, standing = contest(survey, seat, index)
    cdef bint can_cross = row.lengths[row.visitor <= 0] < SIDE_LENGTH
    for kind in range(TREE_KINDS):
        if count_of(shown, kind):
            trees = min(count_of(row.tally, kind), 3) * 3 + min(count_of(shown, kind), 3) - 1
            mark(writer, ((trees * 6 + standing) * 2 + can_cross) * 2 + (count_of(under_visitor, kind) > 0))
    close_group(writer, 12 * 6 * 2 * 2)
    water = min(count_of(shown, STREAM), 2) * 3 + min(count_of(shown, FOUNTAIN), 2)
    one_of(writer, ((water * 4 + min(count_of(row.tally, STREAM), 3)) * 6 + standing) * 2 + can_cross, 9 * 4 * 6 * 2)
    for slot in range(survey.game.displays[index].slot_count):
        mark(
            writer,
            (standing * 3 + (survey.draft.takers[index][slot] == seat) * (1 + (survey.draft.turns[index][slot] < 2)))
            * 25 + bucket(offer.worths[slot] - offer.mean, 0.5, 25),
        )
    close_group(writer, 6 * 3 * 25)


cdef void write_draft_move(Writer* writer, const Survey* survey, Move move) noexcept nogil:
    cdef const Gardens* game = survey.game
    cdef const Garden* garden = &game.gardens[game.seat]
    cdef int index = row_of(move), side = side_of(move), slot = slot_of(&game.displays[index], card_of(move))
    cdef const Row* row = &garden.rows[index]
    cdef Tally card = tally_of(card_of(move)), rest = survey.draft.shown[index] - card
    cdef int kind, water, standing = contest(survey, game.seat, index)
    cdef bint crosses = row.visitor != 0 and (row.visitor > 0) != side
    cdef bint is_own = survey.draft.takers[index][slot] == game.seat
    pair_of(writer, standing * 2 + is_own, 12, survey.draft.turns[index][slot], 6)
    for kind in range(TREE_KINDS):
        if count_of(card, kind):
            mark(
                writer,
                ((min(count_of(rest, kind), 2) * 4 + min(count_of(row.tally, kind), 3)) * 6 + standing) * 2 + crosses,
            )
    close_group(writer, 3 * 4 * 6 * 2)
    water = (count_of(card, STREAM) * 2 + count_of(card, FOUNTAIN)) * 4
    water += (count_of(rest, STREAM) > 0) * 2 + (count_of(rest, FOUNTAIN) > 0)
    one_of(writer, (water * 6 + standing) * 2 + crosses, 16 * 6 * 2)
    if index > 0:
        write_neighbour(writer, survey, move, index - 1)
    if index < ROWS - 1:
        write_neighbour(writer, survey, move, index + 1)


cdef inline void write_neighbour(Writer* writer, const Survey* survey, Move move, int index) noexcept nogil:
    """How far the next row reaches on the move's side, with the streams and benches that it may get in this round."""
    cdef const Garden* garden = &survey.game.gardens[survey.game.seat]
    cdef int side = side_of(move), reach = garden.rows[index].lengths[side] - garden.rows[row_of(move)].lengths[side]
    cdef Tally shown = survey.draft.shown[index] if survey.market.offers[survey.game.seat][index].picks else 0
    cdef Tally card = tally_of(card_of(move))
    cdef int streams = count_of(card, STREAM) * 2 + (count_of(shown, STREAM) > 0)
    mark(writer, (clamp(reach + 2, 0, 4) * 4 + streams) * 4 + count_of(card, BENCH) * 2 + (count_of(shown, BENCH) > 0))
