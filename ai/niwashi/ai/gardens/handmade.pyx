"""The hand-made evaluator of The Gardens."""

cimport cython

from niwashi.ai.gardens.prospects import FORECASTER

from niwashi.ai.evaluation.evaluator cimport Evaluator, Value, share_wins
from niwashi.ai.gardens.offers cimport Market, expected_points, move_merit, survey_market
from niwashi.ai.gardens.prospects cimport Forecaster, Forecasts, free_places
from niwashi.engine.core.contract cimport Move, State
from niwashi.engine.gardens.state cimport Gardens


@cython.final
cdef class GardensHandmade(Evaluator):
    """Forecasts each garden's final score. It reads the features of the cards on the table, and never the decks."""

    cdef Forecaster forecaster

    def __cinit__(self, Forecaster forecaster not None = FORECASTER):
        self.forecaster = forecaster

    cdef void evaluate(self, const State* world, Value* value) noexcept nogil:
        cdef const Gardens* game = <const Gardens*>world
        cdef const Forecasts* forecasts = &self.forecaster.by_players[game.header.players]
        cdef float doubt = forecasts.doubt[free_places(&game.gardens[game.seat])]
        cdef Market market
        cdef int seat
        survey_market(&market, forecasts, game)
        for seat in range(game.header.players):
            value.points[seat] = expected_points(&market, forecasts, game, seat)
            value.wins[seat] = value.points[seat] / doubt
        share_wins(world, value)

    cdef void rate_moves(self, const State* state, const Move* moves, int count, float* logits) noexcept nogil:
        cdef const Gardens* game = <const Gardens*>state
        cdef const Forecasts* forecasts = &self.forecaster.by_players[game.header.players]
        cdef Market market
        cdef int index
        survey_market(&market, forecasts, game)
        for index in range(count):
            logits[index] = forecasts.logits_per_point * move_merit(&market, forecasts, game, moves[index])
