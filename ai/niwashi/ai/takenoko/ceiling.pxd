# Whether a last turn could still bring so many points. Like `reach.pxd`, it errs only by saying yes.
from niwashi.ai.takenoko.pruning cimport Aims
from niwashi.ai.takenoko.reach cimport Means, means_of, uses_left, within_reach
from niwashi.engine.core.bits cimport count_bits, pop_bit
from niwashi.engine.core.contract cimport NO_SEAT
from niwashi.engine.takenoko.pieces cimport (
    CARD_AT_BIT, CARD_POINTS, DRAW, EMPEROR_POINTS, WIND, CardSet, claims_for_emperor,
)
from niwashi.engine.takenoko.state cimport ACTING, CHOOSING_WEATHER, RAINING, STORMING, Player, Takenoko

cdef enum:
    ALL_ACTIONS = 31


cdef inline int most_points(const Takenoko* game, CardSet hand, CardSet decks, int draws) noexcept nogil:
    """With all these cards of the hand claimed, and the dearest of these unseen ones at each draw."""
    cdef const Player* player = &game.players[game.turn.seat]
    cdef int dearest = 0, points = player.score, claims = player.claims + count_bits(hand) + draws * (decks != 0)
    if game.emperor == NO_SEAT and claims >= claims_for_emperor(game.header.players):
        points += EMPEROR_POINTS
    while hand:
        points += CARD_POINTS[CARD_AT_BIT[pop_bit(&hand)]]
    while decks:
        dearest = max(dearest, CARD_POINTS[CARD_AT_BIT[pop_bit(&decks)]])
    return points + draws * dearest


cdef inline bint may_score(const Takenoko* game, const Aims* aims, int points) noexcept nogil:
    cdef int phase = game.turn.phase, actions = aims.means.actions
    cdef int draws = 2 if phase == CHOOSING_WEATHER else uses_left(game, DRAW, actions)
    if most_points(game, aims.hand, aims.decks, draws) < points:
        return False
    if actions == 0 or game.turn.weather == WIND or not (phase == ACTING or phase == RAINING or phase == STORMING):
        return True
    # So far each card has had every action to itself. Now the actions are chosen first.
    cdef Takenoko bound = game[0]
    cdef unsigned free = ALL_ACTIONS & ~game.turn.actions_taken, chosen = free
    cdef Means means
    while chosen:
        if count_bits(chosen) == actions:
            bound.turn.actions_taken = ALL_ACTIONS & ~chosen
            means, draws = means_of(&bound, actions, True), uses_left(&bound, DRAW, actions)
            if most_points(
                game, within_reach(game, aims.hand, &means), within_reach(game, aims.decks * draws, &means), draws
            ) >= points:
                return True
        chosen = (chosen - 1) & free
    return False
