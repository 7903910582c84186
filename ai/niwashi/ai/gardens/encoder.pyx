"""The Gardens as the net sees it.

Cards appear only through their features and their hand-made worth, and the decks not at all, so a trained net plays
with any cards. Rows, kinds of tree and the two sides share their features wherever the rules treat them alike.
"""

cimport cython
from libc.math cimport floorf

from niwashi.ai.gardens.prospects import FORECASTER

from niwashi.ai.encoder cimport Encoder, Feature, Writer, close_group, mark, one_of
from niwashi.ai.gardens.offers cimport (
    Market, Offer, Placing, denied_points, expected_points, move_merit, placing_of, survey_market,
)
from niwashi.ai.gardens.prospects cimport (
    GARDEN_SIZE, Forecaster, Forecasts, column_bits, free_places, open_pathways, room_far, room_near,
)
from niwashi.ai.numerics cimport clamp
from niwashi.engine.bits cimport count_bits
from niwashi.engine.contract cimport MAX_SEATS, Move, State
from niwashi.engine.gardens.display cimport slot_of
from niwashi.engine.gardens.pieces cimport (
    FOUNTAIN, MAX_DISPLAY, ROW_LENGTH, ROWS, SIDE_LENGTH, STATUE, STREAM, TREE_KINDS, PlaceSet, Tally, card_of,
    count_of, exits_of, row_of, side_of, tally_of,
)
from niwashi.engine.gardens.scoring cimport complete_pathways, final_points, kinds_in
from niwashi.engine.gardens.state cimport Garden, Gardens, Layout, Row, row_size

cdef enum:
    FEATURE_COUNT = 771
    MOVE_FEATURE_COUNT = 677
    TABLE_FEATURES = 80  # a seat's features are numbered from here
    STAGES = 8  # of a game, by the cards in a garden
    ROOMS = 9  # a row has 0 to 8 free places
    COUNTS = 5  # of trees, kinds or streams in a row: 0 to 4 and more
    STATUE_LEADS = 11
    NO_RIVAL = -1000


