# What each card of the display is worth to each seat: the change that taking it makes to the seat's prospects.
from niwashi.ai.gardens.prospects cimport Forecasts
from niwashi.engine.core.contract cimport MAX_SEATS, Move
from niwashi.engine.gardens.display cimport slot_of
from niwashi.engine.gardens.pieces cimport MAX_DISPLAY, ROWS, SIDES, card_of, row_of, side_of
from niwashi.engine.gardens.state cimport Gardens


# One card on one side. Every figure is in points.
cdef struct Placing:
    float worth  # in all, what the rivals lose by its statues included
    float streams  # the part that comes from its column
    float paths  # and from pathways
    int gain  # and what it scores at once


# A row's display, for one seat. Only `picks` is set if the seat takes no more of it.
cdef struct Offer:
    int picks  # how many of its cards the seat will still take
    float mean  # over its cards, each on its better side
    float best
    float worths[MAX_DISPLAY]  # by slot, on the better side
    Placing placings[MAX_DISPLAY][SIDES]


cdef struct Market:
    Offer offers[MAX_SEATS][ROWS]


cdef void survey_market(Market* market, const Forecasts* forecasts, const Gardens* game) noexcept nogil
cdef float expected_points(
    const Market* market, const Forecasts* forecasts, const Gardens* game, int seat
) noexcept nogil


cdef inline const Placing* placing_of(const Market* market, const Gardens* game, Move move) noexcept nogil:
    cdef int slot = slot_of(&game.displays[row_of(move)], card_of(move))
    return &market.offers[game.seat][row_of(move)].placings[slot][side_of(move)]


cdef inline float denied_points(const Market* market, const Gardens* game, Move move) noexcept nogil:
    """How much more than its row's mean the card is worth to the average rival."""
    cdef int other, slot = slot_of(&game.displays[row_of(move)], card_of(move))
    cdef const Offer* offer
    cdef float points = 0
    for other in range(game.header.players):
        offer = &market.offers[other][row_of(move)]
        if other != game.seat and offer.picks:
            points += offer.worths[slot] - offer.mean
    return points / max(game.header.players - 1, 1)


cdef inline float move_merit(
    const Market* market, const Forecasts* forecasts, const Gardens* game, Move move
) noexcept nogil:
    """In points. Every row must be taken from anyway, so a card counts by how it compares with the rest of its row."""
    cdef float waiting = forecasts.urgency * market.offers[game.seat][row_of(move)].mean
    return placing_of(market, game, move).worth - waiting + forecasts.denial * denied_points(market, game, move)
