"""Weighing the cards of the display. `offers.pxd` describes the result."""

from niwashi.ai.gardens.prospects cimport (
    column_bits, duel_prospect, free_places, garden_prospect, path_prospect, room_far, room_near, row_prospect,
)
from niwashi.engine.gardens.display cimport Display, card_in, copies_in
from niwashi.engine.gardens.pieces cimport (
    MAX_CARD_FEATURES, NO_CARD, SIDE_LENGTH, STATUE, STREAM, Card, count_of, exits_of, place_at, tally_of,
)
from niwashi.engine.gardens.scoring cimport gain_of
from niwashi.engine.gardens.state cimport Garden, Layout, Row, add_to_layout, free_column, row_quota, row_size, total_of

cdef float NO_ROOM = -1000


# What a seat's offers have in common.
cdef struct Buyer:
    const Forecasts* forecasts
    const Garden* garden
    float paths  # its prospect from pathways now
    float by_statues[MAX_CARD_FEATURES + 1]  # the worth of a card's statues, by their number


cdef void survey_market(Market* market, const Forecasts* forecasts, const Gardens* game) noexcept nogil:
    cdef Buyer buyer
    cdef Offer* offers
    cdef int seat, row, quota = row_quota(game)
    buyer.forecasts = forecasts
    for seat in range(game.header.players):
        offers, buyer.garden = market.offers[seat], &game.gardens[seat]
        for row in range(ROWS):
            offers[row].picks = quota - row_size(&buyer.garden.rows[row]) if game.displays[row].slot_count else 0
        if offers[0].picks | offers[1].picks | offers[2].picks:
            buyer.paths = path_prospect(forecasts, &buyer.garden.layout)
            weigh_statues(&buyer, game, seat)
        for row in range(ROWS):
            if offers[row].picks:
                weigh_offer(&offers[row], &buyer, row, &game.displays[row])


cdef float expected_points(
    const Market* market, const Forecasts* forecasts, const Gardens* game, int seat
) noexcept nogil:
    """A seat's final score, with its share of the cards in the display."""
    cdef float points = garden_prospect(forecasts, game, seat), best_lead = 0
    cdef const Offer* offer
    cdef int row
    for row in range(ROWS):
        offer = &market.offers[seat][row]
        if offer.picks:
            points += offer.picks * offer.mean
            best_lead = max(best_lead, offer.best - offer.mean)
    return points + forecasts.first_pick * best_lead * (seat == game.header.actor)


cdef void weigh_statues(Buyer* buyer, const Gardens* game, int seat) noexcept nogil:
    cdef const Forecasts* forecasts = buyer.forecasts
    cdef float rivals = game.header.players - 1, before
    cdef int other, statues, lead, free
    for statues in range(MAX_CARD_FEATURES + 1):
        buyer.by_statues[statues] = 0
    for other in range(game.header.players):
        if other == seat:
            continue
        lead = buyer.garden.statues - game.gardens[other].statues
        free = free_places(buyer.garden) + free_places(&game.gardens[other])
        before = duel_prospect(forecasts, lead, free) - duel_prospect(forecasts, -lead, free) / rivals
        for statues in range(MAX_CARD_FEATURES + 1):
            buyer.by_statues[statues] += (
                duel_prospect(forecasts, lead + statues, free - 1)
                - duel_prospect(forecasts, -lead - statues, free - 1) / rivals
                - before
            )


cdef void weigh_offer(Offer* offer, const Buyer* buyer, int row, const Display* display) noexcept nogil:
    cdef float total = 0
    cdef int side, slot, cards = 0
    for slot in range(display.slot_count):
        offer.worths[slot] = NO_ROOM
    for side in range(SIDES):
        if buyer.garden.rows[row].lengths[side] < SIDE_LENGTH:
            weigh_side(offer, buyer, row, side, display)
    offer.best = NO_ROOM
    for slot in range(display.slot_count):
        offer.best = max(offer.best, offer.worths[slot])
        total += offer.worths[slot] * copies_in(display, slot)
        cards += copies_in(display, slot)
    offer.mean = total / cards


cdef void weigh_side(Offer* offer, const Buyer* buyer, int row_index, int side, const Display* display) noexcept nogil:
    cdef const Forecasts* forecasts = buyer.forecasts
    cdef const Layout* layout = &buyer.garden.layout
    cdef const Row* row = &buyer.garden.rows[row_index]
    cdef int slot, column = free_column(row, side), place = place_at(row_index, column)
    cdef int filled = column_bits(layout.filled, column), streams = column_bits(layout.streams, column)
    cdef int near = SIDE_LENGTH - row.lengths[side] - 1, far = SIDE_LENGTH - row.lengths[1 - side]
    cdef float row_before = row_prospect(forecasts, row.tally, room_near(row), room_far(row))
    cdef float without_path = paths_with(buyer, place, NO_CARD)
    cdef const float* column_after = forecasts.columns[filled | 1 << row_index]
    cdef Placing* placing
    cdef Card card
    for slot in range(display.slot_count):
        card, placing = card_in(display, slot), &offer.placings[slot][side]
        placing.gain = total_of(gain_of(buyer.garden, row_index, side, card))
        placing.streams = (
            column_after[streams | count_of(tally_of(card), STREAM) << row_index] - forecasts.columns[filled][streams]
        )
        placing.paths = paths_with(buyer, place, card) if exits_of(card) else without_path
        placing.worth = (
            placing.gain + placing.streams + placing.paths + buyer.by_statues[count_of(tally_of(card), STATUE)]
            + row_prospect(forecasts, row.tally + tally_of(card), near, far) - row_before
        )
        offer.worths[slot] = max(offer.worths[slot], placing.worth)


cdef inline float paths_with(const Buyer* buyer, int place, Card card) noexcept nogil:
    cdef Layout layout = buyer.garden.layout
    add_to_layout(&layout, place, card)
    return path_prospect(buyer.forecasts, &layout) - buyer.paths
