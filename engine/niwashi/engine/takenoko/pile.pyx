"""The pile of plots, and what a view knows of it. `Pile` in `state.pxd` gives the layout.

A view remembers the plots that its seat put back until a hidden draw takes them. They then count as unseen again.
"""

from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from niwashi.engine.core.bits cimport has_bit, is_single_bit, lowest_bit
from niwashi.engine.core.contract cimport NO_SEAT
from niwashi.engine.core.hashing cimport Key, zobrist
from niwashi.engine.core.rng cimport random_below
from niwashi.engine.takenoko.pieces cimport TILES, TILES_DRAWN, UNSEEN_TILE, detail_of, drawn_tile, make_outcome
from niwashi.engine.takenoko.state cimport DRAWN_KEY, LEFTOVER_KEY, RETURNED_KEY, Pile

cdef enum:
    ANY_TILE = 0xFFF


cdef bint can_draw(const Takenoko* game, Event outcome) noexcept nogil:
    cdef int count = draw_size(game), index
    cdef int wanted[UNSEEN_TILE + 1]
    if detail_of(outcome) != count:
        return False
    memset(wanted, 0, sizeof(wanted))
    for index in range(count):
        wanted[drawn_tile(outcome, index)] += 1
        if index and drawn_tile(outcome, index) < drawn_tile(outcome, index - 1):
            return False
    if wanted[UNSEEN_TILE] == count:
        return True
    if drawn_tile(outcome, count - 1) >= TILES:
        return False
    return can_supply(game, wanted, 0) or (splits_pair(game) and can_supply(game, wanted, 1))


cdef Event sample_draw(const Takenoko* game, Rng* rng) noexcept nogil:
    cdef const Pile* pile = &game.pile
    cdef int count = draw_size(game), index, half = random_below(rng, 2)
    cdef uint8_t unseen[TILES]
    cdef uint8_t tiles[3]
    memcpy(unseen, pile.unseen, TILES)
    for index in range(count):
        tiles[index] = tile_on_top(game, index, half)
        if tiles[index] == UNSEEN_TILE:
            tiles[index] = pick_tile(unseen, pile.leftover_tiles if index == 0 else 0, rng)
    sort_tiles(tiles, count)
    return make_outcome(TILES_DRAWN, count, pack_tiles(tiles, count))


cdef void take_drawn(Takenoko* game, Event outcome) noexcept nogil:
    cdef Pile* pile = &game.pile
    cdef int index, count = detail_of(outcome)
    pile.drawn_count = count
    for index in range(count):
        pile.drawn[index] = drawn_tile(outcome, index)
    toggle_drawn_key(game)
    if not draws_from_shuffled(game):
        take_returned(game)
    if pile.drawn[0] != UNSEEN_TILE:
        for index in range(count):
            pile.unseen[pile.drawn[index]] -= 1


