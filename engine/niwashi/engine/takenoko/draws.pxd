# The odds of the next draw of plots, as a view knows the pile.
from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from niwashi.engine.core.bits cimport has_bit
from niwashi.engine.core.contract cimport Event
from niwashi.engine.takenoko.pieces cimport TILES, TILES_DRAWN, UNSEEN_TILE, make_outcome
from niwashi.engine.takenoko.pile cimport draw_size, tile_on_top
from niwashi.engine.takenoko.state cimport Takenoko

cdef enum:
    MAX_DRAWS = 364  # the ways to take three of twelve tiles, with repeats


cdef struct Draws:
    int count
    Event outcomes[MAX_DRAWS]
    double odds[MAX_DRAWS]


# A draw whose unseen plots are being filled in, one by one.
cdef struct Filling:
    int size
    int tiles[3]  # the first `size`, and then zeros
    unsigned leftover_tiles
    uint8_t unseen[TILES]


cdef inline void list_draws(const Takenoko* game, Draws* draws) noexcept nogil:
    cdef Filling filling
    cdef int half, index
    filling.size, filling.leftover_tiles = draw_size(game), game.pile.leftover_tiles
    memcpy(filling.unseen, game.pile.unseen, TILES)
    memset(draws.odds, 0, sizeof(draws.odds))
    for half in range(2):
        for index in range(3):
            filling.tiles[index] = tile_on_top(game, index, half) if index < filling.size else 0
        fill_in(&filling, 0, 0.5, draws)
    draws.count = 0
    for index in range(MAX_DRAWS):
        if draws.odds[index]:
            draws.outcomes[draws.count], draws.odds[draws.count] = draws.outcomes[index], draws.odds[index]
            draws.count += 1


cdef inline void fill_in(Filling* filling, int index, double odds, Draws* draws) noexcept nogil:
    while index < filling.size and filling.tiles[index] != UNSEEN_TILE:
        index += 1
    if index == filling.size:
        add_draw(filling, odds, draws)
        return
    cdef unsigned among = filling.leftover_tiles if index == 0 else 0
    if not count_unseen(filling, among):
        among = (1 << TILES) - 1
    cdef int tile, copies, total = count_unseen(filling, among)
    for tile in range(TILES):
        copies = filling.unseen[tile]
        if copies and has_bit(among, tile):
            filling.tiles[index], filling.unseen[tile] = tile, copies - 1
            fill_in(filling, index + 1, odds * copies / total, draws)
            filling.tiles[index], filling.unseen[tile] = UNSEEN_TILE, copies


cdef inline int count_unseen(const Filling* filling, unsigned among) noexcept nogil:
    cdef int tile, total = 0
    for tile in range(TILES):
        total += filling.unseen[tile] * has_bit(among, tile)
    return total


cdef inline void add_draw(const Filling* filling, double odds, Draws* draws) noexcept nogil:
    """Every order of the same tiles has one slot: their rank among the sorted triples, in dictionary order."""
    cdef const int* tiles = filling.tiles
    cdef int low = min(tiles[0], tiles[1], tiles[2]), high = max(tiles[0], tiles[1], tiles[2])
    cdef int middle = tiles[0] + tiles[1] + tiles[2] - low - high
    cdef int first = TILES - 1 - low, second = TILES - 1 - middle, third = TILES - 1 - high
    cdef int slot = MAX_DRAWS - 1 - (first * (first + 1) * (first + 2) // 6 + second * (second + 1) // 2 + third)
    cdef int packed = (low | middle << 4 | high << 8) >> 4 * (3 - filling.size)
    draws.outcomes[slot] = make_outcome(TILES_DRAWN, filling.size, packed)
    draws.odds[slot] += odds
