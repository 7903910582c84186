cimport cython

from niwashi.engine.core.contract cimport Rules, State


@cython.final
cdef class FrozenState:
    cdef readonly Rules rules
    cdef State data  # never changed once Python has seen the object


cdef FrozenState freeze(Rules rules, const State* state)
