from niwashi.engine.takenoko.state cimport Takenoko


cdef void compute_keys(Takenoko* game) noexcept nogil
cdef const char* broken_invariant(const Takenoko* game) noexcept nogil
