"""Beliefs about hidden hands. `beliefs.pxd` gives the method."""

cimport cython
from libc.string cimport memset

from niwashi.ai.evaluation.numerics cimport exponential
from niwashi.ai.takenoko.goals cimport Bamboo, action_for, bamboo_of, goal_kind, read_goal
from niwashi.ai.takenoko.patterns cimport Layout
from niwashi.engine.core.bits cimport count_bits, has_bit, pop_bit
from niwashi.engine.core.contract cimport DEPARTURE_BIT, copy_state
from niwashi.engine.core.rng cimport random_fraction
from niwashi.engine.takenoko.hands cimport reveal_card
from niwashi.engine.takenoko.pieces cimport (
    CARD_AT_BIT, CARD_COPIES, CLAIM, COLOURS, DRAW, END, cards_of_deck, claims_for_emperor, deck_of, detail_of, kind_of,
)
from niwashi.engine.takenoko.state cimport Player, met_cards

# The share of a belief that stays with counting.
cdef float DOUBT = 0.06
cdef float DOUBT_OF_ERRATIC = 0.85


@cython.final
cdef class Beliefs:
    def __cinit__(self):
        self.layouts = Layouts()

    cdef void read(
        self, Rules rules, const State* origin, const Event* events, Py_ssize_t count, const float* clue_weights
    ) noexcept nogil:
        cdef State state
        cdef const Takenoko* game = <const Takenoko*>&state
        cdef Py_ssize_t index
        cdef int seat, turns_left = 0
        cdef bint is_watched = False
        copy_state(rules, &state, origin)
        memset(self.by_seat, 0, origin.header.players * sizeof(Evidence))
        if clue_weights == NULL:
            count = 0
        for index in range(count):
            turns_left += is_move(events[index], END)
        for index in range(count):
            if has_bit(events[index], DEPARTURE_BIT):
                continue
            seat = game.turn.seat
            if not is_watched and game.turn.round and 0 < turns_left <= TURNS_READ * state.header.players:
                is_watched = game.players[seat].hand == 0  # a view shows its own seat's cards
                if is_watched:
                    measure(self, game, seat, self.by_seat[seat].distances)
            note_event(&self.by_seat[seat], game, events[index])
            if is_move(events[index], END):
                if is_watched:
                    note_turn(self, game, seat, turns_left <= 2 * state.header.players)
                is_watched = False
                turns_left -= 1
            rules.play(&state, events[index])
        for seat in range(state.header.players):
            weigh(&self.by_seat[seat], game, seat, clue_weights)

    cdef void sample_hands(self, Takenoko* view, Rng* rng) noexcept nogil:
        cdef int seat, deck
        for seat in range(view.header.players):
            for deck in range(DECKS):
                while view.players[seat].unseen[deck]:
                    reveal_card(view, seat, pick_card(self.by_seat[seat].weights, candidates(view, deck), rng))

    cdef void study(self, const Takenoko* view, const Takenoko* world, float* slopes) noexcept nogil:
        cdef const Evidence* evidence
        cdef CardSet cards
        cdef int seat, deck, card
        cdef float total
        for seat in range(view.header.players):
            evidence = &self.by_seat[seat]
            for deck in range(DECKS):
                if not view.players[seat].unseen[deck]:
                    continue
                cards = world.players[seat].hand & cards_of_deck(deck)
                while cards:
                    add_to_clues(evidence, CARD_AT_BIT[pop_bit(&cards)], slopes, 1)
                cards = candidates(view, deck)
                total = total_weight(evidence.odds, cards)
                while cards:
                    card = CARD_AT_BIT[pop_bit(&cards)]
                    add_to_clues(evidence, card, slopes, -view.players[seat].unseen[deck] * evidence.odds[card] / total)


cdef inline bint is_move(Event event, int kind) noexcept nogil:
    return not has_bit(event, DEPARTURE_BIT) and kind_of(event) == kind


cdef inline CardSet candidates(const Takenoko* view, int deck) noexcept nogil:
    return view.unseen_cards & cards_of_deck(deck)


cdef inline void add_clue(Evidence* evidence, int card, int clue) noexcept nogil:
    evidence.clues[card][evidence.clue_counts[card]] = clue
    evidence.clue_counts[card] += 1


cdef inline void add_to_clues(const Evidence* evidence, int card, float* slopes, float amount) noexcept nogil:
    cdef int index
    for index in range(evidence.clue_counts[card]):
        slopes[evidence.clues[card][index]] += amount


