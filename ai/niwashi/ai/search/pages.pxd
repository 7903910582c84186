# Zeroed memory for a big table, which costs nothing until it is touched.
from posix.mman cimport MAP_ANONYMOUS, MAP_FAILED, MAP_PRIVATE, PROT_READ, PROT_WRITE, madvise, mmap, munmap


cdef extern from *:
    """
    #include <sys/mman.h>
    #ifndef MADV_HUGEPAGE
    #define MADV_HUGEPAGE MADV_NORMAL
    #endif
    """
    enum:
        MADV_HUGEPAGE


cdef inline void* map_pages(size_t size) except NULL:
    cdef void* pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
    if pages == MAP_FAILED:
        raise MemoryError("no memory for the search's table")
    # The first write to a page that was read interrupts every other thread, so few pages let threads scale.
    madvise(pages, size, MADV_HUGEPAGE)
    return pages


cdef inline void unmap_pages(void* pages, size_t size) noexcept:
    if pages != NULL:
        munmap(pages, size)
