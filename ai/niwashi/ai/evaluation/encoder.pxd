# How a game is shown to the net: as short lists of the features that are present. A feature may be listed twice.
#
# Each seat has a tower, with the same weights, which reads the table's features and that seat's. It gives the seat's
# strength and points to come; the mover's tower also rates the moves. So a seat's features must include where it
# stands against its rivals, and one net serves every player count. An instance may keep caches: one for each thread.
from libc.stdint cimport uint16_t

from niwashi.engine.core.contract cimport Move, Rules, State

ctypedef uint16_t Feature

cdef enum:
    MAX_FEATURES = 128  # in the table's list, and in a seat's
    MAX_MOVE_FEATURES = 32


cdef class Encoder:
    # Names the game and the meaning of the features, and weights must match it. Features that are appended keep the
    # version, as older weights give them rows of zeros.
    cdef readonly str version
    cdef readonly int feature_count  # the table's and a seat's features are numbered together, below this
    cdef readonly int move_feature_count

    # Each writes its list and returns the length. The state is a world that isn't over; chance may be the actor.
    # Public facts only. Always called first for a state, so it may prepare what the others need.
    cdef int encode_table(self, Rules rules, const State* state, Feature* features) noexcept nogil
    # What this seat knows, and nothing more.
    cdef int encode_seat(self, const State* state, int seat, Feature* features) noexcept nogil
    # What a legal move achieves. The last `encode_seat` was for the mover in this state.
    cdef int encode_move(self, const State* state, Move move, Feature* features) noexcept nogil


# Writes features of consecutive groups, so that no group's offset is kept by hand.
cdef struct Writer:
    Feature* next
    Feature* last  # of the list's places
    int group_start


cdef inline Writer start_list(Feature* features, int capacity, int group_start) noexcept nogil:
    return Writer(features, features + capacity - 1, group_start)


cdef inline void mark(Writer* writer, int index) noexcept nogil:
    """Add a feature of the current group. A list that is full drops it."""
    writer.next[0] = writer.group_start + index
    writer.next += writer.next != writer.last


cdef inline void close_group(Writer* writer, int size) noexcept nogil:
    writer.group_start += size


cdef inline void one_of(Writer* writer, int value, int size) noexcept nogil:
    """A whole group with one feature present; a value out of range counts as the nearest."""
    mark(writer, min(max(value, 0), size - 1))
    close_group(writer, size)


cdef inline void pair_of(Writer* writer, int first, int firsts, int second, int seconds) noexcept nogil:
    """Like `one_of`, for two values together."""
    mark(writer, min(max(first, 0), firsts - 1) * seconds + min(max(second, 0), seconds - 1))
    close_group(writer, firsts * seconds)
