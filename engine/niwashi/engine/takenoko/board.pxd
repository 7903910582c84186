from niwashi.engine.takenoko.pieces cimport FERTILIZER, FULL_HEIGHT, Cell, improvement_of
from niwashi.engine.takenoko.state cimport Board, Plot, Takenoko, set_height


cdef void start_board(Board* board) noexcept nogil
cdef Plot place_plot(Takenoko* game, int tile, Cell site) noexcept nogil
cdef void lay_channel(Takenoko* game, Plot plot, int direction) noexcept nogil
cdef void put_chip(Takenoko* game, Plot plot, int improvement) noexcept nogil


cdef inline int height_after_growth(const Board* board, Plot plot) noexcept nogil:
    return min(board.height[plot] + 1 + (improvement_of(board.tile[plot]) == FERTILIZER), <int>FULL_HEIGHT)


cdef inline void grow(Takenoko* game, Plot plot) noexcept nogil:
    set_height(game, plot, height_after_growth(&game.board, plot))
