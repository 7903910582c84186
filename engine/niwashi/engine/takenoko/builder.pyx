"""Laying out a table that has no history. A step that the box or the board does not allow returns False."""

cimport cython
from libc.string cimport memset

from niwashi.engine.core.bits cimport bit, has_bit
from niwashi.engine.core.contract cimport NO_SEAT, Rules, State, copy_state
from niwashi.engine.core.frozen cimport FrozenState, freeze
from niwashi.engine.takenoko.audit cimport compute_keys
from niwashi.engine.takenoko.board cimport lay_channel, place_plot, put_chip
from niwashi.engine.takenoko.hands cimport award_emperor, receive_card, score_card
from niwashi.engine.takenoko.pieces cimport (
    CARD_COPIES, PILE_SIZE, UNSEEN_CARD, UNSEEN_TILE, Cell, deck_of, make_tile,
)
from niwashi.engine.takenoko.pile cimport slots_drawn, slots_filled
from niwashi.engine.takenoko.rules cimport announce_turn
from niwashi.engine.takenoko.state cimport (
    FINISHED, NO_PLOT, RETURNED_PAIRS, RETURNED_SLOTS, Pile, Plot, Takenoko, plot_at, set_height,
)

from niwashi.engine.takenoko.names import PHASE_NAMES


@cython.final
cdef class Builder:
    cdef Rules rules
    cdef State data
    cdef Takenoko* game

    def __cinit__(self, FrozenState opening not None):
        self.rules = opening.rules
        copy_state(self.rules, &self.data, &opening.data)
        self.game = <Takenoko*>&self.data

    def finish(self):
        compute_keys(self.game)
        announce_turn(self.game)
        return freeze(self.rules, &self.data)

    def take_tile(self, int tile):
        if not self.game.pile.unseen[tile]:
            return False
        self.game.pile.unseen[tile] -= 1
        return True

    def take_chips(self, int improvement, int count):
        if count > self.game.chip_supply[improvement]:
            return False
        self.game.chip_supply[improvement] -= count
        return True

    def take_channels(self, int count):
        if count > self.game.channel_supply:
            return False
        self.game.channel_supply -= count
        return True

    def place(self, cell, plot):
        cdef Cell site = cell.packed
        cdef int index
        for index in range(self.game.board.site_count):
            if self.game.board.sites[index] == site and self.game.board.plots <= PILE_SIZE:
                place_plot(self.game, make_tile(plot.colour, 0 if plot.is_chipped else plot.improvement), site)
                if plot.is_chipped:
                    put_chip(self.game, self.game.board.plots - 1, plot.improvement)
                return True
        return False

    def lay(self, side):
        cdef Plot plot = plot_at(&self.game.board, side.first.packed)
        cdef int direction = side.direction
        if not has_bit(self.game.board.open_sides[direction], plot):
            return False
        lay_channel(self.game, plot, direction)
        return True

    def set_height(self, cell, int height):
        cdef Plot plot = plot_at(&self.game.board, cell.packed)
        if not has_bit(self.game.board.irrigated, plot):
            return height == 0
        set_height(self.game, plot, height)
        return True

    def put_pawn(self, str pawn, cell):
        cdef Plot plot = plot_at(&self.game.board, cell.packed)
        if plot == NO_PLOT:
            return False
        if pawn == "panda":
            self.game.board.panda = plot
        else:
            self.game.board.gardener = plot
        return True

    def give_card(self, int seat, int card, bint is_claimed):
        if not self.game.unseen_cards & CARD_COPIES[card] or not self.game.deck_size[deck_of(card)]:
            return False
        receive_card(self.game, seat, deck_of(card), card)
        if is_claimed:
            score_card(self.game, seat, card)
        return True

    def give_hidden_cards(self, int seat, int deck, int count):
        if count > self.game.deck_size[deck]:
            return False
        for _ in range(count):
            receive_card(self.game, seat, deck, UNSEEN_CARD)
        return True

    def give_pieces(self, int seat, player):
        self.game.players[seat].eaten = player.eaten
        self.game.players[seat].chips = player.chips
        self.game.players[seat].channels = player.channels

    def give_emperor(self, int seat):
        award_emperor(self.game, seat)

    def set_turn(self, turn):
        cdef int phase = PHASE_NAMES.index(turn.phase)
        self.game.turn.round = turn.round
        self.game.turn.seat = turn.seat
        self.game.turn.phase = phase
        self.game.turn.weather = turn.weather
        self.game.turn.actions_taken = sum({bit(action) for action in turn.actions})
        self.game.turn.action_count = len(turn.actions)
        self.game.turn.deck = turn.deck
        if turn.round:
            self.game.header.turn_number = (turn.round - 1) * self.game.header.players + turn.seat + (phase == FINISHED)

    def set_pile(self, drawn):
        cdef Pile* pile = &self.game.pile
        cdef int placed = self.game.board.plots - 1
        memset(pile.returned, UNSEEN_TILE, RETURNED_SLOTS)
        memset(pile.returned_by, NO_SEAT, RETURNED_PAIRS)
        pile.head = slots_drawn(placed + (len(drawn) > 0))
        pile.tail = slots_filled(placed)
        pile.drawn_count = len(drawn)
        for index, tile in enumerate(sorted(drawn)):
            pile.drawn[index] = tile

    def plots_left_of(self, int draw):
        return max(0, min(2 * draw + 2, self.game.pile.tail) - max(2 * draw, self.game.pile.head))

    def remember(self, returned):
        cdef Pile* pile = &self.game.pile
        cdef int draw = returned.draw, slot = max(2 * draw, pile.head)
        tiles = sorted(returned.tiles)
        pile.returned_by[draw] = returned.seat
        if slot > 2 * draw:
            tiles = sorted(set(tiles))
            pile.leftover_tiles = sum([bit(tile) for tile in {*tiles, *returned.candidates}])
            if len(tiles) > 1:
                return any([pile.unseen[tile] for tile in tiles])
        for index, tile in enumerate(tiles):
            if not self.take_tile(tile):
                return False
            pile.returned[slot + index] = tile
        return True
