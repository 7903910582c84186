cimport cython
from posix.time cimport CLOCK_MONOTONIC, clock_gettime, timespec


cdef extern from * nogil:
    enum:
        RELAXED "__ATOMIC_RELAXED"
    bint load_flag "__atomic_load_n"(const bint* flag, int order) noexcept
    void store_flag "__atomic_store_n"(bint* flag, bint value, int order) noexcept


@cython.final
cdef class StopFlag:
    cdef bint raised


cdef inline bint is_raised(StopFlag flag) noexcept nogil:
    return load_flag(&flag.raised, RELAXED)


cdef inline double now() noexcept nogil:
    cdef timespec moment
    clock_gettime(CLOCK_MONOTONIC, &moment)
    return moment.tv_sec + moment.tv_nsec * 1e-9
