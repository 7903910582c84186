# Self-play gives steps, one for each event of a game. They are stored as they are, and the learner gets them as
# lessons: one for a position, with one long run of their feature lists.
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from niwashi.ai.evaluation.evaluator cimport Value
from niwashi.engine.core.contract cimport CHANCE, MAX_SEATS, Event, Move, State

cdef enum:
    MAX_RATED = 8  # moves compared at one decision
    MAX_EVENTS = 4096  # a longer game is cut off there


# `games.py` has the same fields as a NumPy type.
cdef struct Step:
    Event event
    Value target  # for the position before the event
    uint64_t rated  # 0 where there was nothing to decide
    Move moves[MAX_RATED]
    float preferences[MAX_RATED]  # they sum to 1


cdef struct Lesson:
    uint32_t start  # of its lists: the table's, each seat's, each rated move's
    uint8_t players
    uint8_t mover
    uint8_t rated
    uint8_t table_length
    uint8_t seat_lengths[MAX_SEATS]
    uint8_t move_lengths[MAX_RATED]
    float value_weight
    float wins[MAX_SEATS]
    float points_to_come[MAX_SEATS]
    float preferences[MAX_RATED]


cdef inline bint is_resting(const State* world, int turn_before) noexcept nogil:
    """Whether a search would value this position: it finishes a turn, unless chance comes first."""
    return world.header.actor == CHANCE or world.header.turn_number != turn_before