cdef void return_spares(Takenoko* game, int placed) noexcept nogil:
    """Put the drawn plots under the pile, but for the one placed."""
    cdef Pile* pile = &game.pile
    cdef int index, used = 0
    toggle_drawn_key(game)
    if pile.drawn[0] == UNSEEN_TILE:
        pile.unseen[placed] -= 1
    else:
        while pile.drawn[used] != placed:
            used += 1
    pile.returned_by[pile.tail // 2] = game.turn.seat
    for index in range(pile.drawn_count):
        if index != used:
            pile.returned[pile.tail] = pile.drawn[index]
            toggle_slot_key(game, pile.tail)
            pile.tail += 1
    pile.drawn_count = 0


cdef void sample_pile(Takenoko* game, Rng* rng) noexcept nogil:
    cdef Pile* pile = &game.pile
    cdef int slot, index
    for slot in range(pile.head, pile.tail):
        if pile.returned[slot] != UNSEEN_TILE:
            continue
        toggle_slot_key(game, slot)
        pile.returned[slot] = pick_tile(pile.unseen, pile.leftover_tiles if slot == pile.head else 0, rng)
        if slot % 2 == 0 and slot + 1 < pile.tail:
            pile.returned[slot + 1] = pick_tile(pile.unseen, 0, rng)
            sort_tiles(&pile.returned[slot], 2)
            toggle_slot_key(game, slot + 1)
        toggle_slot_key(game, slot)
    if pile.drawn_count and pile.drawn[0] == UNSEEN_TILE:
        for index in range(pile.drawn_count):
            pile.drawn[index] = pick_tile(pile.unseen, 0, rng)
        sort_tiles(pile.drawn, pile.drawn_count)
        toggle_drawn_key(game)


cdef void forget_pile(Takenoko* game, int seat) noexcept nogil:
    cdef Pile* pile = &game.pile
    cdef int slot, index
    cdef bint is_own
    toggle_pile_keys(game)
    for slot in range(pile.head, pile.tail):
        is_own = seat != NO_SEAT and pile.returned_by[slot // 2] == seat
        if is_leftover(pile, slot):
            pile.leftover_tiles *= is_own
            is_own = is_single_bit(pile.leftover_tiles)
        if not is_own:
            lose_sight(pile, &pile.returned[slot])
    if game.turn.seat != seat:
        for index in range(pile.drawn_count):
            lose_sight(pile, &pile.drawn[index])
    toggle_pile_keys(game)


cdef void toggle_pile_keys(Takenoko* game) noexcept nogil:
    cdef int slot
    for slot in range(game.pile.head, game.pile.tail):
        toggle_slot_key(game, slot)
    toggle_drawn_key(game)


cdef inline bint draws_from_shuffled(const Takenoko* game) noexcept nogil:
    return game.board.plots <= SHUFFLED_DRAWS


cdef inline bint splits_pair(const Takenoko* game) noexcept nogil:
    return not draws_from_shuffled(game) and draw_size(game) == 3 and game.pile.head % 2 == 0


cdef inline bint is_leftover(const Pile* pile, int slot) noexcept nogil:
    return slot == pile.head and slot % 2 == 1


cdef int tile_on_top(const Takenoko* game, int index, int half) noexcept nogil:
    """A tile of the next draw, which takes this `half` of any pair that it splits."""
    if draws_from_shuffled(game):
        return UNSEEN_TILE
    return game.pile.returned[game.pile.head + index + (half if index == 2 and splits_pair(game) else 0)]


cdef inline bint can_supply(const Takenoko* game, const int* wanted, int half) noexcept nogil:
    cdef int known[UNSEEN_TILE + 1]
    cdef int index, tile
    memset(known, 0, sizeof(known))
    for index in range(draw_size(game)):
        known[tile_on_top(game, index, half)] += 1
    for tile in range(TILES):
        if not known[tile] <= wanted[tile] <= known[tile] + game.pile.unseen[tile]:
            return False
    return True


cdef inline void take_returned(Takenoko* game) noexcept nogil:
    """Count as unseen every slot that the draw touches, then put back what is known of a leftover."""
    cdef Pile* pile = &game.pile
    cdef bint splits = splits_pair(game)
    cdef unsigned recorded = 0, remembered = 0
    cdef int slot, owner, leftover = pile.head + pile.drawn_count
    if splits and pile.returned[leftover] != UNSEEN_TILE:
        owner = pile.returned_by[leftover // 2]
        recorded = possible_leftovers(pile, True, True)
        remembered = possible_leftovers(pile, game.turn.seat == owner, pile.returned_by[pile.head // 2] == owner)
    for slot in range(pile.head, leftover + splits):
        toggle_slot_key(game, slot)
        lose_sight(pile, &pile.returned[slot])
    pile.head = leftover
    pile.leftover_tiles = remembered
    if is_single_bit(recorded):
        pile.returned[leftover] = lowest_bit(recorded)
        pile.unseen[pile.returned[leftover]] -= 1
    if splits:
        toggle_slot_key(game, leftover)


cdef inline unsigned possible_leftovers(const Pile* pile, bint sees_draw, bint knows_first_pair) noexcept nogil:
    """What a draw may leave of the pair that it splits, to someone who knows that pair."""
    cdef const uint8_t* top = &pile.returned[pile.head]
    cdef unsigned taken = ANY_TILE
    if sees_draw and pile.drawn[0] != UNSEEN_TILE:
        if knows_first_pair and top[0] != UNSEEN_TILE:
            taken = 1 << (pile.drawn[0] + pile.drawn[1] + pile.drawn[2] - top[0] - top[1])
        else:
            taken = 1 << pile.drawn[0] | 1 << pile.drawn[1] | 1 << pile.drawn[2]
    return has_bit(taken, top[2]) << top[3] | has_bit(taken, top[3]) << top[2]


cdef inline void lose_sight(Pile* pile, uint8_t* tile) noexcept nogil:
    if tile[0] != UNSEEN_TILE:
        pile.unseen[tile[0]] += 1
        tile[0] = UNSEEN_TILE


cdef inline int pick_tile(uint8_t* counts, unsigned preferred, Rng* rng) noexcept nogil:
    """Take one plot at random from those counted: one of the preferred tiles, if any is left."""
    cdef int tile, total = 0, ticket, passed = 0, picked = 0
    if not preferred:
        preferred = ANY_TILE
    for tile in range(TILES):
        total += counts[tile] * has_bit(preferred, tile)
    if not total and preferred != ANY_TILE:
        return pick_tile(counts, ANY_TILE, rng)
    ticket = random_below(rng, total)
    for tile in range(TILES - 1):
        passed += counts[tile] * has_bit(preferred, tile)
        picked += passed <= ticket
    counts[picked] -= 1
    return picked


cdef inline void sort_tiles(uint8_t* tiles, int count) noexcept nogil:
    cdef int first, second
    for first in range(count - 1):
        for second in range(first + 1, count):
            tiles[first], tiles[second] = min(tiles[first], tiles[second]), max(tiles[first], tiles[second])


cdef inline int pack_tiles(const uint8_t* tiles, int count) noexcept nogil:
    cdef int index, packed = 0
    for index in range(count):
        packed |= tiles[index] << 4 * index
    return packed


cdef inline void toggle_drawn_key(Takenoko* game) noexcept nogil:
    cdef const Pile* pile = &game.pile
    if pile.drawn_count and pile.drawn[0] != UNSEEN_TILE:
        game.header.private_keys[game.turn.seat] ^= zobrist(
            DRAWN_KEY, game.turn.seat, pack_tiles(pile.drawn, pile.drawn_count)
        )


cdef inline void toggle_slot_key(Takenoko* game, int slot) noexcept nogil:
    """A slot is the secret of the seat that filled it. Of a leftover that seat knows only `leftover_tiles`."""
    cdef const Pile* pile = &game.pile
    cdef Key* keys = game.header.private_keys
    cdef int owner = pile.returned_by[slot // 2]
    if is_leftover(pile, slot):
        if pile.leftover_tiles:
            keys[owner] ^= zobrist(LEFTOVER_KEY, owner, pile.leftover_tiles)
        owner = NO_SEAT
    if pile.returned[slot] != UNSEEN_TILE:
        keys[owner] ^= zobrist(RETURNED_KEY, owner << 8 | slot, pile.returned[slot])
