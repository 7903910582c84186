"""The course of a game of Takenoko, behind the game contract."""

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memset

from niwashi.engine.core.bits cimport bit
from niwashi.engine.core.contract cimport NO_SEAT, Event, Move, Rules, State, static_assert
from niwashi.engine.core.frozen cimport freeze
from niwashi.engine.core.rng cimport Rng, random_below
from niwashi.engine.takenoko.audit cimport broken_invariant, compute_keys
from niwashi.engine.takenoko.board cimport grow, lay_channel, place_plot, put_chip, start_board
from niwashi.engine.takenoko.hands cimport claim, forget_hand, random_unseen_card, receive_card, sample_hand
from niwashi.engine.takenoko.moves cimport add_legal_moves, any_chip_left
from niwashi.engine.takenoko.pieces cimport (
    CARDS, CARD_COPIES, CARD_DRAWN, CHANNEL, CHANNEL_SUPPLY, CHIP_SUPPLY, CHOICE, CHOOSE, CLAIM, CLOUDS, DECKS,
    DECK_SIZE, DRAW, ENCLOSURE, END, FULL_HEIGHT, GARDENER, IMPROVE, IRRIGATE, NO_WEATHER, PANDA, PLACE, PLOTS, RAIN,
    RAIN_ON, SKIP, STORM, STORM_TO, TAKE, TILES_DRAWN, UNSEEN_CARD, UNSEEN_TILE, WEATHER_ROLLED, cell_of, colour_of,
    deck_of, detail_of, improvement_of, kind_of, make_outcome,
)
from niwashi.engine.takenoko.pile cimport can_draw, forget_pile, return_spares, sample_draw, sample_pile, take_drawn
from niwashi.engine.takenoko.state cimport (
    ACTING, AWAITING_TILES, AWAITING_WEATHER, CHOOSING_WEATHER, PLACING, RAINING, STORMING, TAKING_CHIP, Player, Plot,
    PlotSet, Turn, add_channels, add_chips, add_eaten, plot_at, pop_plot, set_gardener, set_height, set_panda,
    tended_from,
)


def opening(int players, tile_counts, bint mirror, int max_rounds):
    """The state before the deal."""
    cdef State state
    memset(&state, 0, sizeof(State))
    cdef Takenoko* game = <Takenoko*>&state
    game.header.players = players
    game.mirror = mirror
    game.max_rounds = max_rounds
    game.tile_counts = tile_counts
    game.pile.unseen = tile_counts
    game.unseen_cards = bit(DECKS * DECK_SIZE) - 1
    game.deck_size = [DECK_SIZE, DECK_SIZE, DECK_SIZE]
    game.chip_supply = [0, CHIP_SUPPLY, CHIP_SUPPLY, CHIP_SUPPLY]
    game.channel_supply = CHANNEL_SUPPLY
    game.emperor = NO_SEAT
    game.turn.phase = AWAITING_CARD
    game.turn.weather = NO_WEATHER
    start_board(&game.board)
    compute_keys(game)
    announce_turn(game)
    return freeze(TakenokoRules(players), &state)


cdef inline void move_gardener(Takenoko* game, Plot stop) noexcept nogil:
    set_gardener(game, stop)
    cdef PlotSet tended = tended_from(&game.board, stop) & ~game.board.of_height[FULL_HEIGHT]
    while tended:
        grow(game, pop_plot(&tended))


cdef inline void move_panda(Takenoko* game, Plot stop) noexcept nogil:
    cdef int tile = game.board.tile[stop], height = game.board.height[stop]
    set_panda(game, stop)
    if height and improvement_of(tile) != ENCLOSURE:
        set_height(game, stop, height - 1)
        add_eaten(game, game.turn.seat, colour_of(tile), 1)


