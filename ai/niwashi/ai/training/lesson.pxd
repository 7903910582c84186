# What self-play hands to the learner: lessons, one for a position, and one long run of their feature lists.
from libc.stdint cimport uint8_t, uint32_t

from niwashi.engine.core.contract cimport MAX_SEATS

cdef enum:
    MAX_RATED = 6  # moves compared at one decision


cdef struct Lesson:
    uint32_t start  # of its lists: the table's, each seat's, each rated move's
    uint8_t players
    uint8_t mover
    uint8_t rated  # 0 where there was nothing to decide
    uint8_t table_length
    uint8_t seat_lengths[MAX_SEATS]
    uint8_t move_lengths[MAX_RATED]
    float wins[MAX_SEATS]
    float points_to_come[MAX_SEATS]
    float lead_to_come[MAX_SEATS]
    float preferences[MAX_RATED]  # they sum to 1
