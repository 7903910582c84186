"""The turn that ends the game, by expectimax on the mover's view. It plays for its share of the win, then for points.

The rivals move no more, so their scores and their points from panda cards are final and public. Their hands matter only
as cards that a draw can't give, which leaves every unseen card of a deck as likely as any other.
"""

cimport cython
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcmp

from niwashi.ai.search.ties cimport lot_of
from niwashi.ai.solver.contract cimport Solver, count_node, has_failed
from niwashi.ai.solver.transpositions cimport FINDING_SIZE
from niwashi.ai.takenoko.ceiling cimport may_score
from niwashi.ai.takenoko.pruning cimport Aims, Order, aims_of, keep_useful, needs_plots, order_after
from niwashi.ai.takenoko.reach cimport Means, actions_left, means_of, uses_left, within_reach
from niwashi.engine.core.bits cimport bit, count_bits, has_bit, lowest_bit, pop_bit
from niwashi.engine.core.contract cimport MAX_MOVES, NO_SEAT, Event, Move, State, leading_seats, static_assert
from niwashi.engine.core.frozen cimport FrozenState
from niwashi.engine.core.hashing cimport Key, scramble
from niwashi.engine.takenoko.draws cimport Draws, list_draws
from niwashi.engine.takenoko.pieces cimport (
    CARD_AT_BIT, CARD_COPIES, CARD_DRAWN, CARD_POINTS, CLAIM, COLOURS, DECK_SIZE, DRAW, EMPEROR_POINTS, END, GREEN,
    IMPROVE, IRRIGATE, PANDA_CARDS, PANDA_DECK, PANDA_MIXED, PINK, PLACE, PLOT_DECK, PLOTS, TILES, WATERSHED, WIND,
    YELLOW, CardSet, cards_of_deck, claims_for_emperor, colour_of, detail_of, drawn_tile, first_copy, kind_of,
    make_move, make_outcome,
)
from niwashi.engine.takenoko.pile cimport plots_unplaced
from niwashi.engine.takenoko.state cimport CHOOSING_WEATHER, RAINING, STORMING, Pile, Player, Takenoko, Turn

cdef enum:
    NO_MOVE = 0xFFFFFF  # a move to draw plots is 0
    UNWANTED_TILE = TILES
    ANY_TILES = TILES + 1
    NO_TILE = TILES + 2
    DRAWS_PER_NODE = 16  # weighing so many takes as long as visiting a position
    DIGITS = 12  # of the figures stated, so that odds which sum to a certainty say so

cdef Order ANY_ORDER = Order(0, 0)


# What the mover can expect.
cdef struct Odds:
    double win
    double points


cdef inline int64_t merit(Odds odds) noexcept nogil:
    """Rounded, so that the order of a sum decides nothing."""
    return <int64_t>(odds.win * (1 << 30) + 0.5) << 26 | <int64_t>(odds.points * (1 << 16) + 0.5)


cdef inline Odds better(Odds first, Odds second) noexcept nogil:
    return second if merit(second) > merit(first) else first


cdef inline void add_share(Odds* mean, Odds odds, double share) noexcept nogil:
    mean.win += share * odds.win
    mean.points += share * odds.points


cdef inline uint64_t preference(Move move, uint64_t salt) noexcept nogil:
    """Among equals: a claim, the end of the turn, an action, and last a channel or a chip. Then by lot."""
    cdef int kind = kind_of(move)
    cdef uint64_t rank = 3 if kind == CLAIM else 2 if kind == END else kind != IRRIGATE and kind != IMPROVE
    return rank << 62 | lot_of(move, salt) >> 2


cdef inline Key layout_key_of(const Takenoko* game, CardSet hand, int tile_kind) noexcept nogil:
    """Once only a plot, channels and chips are left to lay, the pawns and the bamboo no longer matter."""
    cdef const Player* player = &game.players[game.turn.seat]
    cdef uint64_t stock = player.score << 8 | player.panda_points
    cdef int colour
    stock = ((stock << 8 | player.claims) << 8 | player.channels) << 8 | player.chips[WATERSHED]
    for colour in range(COLOURS if hand & cards_of_deck(PANDA_DECK) else 0):
        stock = stock << 8 | player.eaten[colour]
    hand &= cards_of_deck(PLOT_DECK) | game.board.met_cards | cards_of_deck(PANDA_DECK)
    return game.board.layout_key ^ scramble(scramble(hand | <uint64_t>tile_kind << 48) + stock)


cdef inline Key key_of(const Takenoko* game, const Aims* aims, int tile_kind) noexcept nogil:
    """Cards out of reach are left out, so that lines which differ only in those meet. So is the pile: see `place`."""
    if actions_left(game) == (tile_kind != NO_TILE):
        return layout_key_of(game, aims.hand, tile_kind)
    cdef Key cards = scramble(scramble(aims.hand | <uint64_t>tile_kind << 48) + aims.decks)
    return game.header.public_key ^ scramble(cards + (<uint64_t>aims.order.changed << 32 | aims.order.barred))


