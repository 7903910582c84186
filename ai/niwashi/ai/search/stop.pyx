"""Ending a search from another thread."""

cimport cython


@cython.final
cdef class StopFlag:
    """Once set, every search that was given this flag returns its best move so far."""

    def set(self):
        store_flag(&self.raised, True, RELAXED)

    def is_set(self):
        return is_raised(self)
