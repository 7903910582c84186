from niwashi.engine.gardens.state cimport Decks, Gardens
from niwashi.engine.hashing cimport Key

cdef Key computed_key(const Gardens* game) noexcept nogil
cdef const char* broken_invariant(const Gardens* game, const Decks* decks) noexcept nogil
