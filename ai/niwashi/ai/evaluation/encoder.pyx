"""The base of every game's features. `encoder.pxd` says what each method promises."""


cdef class Encoder:
    cdef int encode_table(self, Rules rules, const State* state, Feature* features) noexcept nogil:
        return 0

    cdef int encode_seat(self, const State* state, int seat, Feature* features) noexcept nogil:
        return 0

    cdef int encode_move(self, const State* state, Move move, Feature* features) noexcept nogil:
        return 0
