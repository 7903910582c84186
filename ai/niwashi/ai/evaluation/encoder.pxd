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
    MAX_MOVE_FEATURES = 24


cdef class Encoder:
    cdef readonly str version  # names the game and the meaning of the features; weights must match it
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
    int group_start


cdef inline void mark(Writer* writer, int index) noexcept nogil:
    """Add a feature of the current group."""
    writer.next[0] = writer.group_start + index
    writer.next += 1


cdef inline void close_group(Writer* writer, int size) noexcept nogil:
    writer.group_start += size


cdef inline void one_of(Writer* writer, int value, int size) noexcept nogil:
    """A whole group with one feature present; a value out of range counts as the nearest."""
    mark(writer, min(max(value, 0), size - 1))
    close_group(writer, size)