cdef inline bint would_end_game(const Takenoko* game, int seat) noexcept nogil:
    return game.players[seat].claims + 1 == claims_for_emperor(game.header.players)


cdef void measure(Beliefs beliefs, const Takenoko* game, int seat, uint8_t* distances) noexcept nogil:
    cdef const Player* player = &game.players[seat]
    cdef Layout* layout = beliefs.layouts.find(game)
    cdef Bamboo bamboo = bamboo_of(&game.board)
    cdef int eaten[COLOURS]
    cdef int card, colour
    for card in range(CARDS):
        for colour in range(COLOURS):
            eaten[colour] = player.eaten[colour]
        distances[card] = read_goal(game, player, layout, &bamboo, eaten, card).distance


cdef inline void note_event(Evidence* evidence, const Takenoko* game, Event event) noexcept nogil:
    """The event is about to be played."""
    cdef const Player* player = &game.players[game.turn.seat]
    cdef int deck, card, kind = kind_of(event), detail = detail_of(event)
    if kind == DRAW:
        evidence.left_met &= ~cards_of_deck(detail)
    elif kind == CLAIM:
        evidence.is_erratic |= evidence.left_met & CARD_COPIES[detail] != 0
        # The claim explains what was done for that deck so far.
        evidence.ages[deck_of(detail)] = 0
        for card in range(CARDS):
            evidence.clue_counts[card] *= deck_of(card) != deck_of(detail)
    elif kind == END:
        evidence.left_met = 0 if would_end_game(game, game.turn.seat) else met_cards(game, player)
        for deck in range(DECKS):
            evidence.ages[deck] = min(evidence.ages[deck] + 1, 100) * (player.held[deck] > 0)


cdef inline void note_turn(Beliefs beliefs, const Takenoko* game, int seat, bint is_recent) noexcept nogil:
    """Compare the end of a turn with its start, for each deck that the seat held all through."""
    cdef Evidence* evidence = &beliefs.by_seat[seat]
    cdef uint8_t distances[CARDS]
    cdef int card, kind, before, change
    measure(beliefs, game, seat, distances)
    for card in range(CARDS):
        kind, before = goal_kind(card), evidence.distances[card]
        if evidence.ages[deck_of(card)] > 1 or game.turn.round == 1:
            change = min(max(before - distances[card], -1), 2) + 1
            add_clue(
                evidence,
                card,
                WORKED_ON + ((kind * NEAR_DISTANCES + min(before, NEAR_DISTANCES - 1)) * 4 + change) * 4
                + has_bit(game.turn.actions_taken, action_for(kind)) * 2 + is_recent,
            )
        evidence.distances[card] = distances[card]
    evidence.has_played = True


cdef inline void weigh(Evidence* evidence, const Takenoko* game, int seat, const float* clue_weights) noexcept nogil:
    cdef float log_odds, doubt = DOUBT_OF_ERRATIC if evidence.is_erratic else DOUBT
    cdef float mean_odds[DECKS]
    cdef int card, deck, age, index
    for card in range(CARDS):
        log_odds = 0
        if evidence.has_played:
            age = evidence.ages[deck_of(card)]
            age = (age > 1) + (age > 2) + (age > 4)
            add_clue(evidence, card, CARD_AND_AGE + card * AGES + age)
            add_clue(
                evidence,
                card,
                LEFT_AT + ((goal_kind(card) * DISTANCES + evidence.distances[card]) * AGES + age) * 2
                + would_end_game(game, seat),
            )
            for index in range(evidence.clue_counts[card]):
                log_odds += clue_weights[evidence.clues[card][index]]
        evidence.odds[card] = exponential(log_odds)
    for deck in range(DECKS):
        mean_odds[deck] = 1
        if candidates(game, deck):
            mean_odds[deck] = total_weight(evidence.odds, candidates(game, deck)) / count_bits(candidates(game, deck))
    for card in range(CARDS):
        evidence.weights[card] = doubt + (1 - doubt) * evidence.odds[card] / mean_odds[deck_of(card)]


cdef inline float total_weight(const float* weights, CardSet cards) noexcept nogil:
    cdef float total = 0
    while cards:
        total += weights[CARD_AT_BIT[pop_bit(&cards)]]
    return total


cdef inline int pick_card(const float* weights, CardSet cards, Rng* rng) noexcept nogil:
    cdef float ticket = random_fraction(rng) * total_weight(weights, cards)
    cdef int card
    while True:
        card = CARD_AT_BIT[pop_bit(&cards)]
        ticket -= weights[card]
        if ticket < 0 or not cards:
            return card
