from niwashi.engine.core.hashing cimport Key
from niwashi.engine.gardens.state cimport Decks, Gardens

cdef Key computed_key(const Gardens* game) noexcept nogil
cdef const char* broken_invariant(const Gardens* game, const Decks* decks) noexcept nogil
