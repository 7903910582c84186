# The tree, as a hash table of information sets, so that the orders of a turn's actions meet in one node.
cimport cython
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from niwashi.ai.search.tuning cimport Tuning
from niwashi.engine.core.contract cimport Move
from niwashi.engine.core.hashing cimport Key

cdef enum:
    MAX_EDGES = 7  # the moves with the best priors; a node then fills two cache lines


cdef struct Edge:
    Move move
    float prior
    uint32_t visits
    float mean  # of the utility for the seat that moves


cdef struct Node:
    Key key
    uint32_t visits
    uint16_t search  # a node of an earlier search is a free slot
    uint16_t edge_count
    Edge edges[MAX_EDGES]


@cython.final
cdef class Tree:
    cdef Node* nodes
    cdef Py_ssize_t allocated
    cdef Py_ssize_t capacity  # the part that this search uses: a power of two
    cdef uint16_t search

    # Forget everything, in constant time, and make room for about `wanted` nodes within `memory` bytes.
    cdef void reset(self, double wanted, Py_ssize_t memory) except *
    cdef void shrink(self) noexcept
    cdef Node* find(self, Key key) noexcept nogil
    # Takes the place of a little-visited node when the table is crowded.
    cdef Node* add(self, Key key, const Move* moves, float* priors, int count, uint64_t salt) noexcept nogil


cdef inline void learn(Node* node, int choice, float utility) noexcept nogil:
    cdef Edge* edge = &node.edges[choice]
    node.visits += 1
    edge.visits += 1
    edge.mean += (utility - edge.mean) / edge.visits


cdef inline Move most_visited(const Node* node) noexcept nogil:
    cdef int index, best = 0
    for index in range(1, node.edge_count):
        if node.edges[index].visits > node.edges[best].visits:
            best = index
    return node.edges[best].move


cdef int choose_edge(const Node* node, const Tuning* tuning, float stakes) noexcept nogil