cdef inline void set_weather(Takenoko* game, int weather) noexcept nogil:
    game.turn.weather = weather
    if weather == RAIN:
        game.turn.phase = RAINING
    elif weather == STORM:
        game.turn.phase = STORMING
    elif weather == CLOUDS:
        game.turn.phase = TAKING_CHIP if any_chip_left(game) else CHOOSING_WEATHER
    else:
        game.turn.phase = CHOOSING_WEATHER if weather == CHOICE else ACTING


cdef inline void take_card(Takenoko* game, int card) noexcept nogil:
    cdef Turn* turn = &game.turn
    receive_card(game, turn.seat, turn.deck, card)
    if turn.round:
        turn.deck, turn.phase = 0, ACTING
    elif turn.deck + 1 < DECKS:
        turn.deck += 1
    elif turn.seat + 1 < game.header.players:
        turn.deck, turn.seat = 0, turn.seat + 1
    else:
        turn.deck, turn.seat, turn.round, turn.phase = 0, 0, 1, ACTING


cdef inline void end_turn(Takenoko* game) noexcept nogil:
    cdef Turn* turn = &game.turn
    cdef int following = turn.seat + 1 if turn.seat + 1 < game.header.players else 0
    game.header.turn_number += 1
    turn.weather = NO_WEATHER
    turn.actions_taken = turn.action_count = 0
    if following == game.emperor or (following == 0 and turn.round == game.max_rounds):
        turn.phase = FINISHED
        return
    turn.seat = following
    turn.round += following == 0
    turn.phase = ACTING if turn.round == 1 else AWAITING_WEATHER


cdef inline void apply_event(Takenoko* game, Event event) noexcept nogil:
    cdef Turn* turn = &game.turn
    cdef int kind = kind_of(event), detail = detail_of(event), seat = turn.seat
    turn.actions_taken |= (kind <= DRAW) << kind
    turn.action_count += kind <= DRAW
    if kind == PLOTS:
        turn.phase = AWAITING_TILES
    elif kind == CHANNEL:
        game.channel_supply -= 1
        add_channels(game, seat, 1)
    elif kind == GARDENER:
        move_gardener(game, plot_at(&game.board, cell_of(event)))
    elif kind == PANDA or kind == STORM_TO:
        move_panda(game, plot_at(&game.board, cell_of(event)))
        turn.phase = ACTING
    elif kind == DRAW:
        turn.deck, turn.phase = detail, AWAITING_CARD
    elif kind == PLACE:
        return_spares(game, detail)
        place_plot(game, detail, cell_of(event))
        turn.phase = ACTING
    elif kind == IRRIGATE:
        add_channels(game, seat, -1)
        lay_channel(game, plot_at(&game.board, cell_of(event)), detail)
    elif kind == IMPROVE:
        add_chips(game, seat, detail, -1)
        put_chip(game, plot_at(&game.board, cell_of(event)), detail)
    elif kind == CLAIM:
        claim(game, seat, detail)
    elif kind == RAIN_ON:
        grow(game, plot_at(&game.board, cell_of(event)))
        turn.phase = ACTING
    elif kind == SKIP:
        turn.phase = ACTING
    elif kind == TAKE:
        game.chip_supply[detail] -= 1
        add_chips(game, seat, detail, 1)
        turn.phase = ACTING
    elif kind == CHOOSE or kind == WEATHER_ROLLED:
        set_weather(game, detail)
    elif kind == END:
        end_turn(game)
    elif kind == CARD_DRAWN:
        take_card(game, detail)
    elif kind == TILES_DRAWN:
        take_drawn(game, event)
        turn.phase = PLACING


