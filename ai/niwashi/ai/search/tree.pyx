"""The table of nodes, and the choice of a move inside it."""

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport uint64_t
from libc.string cimport memset

from niwashi.ai.evaluation.numerics cimport index_of_largest, logarithm
from niwashi.ai.search.pages cimport map_pages, unmap_pages
from niwashi.ai.search.ties cimport index_of_best

cdef enum:
    PROBES = 4
    FEWEST_NODES = 256  # if the memory allows
    KEPT_NODES = 32768  # an idle tree holds on to 4 MiB at most


@cython.final
cdef class Tree:
    def __dealloc__(self):
        release(self)

    cdef void reset(self, double wanted, Py_ssize_t memory) except *:
        wanted = max(wanted, <double>FEWEST_NODES)
        self.capacity = PROBES
        while self.capacity < wanted and 2 * self.capacity * <Py_ssize_t>sizeof(Node) <= memory:
            self.capacity *= 2
        if self.capacity > self.allocated:
            release(self)
            self.nodes = <Node*>map_pages(self.capacity * sizeof(Node))
            self.allocated = self.capacity
        self.search += 1
        if self.search == 0:
            memset(self.nodes, 0, self.allocated * sizeof(Node))
            self.search = 1

    cdef void shrink(self) noexcept:
        if self.allocated > KEPT_NODES:
            release(self)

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

    cdef Node* add(self, Key key, const Move* moves, float* priors, int count, uint64_t salt) noexcept nogil:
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
            best = index_of_best(priors, moves, count, salt)
            node.edges[index] = Edge(moves[best], priors[best], 0, 0)
            priors[best] = -1
        return node


cdef void release(Tree tree) noexcept:
    unmap_pages(tree.nodes, tree.allocated * sizeof(Node))
    tree.nodes, tree.allocated = NULL, 0


cdef int choose_edge(const Node* node, const Tuning* tuning, float stakes) noexcept nogil:
    """PUCT. One result is far noisier than the gap between two good moves, so each starts from what its prior says."""
    if node.visits == 0:
        return 0
    cdef float scores[MAX_EDGES]
    cdef float total = 0, expected, weight = tuning.node_prior_visits
    cdef float curiosity = tuning.exploration * stakes * sqrtf(node.visits)
    cdef float slope = tuning.prior_slope * tuning.prior_temperature * stakes
    cdef const Edge* edge
    cdef int index
    for index in range(node.edge_count):
        total += node.edges[index].mean * node.edges[index].visits
    for index in range(node.edge_count):
        edge = &node.edges[index]
        expected = total / node.visits + slope * logarithm(edge.prior / node.edges[0].prior + <float>1e-4)
        scores[index] = (edge.mean * edge.visits + expected * weight + curiosity * edge.prior) / (edge.visits + weight)
    return index_of_largest(scores, node.edge_count)
