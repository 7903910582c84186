# The tree, as a hash table of information sets, so that the orders of a turn's actions meet in one node.
cimport cython
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from niwashi.ai.evaluation.evaluator cimport Value
from niwashi.ai.search.tuning cimport Tuning
from niwashi.engine.core.contract cimport Move
from niwashi.engine.core.hashing cimport Key

cdef enum:
    MAX_EDGES = 12  # a node then fills four cache lines
    ALL_ADMITTED = 255
    PLAYOUTS = 4096


cdef struct Edge:
    Move move
    float prior
    float logit  # less the best one
    uint32_t visits
    float mean  # of the utility for the seat that moves


# A node admits its moves a few at a time as its visits grow, in the order of their priors. Once it is full, a
# newcomer takes the place of the least visited edge.
cdef struct Node:
    Key key
    uint32_t visits
    uint16_t search  # a node of an earlier search is a free slot
    uint8_t edge_count
    uint8_t admitted
    Edge edges[MAX_EDGES]


# What the policy's play from a world to the next chance event comes to.
cdef struct Playout:
    Key key
    uint16_t search
    Value value


cdef struct Choice:
    int edge
    float shortfall  # what it is expected to give away against the best one, for the sake of exploring


@cython.final
cdef class Tree:
    cdef Node* nodes
    cdef Py_ssize_t allocated
    cdef Py_ssize_t capacity  # the part that this search uses: a power of two
    cdef uint16_t search
    cdef Playout playouts[PLAYOUTS]

    # Forget everything, in constant time, and make room for about `wanted` nodes within `memory` bytes.
    cdef void reset(self, double wanted, Py_ssize_t memory) except *
    cdef void shrink(self) noexcept
    cdef Node* find(self, Key key) noexcept nogil
    # Takes the place of a little-visited node when the table is crowded.
    cdef Node* add(self, Key key) noexcept nogil


cdef inline bint wants_more_moves(const Node* node) noexcept nogil:
    return node.admitted != ALL_ADMITTED and 2 * node.visits >= <uint32_t>node.admitted * node.admitted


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


# Overwrites the logits.
cdef void admit_moves(
    Node* node, const Tuning* tuning, const Move* moves, float* logits, int count, uint64_t salt
) noexcept nogil
cdef Choice choose_edge(const Node* node, const Tuning* tuning, float stakes) noexcept nogil
