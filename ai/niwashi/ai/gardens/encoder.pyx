"""The Gardens as the net sees it.

Cards appear only through their features and their hand-made worth, and the decks only through their supply of each
feature, so a trained net plays with any cards.
"""

cimport cython

from niwashi.ai.gardens.prospects import FORECASTER

from niwashi.ai.evaluation.encoder cimport (
    MAX_FEATURES, MAX_MOVE_FEATURES, Encoder, Feature, Writer, one_of, pair_of, start_list,
)
from niwashi.ai.gardens.draft_features cimport (
    DRAFT_FEATURES, DRAFT_MOVE_FEATURES, forecast_draft, write_draft, write_draft_move,
)
from niwashi.ai.gardens.garden_features cimport write_garden
from niwashi.ai.gardens.move_features cimport write_move
from niwashi.ai.gardens.offers cimport expected_points, survey_market
from niwashi.ai.gardens.prospects cimport Forecaster, free_places
from niwashi.ai.gardens.supply cimport count_supply
from niwashi.ai.gardens.survey cimport Survey, margin_of, remainder, signed_amount
from niwashi.ai.evaluation.numerics cimport clamp
from niwashi.engine.core.contract cimport CHANCE, MAX_SEATS, Move, Rules, State
from niwashi.engine.gardens.pieces cimport MAX_DISPLAY, ROW_LENGTH, ROWS
from niwashi.engine.gardens.rules cimport GardensRules
from niwashi.engine.gardens.scoring cimport final_points, statue_points
from niwashi.engine.gardens.state cimport Gardens

cdef enum:
    # Where each part's features start.
    SEAT_START = 80
    DRAFT_START = 4204
    DRAFT_MOVE_START = 1669
    BANKED_LEADS = 49
    FINE_LEAD_FEATURES = 2 * ROW_LENGTH * 8 + 8 + 8


cdef inline void two_digits(Writer* writer, int value, int high_digits) noexcept nogil:
    """In base 8, which gives a wide range and whole points with few weights to learn."""
    value = clamp(value, 0, 8 * high_digits - 1)
    one_of(writer, value >> 3, high_digits)
    one_of(writer, value & 7, 8)


@cython.final
cdef class GardensEncoder(Encoder):
    cdef Forecaster forecaster
    # Of the state that `encode_table` saw last.
    cdef Survey survey
    cdef float expected[MAX_SEATS]
    cdef int banked[MAX_SEATS]  # the track, and the final scoring so far but for statues
    cdef int mean_banked

    def __cinit__(self):
        # The features include the hand-made worths, so a change to `tuning.py` needs a new version too.
        self.version = "gardens-1"
        self.feature_count = DRAFT_START + DRAFT_FEATURES + FINE_LEAD_FEATURES
        self.move_feature_count = DRAFT_MOVE_START + DRAFT_MOVE_FEATURES
        self.forecaster = FORECASTER

    cdef int encode_table(self, Rules rules, const State* state, Feature* features) noexcept nogil:
        cdef const Gardens* game = <const Gardens*>state
        cdef Writer writer = start_list(features, MAX_FEATURES, 0)
        cdef int players = game.header.players
        self.survey.game = game
        count_supply(&self.survey.supply, &(<GardensRules>rules).decks, game)
        self.survey_table(game)
        one_of(&writer, (players - 1) * ROW_LENGTH + game.round, MAX_SEATS * ROW_LENGTH)
        one_of(&writer, (players - 1) * ROWS * MAX_DISPLAY + game.cards_taken, MAX_SEATS * ROWS * MAX_DISPLAY)
        return writer.next - features

    cdef int encode_seat(self, const State* state, int seat, Feature* features) noexcept nogil:
        cdef Writer writer = start_list(features, MAX_FEATURES, SEAT_START)
        cdef const Gardens* game = self.survey.game
        cdef float lead = margin_of(self.expected, seat, game.header.players)
        cdef float logits = lead / self.survey.forecasts.doubt[free_places(&game.gardens[game.seat])]
        self.write_order(&writer, seat)
        self.write_standing(&writer, seat, lead, logits)
        write_garden(&writer, &self.survey, seat)
        writer.group_start = DRAFT_START
        write_draft(&writer, &self.survey, seat)
        if state.header.actor == CHANCE:
            writer.group_start = DRAFT_START + DRAFT_FEATURES
            self.write_fine_lead(&writer, lead, logits)
        return writer.next - features

    cdef int encode_move(self, const State* state, Move move, Feature* features) noexcept nogil:
        cdef Writer writer = start_list(features, MAX_MOVE_FEATURES, 0)
        write_move(&writer, &self.survey, move)
        writer.group_start = DRAFT_MOVE_START
        write_draft_move(&writer, &self.survey, move)
        return writer.next - features

    cdef void survey_table(self, const Gardens* game) noexcept nogil:
        cdef Survey* survey = &self.survey
        cdef int seat, players = game.header.players, total = 0
        survey.forecasts, survey.is_crowded = &self.forecaster.by_players[players], players > 2
        survey_market(&survey.market, survey.forecasts, game)
        for seat in range(players):
            self.expected[seat] = expected_points(&survey.market, survey.forecasts, game, seat)
            self.banked[seat] = game.gardens[seat].track + final_points(game, seat) - statue_points(game, seat)
            total += self.banked[seat]
        self.mean_banked = total // players
        forecast_draft(survey, self.expected)

    cdef void write_order(self, Writer* writer, int seat) noexcept nogil:
        """How long the seat waits for its turn, and which rounds it will yet start."""
        cdef const Gardens* game = self.survey.game
        cdef int players = game.header.players, seating = (players - 1) * MAX_SEATS
        cdef int wait = (seat + players - game.seat) % players
        one_of(writer, (seating + wait) * 2 + (game.header.actor >= 0), MAX_SEATS * MAX_SEATS * 2)
        one_of(writer, (seating + seat) * ROW_LENGTH + game.round, MAX_SEATS * MAX_SEATS * ROW_LENGTH)

    cdef void write_standing(self, Writer* writer, int seat, float lead, float logits) noexcept nogil:
        cdef const Gardens* game = self.survey.game
        cdef int free = free_places(&game.gardens[game.seat]), track = game.gardens[seat].track
        cdef int over_mean = clamp(self.banked[seat] - self.mean_banked + BANKED_LEADS // 2, 0, BANKED_LEADS - 1)
        signed_amount(writer, logits, 0.25, 49)
        signed_amount(writer, lead, 1, 49)
        one_of(writer, min(free // ROWS, ROW_LENGTH - 1) * BANKED_LEADS + over_mean, ROW_LENGTH * BANKED_LEADS)
        one_of(writer, self.banked[seat] - track, 64)
        two_digits(writer, <int>(self.expected[seat] - track), 20)

    cdef void write_fine_lead(self, Writer* writer, float lead, float logits) noexcept nogil:
        """At the end of a round, where the search compares lines that differ by tenths of a point."""
        cdef const Gardens* game = self.survey.game
        pair_of(writer, self.survey.is_crowded * ROW_LENGTH + game.round, 2 * ROW_LENGTH, remainder(lead, 1, 8), 8)
        one_of(writer, remainder(logits, 0.25, 8), 8)
        one_of(writer, remainder(logits, 0.2, 8), 8)
