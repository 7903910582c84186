"""What a card would bring to any garden, whoever is to move."""

from niwashi.engine.core.bits cimport count_bits
from niwashi.engine.core.frozen cimport FrozenState
from niwashi.engine.gardens.pieces cimport SIDE_LENGTH, SIDES, Card
from niwashi.engine.gardens.scoring cimport complete_pathways, gain_of, stream_points, tree_kind_points
from niwashi.engine.gardens.state cimport Garden, Gardens, extend_garden, total_of


def worth_by_side(FrozenState state not None, int seat, int row, Card card):
    cdef const Garden* garden = &(<const Gardens*>&state.data).gardens[seat]
    cdef Garden extended
    cdef int side
    worths = []
    for side in range(SIDES):
        if garden.rows[row].lengths[side] < SIDE_LENGTH:
            extended = garden[0]
            extend_garden(&extended, row, side, card)
            worths.append((
                total_of(gain_of(garden, row, side, card)),
                stream_points(&extended.layout) - stream_points(&garden.layout),
                kinds_and_pathways(&extended) - kinds_and_pathways(garden),
            ))
    return worths


cdef int kinds_and_pathways(const Garden* garden) noexcept:
    return tree_kind_points(garden) + count_bits(complete_pathways(&garden.layout))
