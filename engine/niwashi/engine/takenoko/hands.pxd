# Objective cards: drawing, claiming, and what a view knows of a hand.
from niwashi.engine.core.bits cimport count_bits, lowest_bit, nth_bit
from niwashi.engine.core.contract cimport NO_SEAT
from niwashi.engine.core.rng cimport Rng, random_below
from niwashi.engine.takenoko.pieces cimport (
    CARD_AT_BIT, CARD_COPIES, CARD_POINTS, COLOURS, DECKS, EMPEROR_POINTS, PANDA_CARDS, PANDA_DECK, PANDA_MIXED,
    UNSEEN_CARD, CardSet, add_copy, cards_of_deck, claims_for_emperor, deck_of, remove_copy,
)
from niwashi.engine.takenoko.state cimport (
    Player, Takenoko, add_claimed, add_eaten, add_held, add_to_hand, remove_from_hand, set_emperor,
)


cdef inline int random_unseen_card(const Takenoko* game, int deck, Rng* rng) noexcept nogil:
    cdef CardSet cards = game.unseen_cards & cards_of_deck(deck)
    return CARD_AT_BIT[nth_bit(cards, random_below(rng, count_bits(cards)))]


cdef inline void reveal_card(Takenoko* game, int seat, int card) noexcept nogil:
    """One of the seat's unseen cards turns out to be this one."""
    game.players[seat].unseen[deck_of(card)] -= 1
    remove_copy(&game.unseen_cards, card)
    add_to_hand(game, seat, card)


cdef inline void receive_card(Takenoko* game, int seat, int deck, int card) noexcept nogil:
    game.deck_size[deck] -= 1
    add_held(game, seat, deck, 1)
    game.players[seat].unseen[deck] += 1
    if card != UNSEEN_CARD:
        reveal_card(game, seat, card)


cdef inline void sample_hand(Takenoko* game, int seat, Rng* rng) noexcept nogil:
    cdef int deck
    for deck in range(DECKS):
        while game.players[seat].unseen[deck]:
            reveal_card(game, seat, random_unseen_card(game, deck, rng))


cdef inline void forget_hand(Takenoko* game, int seat) noexcept nogil:
    cdef Player* player = &game.players[seat]
    cdef int card
    while player.hand:
        card = CARD_AT_BIT[lowest_bit(player.hand)]
        remove_from_hand(game, seat, card)
        add_copy(&game.unseen_cards, card)
        player.unseen[deck_of(card)] += 1


cdef inline int sections_needed(int panda_card, int colour) noexcept nogil:
    return 1 if panda_card == PANDA_MIXED else 2 * (panda_card == PANDA_CARDS + colour)


cdef inline void score_card(Takenoko* game, int seat, int card) noexcept nogil:
    """Move a held card to the seat's claimed ones, spending a seen copy before an unseen card."""
    cdef Player* player = &game.players[seat]
    if not player.hand & CARD_COPIES[card]:
        reveal_card(game, seat, card)
    remove_from_hand(game, seat, card)
    add_held(game, seat, deck_of(card), -1)
    add_claimed(game, seat, card)
    player.claims += 1
    player.score += CARD_POINTS[card]
    if deck_of(card) == PANDA_DECK:
        player.panda_points += CARD_POINTS[card]


cdef inline void award_emperor(Takenoko* game, int seat) noexcept nogil:
    set_emperor(game, seat)
    game.players[seat].score += EMPEROR_POINTS


cdef inline void claim(Takenoko* game, int seat, int card) noexcept nogil:
    cdef int colour
    score_card(game, seat, card)
    if deck_of(card) == PANDA_DECK:
        for colour in range(COLOURS):
            add_eaten(game, seat, colour, -sections_needed(card, colour))
    if game.emperor == NO_SEAT and game.players[seat].claims == claims_for_emperor(game.header.players):
        award_emperor(game, seat)
