"""A solver's transposition table."""

cimport cython
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

cdef enum:
    FIRST_CAPACITY = 512
    GROWTH = 4


@cython.final
cdef class TranspositionTable:
    def __cinit__(self, size_t memory):
        self.memory, self.capacity = memory, FIRST_CAPACITY
        self.entries = <Entry*>calloc(self.capacity, sizeof(Entry))
        if self.entries == NULL:
            raise MemoryError("no memory for the solver's table")

    def __dealloc__(self):
        free(self.entries)

    cdef const void* find(self, Key key) noexcept nogil:
        cdef const Entry* entry = &self.entries[key & (self.capacity - 1)]
        return &entry.finding[0] if entry.key == key and key else NULL

    cdef void store(self, Key key, const void* finding) noexcept nogil:
        cdef Entry* slot = &self.entries[key & (self.capacity - 1)]
        self.used += slot.key == 0
        slot.key = key
        memcpy(slot.finding, finding, FINDING_SIZE)
        # The old entries and the new are both held while it grows.
        if 2 * self.used > self.capacity and (GROWTH + 1) * self.capacity * sizeof(Entry) <= self.memory:
            grow(self)


cdef void grow(TranspositionTable table) noexcept nogil:
    cdef size_t index, capacity = GROWTH * table.capacity
    cdef Entry* entries = <Entry*>calloc(capacity, sizeof(Entry))
    if entries == NULL:
        table.memory = 0
        return
    for index in range(table.capacity):
        if table.entries[index].key:
            entries[table.entries[index].key & (capacity - 1)] = table.entries[index]
    free(table.entries)
    table.entries, table.capacity = entries, capacity