@cython.final
cdef class TakenokoRules(Rules):
    cdef int players

    def __cinit__(self, int players):
        static_assert(sizeof(Takenoko) <= sizeof(State))
        self.players = players
        # The empty seats are the end of the struct, and need no copying.
        self.state_size = sizeof(Takenoko) - (NO_SEAT - players) * sizeof(Player)

    def __reduce__(self):
        return TakenokoRules, (self.players,)

    cdef int list_moves(self, const State* state, Move* moves) noexcept nogil:
        return add_legal_moves(moves, <const Takenoko*>state) - moves

    cdef void play(self, State* state, Event event) noexcept nogil:
        apply_event(<Takenoko*>state, event)
        announce_turn(<Takenoko*>state)

    cdef bint accepts_chance(self, const State* state, Event outcome) noexcept nogil:
        cdef const Takenoko* game = <const Takenoko*>state
        cdef int kind = kind_of(outcome), detail = detail_of(outcome)
        if game.turn.phase == AWAITING_WEATHER:
            return kind == WEATHER_ROLLED and detail < NO_WEATHER
        if game.turn.phase == AWAITING_TILES:
            return kind == TILES_DRAWN and can_draw(game, outcome)
        return kind == CARD_DRAWN and (
            detail == UNSEEN_CARD
            or (detail < CARDS and deck_of(detail) == game.turn.deck and game.unseen_cards & CARD_COPIES[detail] != 0)
        )

    cdef Event sample_chance(self, const State* state, Rng* rng) noexcept nogil:
        cdef const Takenoko* game = <const Takenoko*>state
        if game.turn.phase == AWAITING_WEATHER:
            return make_outcome(WEATHER_ROLLED, random_below(rng, NO_WEATHER), 0)
        if game.turn.phase == AWAITING_TILES:
            return sample_draw(game, rng)
        return make_outcome(CARD_DRAWN, random_unseen_card(game, game.turn.deck, rng), 0)

    cdef uint32_t chance_slot(self, const State* state) noexcept nogil:
        cdef const Takenoko* game = <const Takenoko*>state
        cdef uint32_t index = game.header.turn_number
        if game.turn.phase == AWAITING_TILES:
            index = game.board.plots
        elif game.turn.phase == AWAITING_CARD:
            index = game.turn.deck << 8 | game.deck_size[game.turn.deck]
        return game.turn.phase << 16 | index

    cdef Event observe(self, const State* state, Event outcome, int seat) noexcept nogil:
        cdef int kind = kind_of(outcome), count = detail_of(outcome)
        if kind == WEATHER_ROLLED or (<const Takenoko*>state).turn.seat == seat:
            return outcome
        if kind == CARD_DRAWN:
            return make_outcome(CARD_DRAWN, UNSEEN_CARD, 0)
        return make_outcome(TILES_DRAWN, count, bit(4 * count) - 1)

    cdef void forget(self, State* state, int seat) noexcept nogil:
        cdef int other
        forget_pile(<Takenoko*>state, seat)
        for other in range(state.header.players):
            if other != seat:
                forget_hand(<Takenoko*>state, other)

    cdef void sample_world(self, State* state, Rng* rng) noexcept nogil:
        cdef int seat
        for seat in range(state.header.players):
            sample_hand(<Takenoko*>state, seat, rng)
        sample_pile(<Takenoko*>state, rng)

    cdef bint lacks_secrets_of(self, const State* state, int seat) noexcept nogil:
        cdef const Takenoko* game = <const Takenoko*>state
        cdef const Player* player = &game.players[seat]
        if game.turn.phase == PLACING and game.turn.seat == seat and game.pile.drawn[0] == UNSEEN_TILE:
            return True
        return player.unseen[0] | player.unseen[1] | player.unseen[2] != 0

    cdef int score(self, const State* state, int seat) noexcept nogil:
        return (<const Takenoko*>state).players[seat].score

    cdef int tie_break(self, const State* state, int seat) noexcept nogil:
        return (<const Takenoko*>state).players[seat].panda_points

    cdef void rehash(self, State* state) noexcept nogil:
        compute_keys(<Takenoko*>state)

    cdef const char* find_fault(self, const State* state) noexcept nogil:
        return broken_invariant(<const Takenoko*>state)