cdef inline CardSet copies_of(int card, int count) noexcept nogil:
    """The first so many, or all."""
    return CARD_COPIES[card] & first_copy(card) * (bit(min(count, <int>DECK_SIZE)) - 1)


@cython.final
cdef class LastTurn(Solver):
    cdef const Takenoko* start
    cdef unsigned rivals  # a bit for each seat that wins if the mover doesn't
    cdef int to_beat  # their score and tie-break
    cdef uint64_t seed
    cdef Move best_move  # of all the legal ones, once it is known
    cdef Odds best
    cdef Draws draws  # of the turn's last draw of plots,
    cdef Pile pile  # from this pile

    def __cinit__(self, FrozenState root not None, adviser, memory, stop):
        static_assert(sizeof(Odds) == FINDING_SIZE)
        self.start, self.best_move = <const Takenoko*>&root.data, NO_MOVE
        cdef State without_mover = root.data
        without_mover.header.departed |= bit(self.start.turn.seat)
        self.rivals = leading_seats(self.rules, &without_mover)
        cdef const Player* rival = &self.start.players[lowest_bit(self.rivals)]
        self.to_beat = rival.score << 8 | rival.panda_points

    @staticmethod
    def applies(FrozenState view not None):
        cdef const Takenoko* game = <const Takenoko*>&view.data
        cdef int following = (game.turn.seat + 1) % game.header.players
        return following == game.emperor or (following == 0 and game.turn.round == game.max_rounds)

    @staticmethod
    def likely_nodes(FrozenState view not None, bint ignores_points):
        """Most turns that have hardly begun take more than this, and nearly all others take a few thousand at most."""
        cdef const Turn* turn = &(<const Takenoko*>&view.data).turn
        if ignores_points:
            return 0
        if turn.phase == CHOOSING_WEATHER:
            return 32_000
        if turn.phase == STORMING or (turn.weather == WIND and turn.action_count == 0):
            return 8_000
        return 4_000 if turn.phase == RAINING else 0

    @staticmethod
    def can_ignore_points(view):
        return True

    def likeliest_first(self, list moves not None, uint64_t seed):
        """Given every legal move, it finds the best outright, which is far quicker than valuing each."""
        self.seed = seed
        if len(moves) == len(self.root.legal_moves()):
            with nogil:
                self.best_move = self.choose(self.start, &self.best)
        ranks = [(move == self.best_move, preference(move, self.salt(self.start)), move) for move in moves]
        return [move for _, _, move in sorted(ranks, reverse=True)]

    def solve(self, Move move, floor=None):
        cdef Odds odds = self.best
        cdef Aims aims
        if move != self.best_move and (self.best_move == NO_MOVE or floor is None):
            with nogil:
                aims = aims_of(self.start, ANY_ORDER)
                odds = self.try_move(self.start, &aims, move, False, 0)
        if has_failed(self):
            return None
        win = round(odds.win, DIGITS)
        wins = [has_bit(self.rivals, seat) * (1 - win) / count_bits(self.rivals) for seat in range(self.root.players)]
        points = [float(score) for score in self.root.scores]
        wins[self.start.turn.seat], points[self.start.turn.seat] = win, round(odds.points, DIGITS)
        return merit(odds), tuple(wins), tuple(points)

    def plan(self, Move move):
        cdef Takenoko game = self.start[0]
        cdef Odds odds
        plan = []
        while not plan or not has_failed(self):
            plan.append(move)
            self.rules.play(<State*>&game, move)
            if game.header.actor < 0:
                break
            with nogil:
                move = self.choose(&game, &odds)
        return plan

    cdef inline uint64_t salt(self, const Takenoko* game) noexcept nogil:
        return scramble(self.seed) ^ game.header.public_key

    cdef Move choose(self, const Takenoko* game, Odds* best) noexcept nogil:
        """A best move and its odds. Unlike `search`, it tries every useful move, so that their order can't decide."""
        cdef Move moves[MAX_MOVES]
        cdef Move move, chosen = NO_MOVE
        cdef Aims aims = aims_of(game, ANY_ORDER)
        cdef uint64_t salt = self.salt(game)
        cdef Odds odds
        cdef bint is_preferred
        best[0] = self.settled(game)
        for move in moves[:keep_useful(game, &aims, moves, self.rules.list_moves(<const State*>game, moves))]:
            if self.ignores_points and merit(best[0]) == self.most_merit(game, &aims):
                break
            odds = self.try_move(game, &aims, move, True, 0)
            if self.gave_up:
                return NO_MOVE
            is_preferred = chosen != NO_MOVE and preference(move, salt) > preference(chosen, salt)
            if merit(odds) + is_preferred > merit(best[0]):
                chosen, best[0] = move, odds
        return self.wind_up(game) if chosen == NO_MOVE else chosen

    cdef Move wind_up(self, const Takenoko* game) noexcept nogil:
        """Nothing more can be gained: make the best claims, and finish the turn."""
        cdef Move moves[MAX_MOVES]
        cdef Move move, chosen = NO_MOVE
        cdef Takenoko after
        cdef uint64_t salt = self.salt(game)
        for move in moves[:self.rules.list_moves(<const State*>game, moves)]:
            if kind_of(move) == CLAIM:
                self.play(&after, game, move, 0)
                if merit(self.settled(&after)) < merit(self.settled(game)):
                    continue
            if chosen == NO_MOVE or preference(move, salt) > preference(chosen, salt):
                chosen = move
        return chosen

    cdef Odds search(self, const Takenoko* game, Order order, int depth) noexcept nogil:
        """The odds of the best line that keeps to the order."""
        cdef Move moves[MAX_MOVES]
        cdef Move move
        cdef Aims aims = aims_of(game, order)
        cdef Odds best = self.settled(game)
        cdef int64_t most = self.most_merit(game, &aims)
        if merit(best) == most:
            return best
        cdef Key key = key_of(game, &aims, NO_TILE)
        cdef const Odds* known = <const Odds*>self.table.find(key)
        if known != NULL:
            return known[0]
        for move in moves[:keep_useful(game, &aims, moves, self.rules.list_moves(<const State*>game, moves))]:
            best = better(best, self.try_move(game, &aims, move, True, depth))
            if self.gave_up:
                return best
            if merit(best) == most:
                break
        self.table.store(key, &best)
        return best

    cdef inline int64_t most_merit(self, const Takenoko* game, const Aims* aims) noexcept nogil:
        """What no line from here can beat, or -1 if that isn't worth knowing."""
        if self.ignores_points:
            return merit(Odds(may_score(game, aims, self.to_beat >> 8), 0))
        return -1 if aims.decks else merit(self.after_claiming(game, aims.hand))

    cdef Odds try_move(
        self, const Takenoko* game, const Aims* aims, Move move, bint in_order, int depth
    ) noexcept nogil:
        """`in_order`, it may fall short of the move's odds, but only where another move has them too."""
        cdef Takenoko after
        if kind_of(move) == PLOTS:
            return self.draw_plots(game, aims, depth + 1)
        self.play(&after, game, move, depth)
        if kind_of(move) == END or self.gave_up:
            return self.after_claiming(&after, 0)
        if kind_of(move) == DRAW:
            return self.draw_card(&after, depth + 1)
        cdef Order order = order_after(aims.order, game, move, &after.board) if in_order else ANY_ORDER
        return self.search(&after, order, depth + 1)

    cdef inline void play(self, Takenoko* after, const Takenoko* game, Event event, int depth) noexcept nogil:
        after[0] = game[0]
        self.rules.play(<State*>after, event)
        count_node(self, depth)

    cdef Odds draw_card(self, const Takenoko* game, int depth) noexcept nogil:
        """One of the cards out of reach stands for them all."""
        cdef Means means = means_of(game, actions_left(game), True)
        cdef CardSet alike, unseen = game.unseen_cards & cards_of_deck(game.turn.deck), rest = unseen
        cdef CardSet useless = unseen & ~within_reach(game, unseen, &means)
        cdef Odds mean = Odds(0, 0)
        cdef Takenoko after
        cdef int card
        while rest and not self.gave_up:
            card = CARD_AT_BIT[lowest_bit(rest)]
            alike = useless if useless & CARD_COPIES[card] else unseen & CARD_COPIES[card]
            self.play(&after, game, make_outcome(CARD_DRAWN, card, 0), depth)
            add_share(&mean, self.search(&after, ANY_ORDER, depth), <double>count_bits(alike) / count_bits(unseen))
            rest &= ~alike
        return mean

    cdef Odds draw_plots(self, const Takenoko* game, const Aims* aims, int depth) noexcept nogil:
        """In the turn's last draw a plot is worth the same whatever comes with it, and unwanted colours are alike."""
        cdef Odds by_kind[TILES + 1]
        cdef Odds best, mean = Odds(0, 0)
        cdef unsigned valued = 0
        cdef Event outcome
        cdef int draw, index, tile, kind
        if uses_left(game, PLOTS, aims.means.actions) > 1 and plots_unplaced(game) > 1:
            return self.draw_first_plots(game, depth)
        # Only the wind brings one garden about with different piles.
        cdef Key key = key_of(game, aims, ANY_TILES)
        cdef const Odds* known = NULL if game.turn.weather == WIND else <const Odds*>self.table.find(key)
        if known != NULL:
            return known[0]
        if not self.draws.count or memcmp(&self.pile, &game.pile, sizeof(Pile)):
            self.pile = game.pile
            list_draws(game, &self.draws)
        for draw in range(self.draws.count):
            best, outcome = Odds(0, 0), self.draws.outcomes[draw]
            for index in range(detail_of(outcome)):
                tile = drawn_tile(outcome, index)
                kind = tile if has_bit(aims.colours, colour_of(tile)) else UNWANTED_TILE
                if not has_bit(valued, kind):
                    by_kind[kind] = self.place_last(game, outcome, tile, key_of(game, aims, kind), depth)
                    valued |= bit(kind)
                best = better(best, by_kind[kind])
            add_share(&mean, best, self.draws.odds[draw])
            if draw % DRAWS_PER_NODE == 0:
                count_node(self, depth)
        if not self.gave_up and game.turn.weather != WIND:
            self.table.store(key, &mean)
        return mean

    cdef Odds draw_first_plots(self, const Takenoko* game, int depth) noexcept nogil:
        """The wind allows a second draw, whose odds depend on all that this one shows."""
        cdef Draws draws
        cdef Odds best, mean = Odds(0, 0)
        cdef int draw, index, tile
        list_draws(game, &draws)
        for draw in range(draws.count):
            best = Odds(0, 0)
            for index in range(detail_of(draws.outcomes[draw])):
                tile = drawn_tile(draws.outcomes[draw], index)
                if index == 0 or tile != drawn_tile(draws.outcomes[draw], index - 1):
                    best = better(best, self.place(game, draws.outcomes[draw], tile, True, depth))
            add_share(&mean, best, draws.odds[draw])
        return mean

    cdef Odds place_last(self, const Takenoko* game, Event outcome, int tile, Key key, int depth) noexcept nogil:
        cdef const Odds* known = <const Odds*>self.table.find(key)
        if known != NULL:
            return known[0]
        cdef Odds best = self.place(game, outcome, tile, False, depth)
        if not self.gave_up:
            self.table.store(key, &best)
        return best

    cdef Odds place(self, const Takenoko* game, Event outcome, int tile, bint draws_again, int depth) noexcept nogil:
        """Draw plots, and place this one on its best site.

        Only here can one garden come with different piles. So a second draw is weighed outside the table.
        """
        cdef Takenoko drawn, placed
        cdef Odds best = Odds(0, 0)
        cdef Aims aims
        cdef int site
        if self.gave_up:
            return best
        self.play(&drawn, game, make_move(PLOTS, 0, 0), depth)
        self.rules.play(<State*>&drawn, outcome)
        for site in range(drawn.board.site_count):
            self.play(&placed, &drawn, make_move(PLACE, tile, drawn.board.sites[site]), depth)
            best = better(best, self.search(&placed, Order(bit(PLOTS), 0), depth + 1))
            if draws_again:
                aims = aims_of(&placed, ANY_ORDER)
                if needs_plots(&aims):
                    best = better(best, self.draw_plots(&placed, &aims, depth + 1))
        return best

    cdef inline Odds settled(self, const Takenoko* game) noexcept nogil:
        """After the best claims that can be made now. Only the mixed panda cards compete with others for sections."""
        cdef const Player* player = &game.players[game.turn.seat]
        cdef int mixed, colour, most_mixed = min(player.eaten[GREEN], player.eaten[YELLOW], player.eaten[PINK])
        cdef Odds best = Odds(0, 0)
        cdef CardSet cards
        for mixed in range(min(most_mixed, count_bits(player.hand & CARD_COPIES[PANDA_MIXED])) + 1):
            cards = game.board.met_cards | copies_of(PANDA_MIXED, mixed)
            for colour in range(COLOURS):
                cards |= copies_of(PANDA_CARDS + colour, (player.eaten[colour] - mixed) // 2)
            best = better(best, self.after_claiming(game, player.hand & cards))
        return best

    cdef inline Odds after_claiming(self, const Takenoko* game, CardSet cards) noexcept nogil:
        cdef const Player* player = &game.players[game.turn.seat]
        cdef int card, score = player.score, panda_points = player.panda_points
        if game.emperor == NO_SEAT and player.claims + count_bits(cards) >= claims_for_emperor(game.header.players):
            score += EMPEROR_POINTS
        while cards:
            card = CARD_AT_BIT[pop_bit(&cards)]
            score += CARD_POINTS[card]
            panda_points += CARD_POINTS[card] * (card >= PANDA_CARDS)
        cdef int standing = score << 8 | panda_points
        score *= not self.ignores_points
        if standing < self.to_beat or has_bit(game.header.departed, game.turn.seat):
            return Odds(0, score)
        return Odds(1 if standing > self.to_beat else 1.0 / (1 + count_bits(self.rivals)), score)