cdef inline int bucket(float value, float step, int size) noexcept nogil:
    """Zero is in the middle."""
    return clamp(<int>floorf(value / step + <float>0.5) + size // 2, 0, size - 1)


cdef inline void signed_amount(Writer* writer, float value, float step, int size) noexcept nogil:
    one_of(writer, bucket(value, step, size), size)


cdef inline void two_digits(Writer* writer, int value, int high_digits) noexcept nogil:
    """In base 8, which gives a wide range and whole points with few weights to learn."""
    value = clamp(value, 0, 8 * high_digits - 1)
    one_of(writer, value >> 3, high_digits)
    one_of(writer, value & 7, 8)


cdef inline int stage_of(const Garden* garden) noexcept nogil:
    return min((GARDEN_SIZE - free_places(garden)) // ROWS, STAGES - 1)


cdef inline int statue_standing(const Gardens* game, int seat, int other) noexcept nogil:
    return bucket(game.gardens[seat].statues - game.gardens[other].statues, 1, STATUE_LEADS)


cdef void write_row(Writer* writer, const Row* row) noexcept nogil:
    cdef int kind, free = ROW_LENGTH - row_size(row)
    one_of(writer, room_near(row) * (SIDE_LENGTH + 1) + room_far(row), (SIDE_LENGTH + 1) * (SIDE_LENGTH + 1))
    one_of(writer, kinds_in(row.tally) * ROOMS + free, COUNTS * ROOMS)
    one_of(writer, min(count_of(row.tally, STREAM), COUNTS - 1) * ROOMS + free, COUNTS * ROOMS)
    for kind in range(TREE_KINDS):
        if free and count_of(row.tally, kind) > 1:
            mark(writer, min(count_of(row.tally, kind), COUNTS - 1) * ROOMS + free)
    close_group(writer, COUNTS * ROOMS)


cdef void write_offer(Writer* writer, const Offer* offer, bint is_mover) noexcept nogil:
    if offer.picks:
        mark(writer, (offer.picks - 1) * 17 + bucket(offer.mean, 0.75, 17))
        mark(writer, (2 + is_mover) * 17 + min(<int>(2 * (offer.best - offer.mean)), 16))
    close_group(writer, 4 * 17)


cdef void write_layout(Writer* writer, const Layout* layout) noexcept nogil:
    cdef PlaceSet unspoilt = complete_pathways(layout), open_cards = open_pathways(layout, unspoilt)
    cdef int column, filled, streams
    for column in range(-SIDE_LENGTH, SIDE_LENGTH + 1):
        filled, streams = column_bits(layout.filled, column), column_bits(layout.streams, column)
        if streams and filled != 7:
            mark(writer, filled * 8 + streams)
    close_group(writer, 64)
    one_of(writer, count_bits(open_cards), 8)


cdef void write_statues(Writer* writer, const Gardens* game, int seat) noexcept nogil:
    cdef int other, context = (game.header.players > 2) * STAGES + stage_of(&game.gardens[seat])
    for other in range(game.header.players):
        if other != seat:
            mark(writer, context * STATUE_LEADS + statue_standing(game, seat, other))
    close_group(writer, 2 * STAGES * STATUE_LEADS)


cdef void write_card(Writer* writer, const Gardens* game, Move move) noexcept nogil:
    """The card's features, each with what makes it count in this garden."""
    cdef const Garden* garden = &game.gardens[game.seat]
    cdef const Row* row = &garden.rows[row_of(move)]
    cdef Tally card = tally_of(card_of(move))
    cdef int kind, other, free = ROW_LENGTH - row_size(row)
    for kind in range(TREE_KINDS):
        if count_of(card, kind):
            mark(writer, min(count_of(row.tally, kind), COUNTS - 1) * ROOMS + free)
    close_group(writer, COUNTS * ROOMS)
    if kinds_in(row.tally + card) > kinds_in(row.tally):
        mark(writer, kinds_in(row.tally + card) * ROOMS + free)
    close_group(writer, COUNTS * ROOMS)
    for kind in range(FOUNTAIN, STREAM + 1):
        if count_of(card, kind):
            mark(writer, ((kind - FOUNTAIN) * 2 + (row_of(move) == 1)) * ROOMS + free)
    close_group(writer, 3 * 2 * ROOMS)
    for other in range(game.header.players):
        if other != game.seat and count_of(card, STATUE):
            kind = (count_of(card, STATUE) > 1) * STAGES + stage_of(garden)
            mark(writer, kind * STATUE_LEADS + statue_standing(game, game.seat, other))
    close_group(writer, 2 * STAGES * STATUE_LEADS)


cdef inline float lead_of(const float* points, int seat, int players) noexcept nogil:
    """Over the best rival; alone, none."""
    cdef float rival = points[seat] if players == 1 else NO_RIVAL
    cdef int other
    for other in range(players):
        if other != seat:
            rival = max(rival, points[other])
    return points[seat] - rival


@cython.final
cdef class GardensEncoder(Encoder):
    cdef Forecaster forecaster
    # Of the state that `encode_table` saw last.
    cdef const Forecasts* forecasts
    cdef Market market
    cdef float expected[MAX_SEATS]
    cdef float if_scored_now[MAX_SEATS]

    def __cinit__(self):
        # The features include the hand-made worths, so a change to `tuning.py` needs a new version too.
        self.version = "gardens-1"
        self.feature_count = FEATURE_COUNT
        self.move_feature_count = MOVE_FEATURE_COUNT
        self.forecaster = FORECASTER

    cdef int encode_table(self, const State* state, Feature* features) noexcept nogil:
        cdef const Gardens* game = <const Gardens*>state
        cdef Writer writer = Writer(features, 0)
        cdef int seat, players = game.header.players
        self.forecasts = &self.forecaster.by_players[players]
        survey_market(&self.market, self.forecasts, game)
        for seat in range(players):
            self.expected[seat] = expected_points(&self.market, self.forecasts, game, seat)
            self.if_scored_now[seat] = game.gardens[seat].track + final_points(game, seat)
        one_of(&writer, (players - 1) * ROW_LENGTH + game.round, MAX_SEATS * ROW_LENGTH)
        one_of(&writer, (players - 1) * ROWS * MAX_DISPLAY + game.cards_taken, MAX_SEATS * ROWS * MAX_DISPLAY)
        return writer.next - features

    cdef int encode_seat(self, const State* state, int seat, Feature* features) noexcept nogil:
        cdef const Gardens* game = <const Gardens*>state
        cdef Writer writer = Writer(features, TABLE_FEATURES)
        cdef int row, rows_start
        self.write_standing(&writer, game, seat)
        write_statues(&writer, game, seat)
        write_layout(&writer, &game.gardens[seat].layout)
        rows_start = writer.group_start
        for row in range(ROWS):
            writer.group_start = rows_start
            write_row(&writer, &game.gardens[seat].rows[row])
            write_offer(&writer, &self.market.offers[seat][row], seat == game.header.actor)
        return writer.next - features

    cdef void write_standing(self, Writer* writer, const Gardens* game, int seat) noexcept nogil:
        cdef const Garden* garden = &game.gardens[seat]
        cdef int players = game.header.players, wait = (seat + players - game.seat) % players
        cdef float lead = lead_of(self.expected, seat, players)
        one_of(writer, ((players - 1) * MAX_SEATS + wait) * 2 + (game.header.actor >= 0), MAX_SEATS * MAX_SEATS * 2)
        signed_amount(writer, lead / self.forecasts.doubt[free_places(&game.gardens[game.seat])], 0.25, 49)
        signed_amount(writer, lead, 1, 49)
        signed_amount(writer, lead_of(self.if_scored_now, seat, players), 3, 25)
        two_digits(writer, <int>self.expected[seat], 24)
        two_digits(writer, <int>(self.expected[seat] - garden.track), 20)

    cdef int encode_move(self, const State* state, Move move, Feature* features) noexcept nogil:
        cdef const Gardens* game = <const Gardens*>state
        cdef const Row* row = &game.gardens[game.seat].rows[row_of(move)]
        cdef const Offer* offer = &self.market.offers[game.seat][row_of(move)]
        cdef const Placing* placing = placing_of(&self.market, game, move)
        cdef int slot = slot_of(&game.displays[row_of(move)], card_of(move)), side = side_of(move)
        cdef int rivals_picks = self.rivals_picks(game, row_of(move))
        cdef Writer writer = Writer(features, 0)
        signed_amount(&writer, move_merit(&self.market, self.forecasts, game, move), 0.33, 61)
        one_of(&writer, <int>(4 * (offer.worths[slot] - placing.worth) + <float>0.99), 24)
        one_of(&writer, rivals_picks * 12 + min(<int>(2 * (offer.best - offer.worths[slot]) + <float>0.99), 11), 48)
        one_of(&writer, (rivals_picks * 2 + offer.picks - 1) * 12 + min(<int>(2 * (offer.best - offer.mean)), 11), 96)
        signed_amount(&writer, denied_points(&self.market, game, move), 0.5, 25)
        one_of(&writer, placing.gain, 16)
        signed_amount(&writer, placing.streams, 0.33, 21)
        one_of(&writer, (exits_of(card_of(move)) != 0) * 13 + bucket(placing.paths, 0.5, 13), 26)
        one_of(&writer, (((row.visitor > 0) == side) * SIDE_LENGTH + row.lengths[side]) * 5 + row.lengths[1 - side], 40)
        write_card(&writer, game, move)
        return writer.next - features

    cdef int rivals_picks(self, const Gardens* game, int row) noexcept nogil:
        cdef int other, picks = 0
        for other in range(game.header.players):
            picks += self.market.offers[other][row].picks * (other != game.seat)
        return picks
