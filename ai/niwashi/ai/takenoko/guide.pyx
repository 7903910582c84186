"""What the search may take for granted in Takenoko."""

cimport cython
from libc.string cimport memset

from niwashi.ai.evaluation.guide cimport Guide
from niwashi.ai.takenoko.beliefs cimport CLUES, Beliefs
from niwashi.ai.search.ties cimport index_of_best
from niwashi.engine.core.bits cimport lowest_bit
from niwashi.engine.core.contract cimport MAX_SEATS, NO_SEAT, Event, Move, State, copy_state
from niwashi.engine.core.rng cimport Rng, seeded
from niwashi.engine.takenoko.pieces cimport (
    CARD_AT_BIT, CARD_COPIES, CARD_POINTS, CARDS, CLAIM, PANDA_CARDS, PANDA_DECK, PANDA_MIXED, CardSet, cards_of_deck,
    claims_for_emperor, detail_of, kind_of,
)
from niwashi.engine.takenoko.state cimport Player, Takenoko

from niwashi.engine.takenoko.names import CARD_NAMES

cdef int BELIEF_SAMPLES = 4096


@cython.final
cdef class TakenokoGuide(Guide):
    cdef Beliefs hands

    def __cinit__(self):
        self.hands = Beliefs()
        self.clue_count = CLUES

    cdef int shortlist(self, const State* state, Move* moves, int count) noexcept nogil:
        """The dearest met card is claimed at once, unless that would end the game or cost another its sections."""
        cdef const Takenoko* game = <const Takenoko*>state
        cdef const Player* player = &game.players[game.turn.seat]
        cdef float urgency[CARDS]
        cdef int index, card, claims = 0
        if game.emperor == NO_SEAT and player.claims + 1 == claims_for_emperor(state.header.players):
            return count
        for index in range(count):
            if kind_of(moves[index]) == CLAIM:
                card = detail_of(moves[index])
                urgency[claims] = 0 if shares_sections(player, card) else CARD_POINTS[card]
                moves[claims], moves[index] = moves[index], moves[claims]
                claims += 1
        if claims == 0:
            return count
        index = index_of_best(urgency, moves, claims, state.header.public_key)
        if urgency[index]:
            moves[0] = moves[index]
            return 1
        return count if is_last_turn(game) else claims

    cdef void read_table(self, const State* origin, const Event* events, Py_ssize_t count) noexcept nogil:
        self.hands.read(self.rules, origin, events, count, self.clue_weights)

    cdef void sample_world(self, State* view, Rng* rng) noexcept nogil:
        self.hands.sample_hands(<Takenoko*>view, rng)
        self.rules.sample_world(view, rng)

    cdef dict beliefs(self, const State* view):
        cdef const Takenoko* game = <const Takenoko*>view
        cdef int holdings[MAX_SEATS][CARDS]
        cdef Rng rng = seeded(0, 0)
        cdef State world
        cdef CardSet hand
        cdef int seat, card
        memset(holdings, 0, sizeof(holdings))
        for _ in range(BELIEF_SAMPLES):
            copy_state(self.rules, &world, view)
            self.hands.sample_hands(<Takenoko*>&world, &rng)
            for seat in range(view.header.players):
                hand = (<Takenoko*>&world).players[seat].hand
                while hand:
                    card = CARD_AT_BIT[lowest_bit(hand)]
                    holdings[seat][card] += 1
                    hand &= ~CARD_COPIES[card]
        return {
            seat: {
                CARD_NAMES[card]: <double>holdings[seat][card] / BELIEF_SAMPLES
                for card in range(CARDS) if holdings[seat][card]
            }
            for seat in range(view.header.players) if seat != game.turn.seat
        }

    cdef void study(self, const State* view, const State* world, float* slopes) noexcept nogil:
        self.hands.study(<const Takenoko*>view, <const Takenoko*>world, slopes)


cdef inline bint shares_sections(const Player* player, int card) noexcept nogil:
    cdef bint holds_mixed = player.hand & CARD_COPIES[PANDA_MIXED] != 0
    cdef bint holds_one_colour = player.hand & cards_of_deck(PANDA_DECK) & ~CARD_COPIES[PANDA_MIXED] != 0
    return card >= PANDA_CARDS and holds_mixed and holds_one_colour


cdef inline bint is_last_turn(const Takenoko* game) noexcept nogil:
    return game.emperor != NO_SEAT or game.turn.round == game.max_rounds
