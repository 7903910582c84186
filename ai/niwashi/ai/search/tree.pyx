"""The table of nodes, and the choice of a move inside it."""

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport uint64_t
from libc.string cimport memset

from niwashi.ai.evaluation.numerics cimport exponential, index_of_largest
from niwashi.ai.search.pages cimport map_pages, unmap_pages
from niwashi.ai.search.ties cimport index_of_best
from niwashi.engine.core.bits cimport has_bit

cdef float LOWEST_LOGIT = -14

cdef enum:
    PROBES = 4
    NEWCOMERS = 3
    FEWEST_NODES = 256  # if the memory allows
    KEPT_NODES = 16384  # an idle tree holds on to 4 MiB at most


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
            memset(self.playouts, 0, sizeof(self.playouts))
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

    cdef Node* add(self, Key key) noexcept nogil:
        cdef Node* node = NULL
        cdef Node* slot
        cdef int probe
        for probe in range(PROBES):
            slot = &self.nodes[(key + probe) & (self.capacity - 1)]
            if slot.search != self.search:
                node = slot
                break
            if node == NULL or slot.visits < node.visits:
                node = slot
        node.key, node.search = key, self.search
        node.visits = node.edge_count = node.admitted = 0
        return node


cdef void release(Tree tree) noexcept:
    unmap_pages(tree.nodes, tree.allocated * sizeof(Node))
    tree.nodes, tree.allocated = NULL, 0


cdef void admit_moves(
    Node* node, const Tuning* tuning, const Move* moves, float* logits, int count, uint64_t salt
) noexcept nogil:
    cdef float top = logits[index_of_largest(logits, count)], total = 0, logit
    cdef float coolness = 1 / tuning.prior_temperature
    cdef int rank, best, wanted = min(node.admitted + NEWCOMERS if node.admitted else tuning.first_edges, count)
    cdef unsigned taken = 0
    for rank in range(count):
        total += exponential((logits[rank] - top) * coolness)
    for rank in range(wanted):
        best = index_of_best(logits, moves, count, salt)
        logit, logits[best] = logits[best] - top, -1e30
        if rank >= node.admitted:
            node.edges[place_for_edge(node, &taken)] = Edge(
                moves[best], exponential(logit * coolness) / total, max(logit, LOWEST_LOGIT), 0, 0
            )
    node.admitted = ALL_ADMITTED if wanted == count else min(wanted, <int>ALL_ADMITTED)


cdef inline int place_for_edge(Node* node, unsigned* taken) noexcept nogil:
    """A free place, or the least visited of those that this admission hasn't taken."""
    cdef int index, place = node.edge_count
    if place < MAX_EDGES:
        node.edge_count += 1
    else:
        place = 0
        for index in range(MAX_EDGES):
            if has_bit(taken[0], place) or (
                not has_bit(taken[0], index) and node.edges[index].visits <= node.edges[place].visits
            ):
                place = index
    taken[0] |= 1 << place
    return place


cdef Choice choose_edge(const Node* node, const Tuning* tuning, float stakes) noexcept nogil:
    """PUCT. One result is far noisier than the gap between two good moves, so each starts from what its prior says."""
    if node.visits == 0:
        return Choice(0, 0)
    cdef float beliefs[MAX_EDGES]
    cdef float scores[MAX_EDGES]
    cdef float level = 0, visits = 1e-6, share, weight = tuning.node_prior_visits
    cdef float curiosity = tuning.exploration * stakes * sqrtf(node.visits), slope = tuning.prior_slope * stakes
    cdef const Edge* edge
    cdef int index
    for index in range(node.edge_count):
        edge = &node.edges[index]
        level += (edge.mean - slope * edge.logit) * edge.visits
        visits += edge.visits
    level /= visits
    for index in range(node.edge_count):
        edge = &node.edges[index]
        share = 1 / (edge.visits + weight)
        beliefs[index] = (edge.mean * edge.visits + (level + slope * edge.logit) * weight) * share
        scores[index] = beliefs[index] + curiosity * edge.prior * share
    index = index_of_largest(scores, node.edge_count)
    return Choice(index, beliefs[index_of_largest(beliefs, node.edge_count)] - beliefs[index])
