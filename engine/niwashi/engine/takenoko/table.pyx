"""A state of Takenoko, read from Python. Each property is computed when it is asked for."""

cimport cython

from niwashi.engine.core.bits cimport count_bits, has_bit
from niwashi.engine.core.contract cimport NO_SEAT
from niwashi.engine.core.frozen cimport FrozenState
from niwashi.engine.takenoko cimport state as core
from niwashi.engine.takenoko.draws cimport Draws, list_draws
from niwashi.engine.takenoko.pieces cimport (
    CARD_AT_BIT, CARD_COPIES, CARDS, DECK_SIZE, DECKS, DRAW, SUN, TILES, UNSEEN_TILE, CardSet, claims_for_emperor,
    colour_of, improvement_of,
)
from niwashi.engine.takenoko.pile cimport draw_size, plots_unplaced, tile_on_top

from niwashi.engine.takenoko.model import Cell, Player, Plot, Returned, Side, Supply, Turn
from niwashi.engine.takenoko.names import PHASE_NAMES


cdef tuple cards_in(CardSet cards):
    return tuple([CARD_AT_BIT[index] for index in range(DECKS * DECK_SIZE) if has_bit(cards, index)])


@cython.final
cdef class Table:
    cdef readonly FrozenState state
    cdef const core.Takenoko* game

    def __cinit__(self, FrozenState state not None):
        self.state = state
        self.game = <const core.Takenoko*>&state.data

    @property
    def mirror(self):
        return bool(self.game.mirror)

    @property
    def max_rounds(self):
        return self.game.max_rounds

    @property
    def tile_counts(self):
        return tuple(self.game.tile_counts[:TILES])

    @property
    def turn(self):
        cdef const core.Turn* turn = &self.game.turn
        actions = [action for action in range(DRAW + 1) if has_bit(turn.actions_taken, action)]
        # Only the wind repeats an action, and then there is no other.
        actions += actions[:turn.action_count - len(actions)]
        return Turn(turn.round, turn.seat, PHASE_NAMES[turn.phase], turn.weather, tuple(actions), turn.deck)

    @property
    def actions_left(self):
        return 2 + (self.game.turn.weather == SUN) - self.game.turn.action_count

    @property
    def emperor(self):
        return None if self.game.emperor == NO_SEAT else self.game.emperor

    @property
    def claims_for_emperor(self):
        return claims_for_emperor(self.game.header.players)

    @property
    def supply(self):
        return Supply(
            plots_unplaced(self.game) - self.game.pile.drawn_count,
            self.game.channel_supply,
            tuple(self.game.chip_supply[:sizeof(self.game.chip_supply)]),
            tuple(self.game.deck_size[:DECKS]),
        )

    @property
    def plots(self):
        cdef const core.Board* board = &self.game.board
        return {
            self.cell(plot): Plot(
                colour_of(board.tile[plot]),
                improvement_of(board.tile[plot]),
                has_bit(board.chipped, plot),
                board.height[plot],
                has_bit(board.irrigated, plot),
            )
            for plot in range(1, board.plots)
        }

    @property
    def channels(self):
        return self.sides_where(lambda plot, direction: has_bit(self.game.board.channels[plot], direction))

    @property
    def open_sides(self):
        return self.sides_where(lambda plot, direction: has_bit(self.game.board.open_sides[direction], plot))

    @property
    def sites(self):
        return sorted([Cell.unpack(self.game.board.sites[index]) for index in range(self.game.board.site_count)])

    @property
    def gardener(self):
        return self.cell(self.game.board.gardener)

    @property
    def panda(self):
        return self.cell(self.game.board.panda)

    def player(self, int seat):
        cdef const core.Player* player = self.seated(seat)
        return Player(
            cards_in(player.hand),
            tuple(player.unseen[:DECKS]),
            cards_in(player.claimed),
            tuple(player.eaten[:sizeof(player.eaten)]),
            tuple(player.chips[:sizeof(player.chips)]),
            player.channels,
        )

    def met_cards(self, int seat):
        return cards_in(core.met_cards(self.game, self.seated(seat)))

    @property
    def unseen_cards(self):
        return [count_bits(self.game.unseen_cards & CARD_COPIES[card]) for card in range(CARDS)]

    @property
    def unseen_tiles(self):
        return list(self.game.pile.unseen[:TILES])

    @property
    def drawn(self):
        return tuple(self.game.pile.drawn[:self.game.pile.drawn_count])

    @property
    def next_draws(self):
        return [
            tuple([tile_on_top(self.game, index, half) for index in range(draw_size(self.game))]) for half in range(2)
        ]

    @property
    def draw_odds(self):
        cdef Draws draws
        list_draws(self.game, &draws)
        return {draws.outcomes[index]: draws.odds[index] for index in range(draws.count)}

    @property
    def leftover_tiles(self):
        return tuple([tile for tile in range(TILES) if has_bit(self.game.pile.leftover_tiles, tile)])

    @property
    def returned(self):
        cdef const core.Pile* pile = &self.game.pile
        groups = []
        for draw in range(pile.head // 2, (pile.tail + 1) // 2):
            tiles = tuple(pile.returned[max(2 * draw, pile.head):min(2 * draw + 2, pile.tail)])
            candidates = self.leftover_tiles if 2 * draw < pile.head else ()
            if UNSEEN_TILE in tiles:
                tiles = candidates
            if tiles and pile.returned_by[draw] != NO_SEAT:
                groups.append(Returned(draw, pile.returned_by[draw], tiles, () if candidates == tiles else candidates))
        return groups

    cdef const core.Player* seated(self, int seat) except NULL:
        if not 0 <= seat < self.game.header.players:
            raise IndexError(seat)
        return &self.game.players[seat]

    cdef object cell(self, core.Plot plot):
        return Cell.unpack(self.game.board.cell[plot])

    cdef list sides_where(self, holds):
        return sorted([
            Side(self.cell(plot), self.cell(self.game.board.neighbour[plot][direction]))
            for plot in range(self.game.board.plots)
            for direction in range(3)
            if holds(plot, direction)
        ])
