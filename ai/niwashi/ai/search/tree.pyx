"""The table of nodes, and the choice of a move inside it."""

cimport cython
from libc.math cimport sqrtf
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from niwashi.ai.numerics cimport index_of_largest

cdef enum:
    PROBES = 4
    FEWEST_NODES = 256
    KEPT_NODES = 32768  # an idle tree holds on to 4 MiB at most


@cython.final
cdef class Tree:
    def __dealloc__(self):
        free(self.nodes)

    cdef void reset(self, double wanted, Py_ssize_t memory) except *:
        self.capacity = FEWEST_NODES
        while self.capacity < wanted and 2 * self.capacity * <Py_ssize_t>sizeof(Node) <= memory:
            self.capacity *= 2
        if self.capacity > self.allocated:
            free(self.nodes)
            self.allocated = 0
            self.nodes = <Node*>calloc(self.capacity, sizeof(Node))
            if self.nodes == NULL:
                raise MemoryError("no memory for the search's tree")
            self.allocated = self.capacity
        self.search += 1
        if self.search == 0:
            memset(self.nodes, 0, self.allocated * sizeof(Node))
            self.search = 1

    cdef void shrink(self) noexcept:
        if self.allocated > KEPT_NODES:
            free(self.nodes)
            self.nodes, self.allocated = NULL, 0

    cdef Node* find(self, Key key) noexcept nogil:
        cdef Node* node
        cdef int probe
        for probe in range(PROBES):
            node = &self.nodes[(key + probe) & (self.capacity - 1)]
            if node.search != self.search:
                break
            if node.key == key:
                return node
        return NULL

    cdef Node* add(self, Key key, const Move* moves, float* priors, int count) noexcept nogil:
        cdef Node* node = NULL
        cdef Node* slot
        cdef int probe, index, best
        for probe in range(PROBES):
            slot = &self.nodes[(key + probe) & (self.capacity - 1)]
            if slot.search != self.search:
                node = slot
                break
            if node == NULL or slot.visits < node.visits:
                node = slot
        node.key, node.search, node.visits = key, self.search, 0
        node.edge_count = min(count, <int>MAX_EDGES)
        for index in range(node.edge_count):
            best = index_of_largest(priors, count)
            node.edges[index] = Edge(moves[best], priors[best], 0, 0)
            priors[best] = -1
        return node


cdef int choose_edge(const Node* node, float exploration, float untried_penalty) noexcept nogil:
    """PUCT. A move starts out as a little worse than the node's mean, as if by one visit."""
    if node.visits == 0:
        return 0
    cdef float scores[MAX_EDGES]
    cdef float total = 0, curiosity = exploration * sqrtf(node.visits)
    cdef const Edge* edge
    cdef int index
    for index in range(node.edge_count):
        total += node.edges[index].mean * node.edges[index].visits
    cdef float untried = total / node.visits - untried_penalty
    for index in range(node.edge_count):
        edge = &node.edges[index]
        scores[index] = (edge.mean * edge.visits + untried + curiosity * edge.prior) / (edge.visits + 1)
    return index_of_largest(scores, node.edge_count)
