"""Single-observer ISMCTS, after Cowling, Powley and Whitehouse (2012), with nothing added.

Each iteration samples a world, descends by UCB among the moves that are legal in it, adds one node, and plays the
game out at random. Chance is sampled on the way down and has no nodes.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY, sqrtf
from libc.stdint cimport INT32_MAX, uint64_t
from libc.stdlib cimport free, realloc

from niwashi.ai.evaluation.numerics cimport logarithm
from niwashi.ai.search.stop cimport now
from niwashi.engine.core.bits cimport count_bits, has_bit
from niwashi.engine.core.contract cimport (
    CHANCE, MAX_MOVES, NOBODY, Move, Rules, State, copy_state, leading_seats, play_out,
)
from niwashi.engine.core.frozen cimport FrozenState
from niwashi.engine.core.rng cimport Rng, random_below, seeded

cdef enum:
    ROOT = 0  # also ends a list of children, since the root is nobody's child
    FIRST_CAPACITY = 1024
    MAX_NODES = 1 << 21
    SIGNAL_INTERVAL = 1024  # iterations between looks for Ctrl-C
    SOLO_POINTS_SCALE = 25  # alone, the reward is the score, scaled to vary about as much as a win does


cdef struct Node:
    Move move
    int mover
    int parent
    int first_child
    int next_sibling
    int visits
    int availability  # the visits to the parent in which this move was legal
    float reward  # the mover's, summed over the visits


def textbook_move(FrozenState view not None, time, iterations, float exploration, uint64_t seed):
    """The most visited move, after `time` seconds or `iterations`, whichever comes first. None is no limit."""
    if view.data.header.actor < 0:
        raise ValueError("no seat is to move")
    cdef double deadline = INFINITY if time is None else now() + time
    cdef int limit = INT32_MAX if iterations is None else iterations
    cdef Tree tree = Tree(view.rules, exploration, seed)
    with nogil:
        tree.iterate(&view.data)
        while tree.nodes[ROOT].visits < limit and now() < deadline:
            tree.iterate(&view.data)
            if tree.nodes[ROOT].visits % SIGNAL_INTERVAL == 0:
                with gil:
                    PyErr_CheckSignals()
    return tree.most_visited()


cdef inline bint take(Move* moves, int* count, Move move) noexcept nogil:
    """Remove a move from a list, if it is there."""
    cdef int index
    for index in range(count[0]):
        if moves[index] == move:
            count[0] -= 1
            moves[index] = moves[count[0]]
            return True
    return False


@cython.final
cdef class Tree:
    cdef Rules rules
    cdef Rng rng
    cdef float exploration
    cdef Node* nodes
    cdef int size, capacity

    def __cinit__(self, Rules rules, float exploration, uint64_t seed):
        self.rules = rules
        self.rng = seeded(seed, 0)
        self.exploration = exploration
        if not self.make_room():
            raise MemoryError
        self.nodes[ROOT] = Node(0, 0, ROOT, ROOT, ROOT, 0, 0, 0)
        self.size = 1

    def __dealloc__(self):
        free(self.nodes)

    cdef void iterate(self, const State* view) noexcept nogil:
        cdef State world
        copy_state(self.rules, &world, view)
        self.rules.sample_world(&world, &self.rng)
        cdef int leaf = self.descend(&world)
        play_out(self.rules, &world, &self.rng)
        self.back_up(leaf, &world)

    cdef int descend(self, State* world) noexcept nogil:
        """Play down the tree until a node is added, the tree is full or the game ends."""
        cdef int child, node = ROOT
        while world.header.actor != NOBODY:
            if world.header.actor == CHANCE:
                self.rules.play(world, self.rules.sample_chance(world, &self.rng))
                continue
            child = self.select(node, world)
            if child == ROOT:
                break
            node = child
            self.rules.play(world, self.nodes[node].move)
            if self.nodes[node].visits == 0:
                break
        return node

    cdef int select(self, int parent, const State* world) noexcept nogil:
        """A new child for a legal move that hasn't been tried, or else the legal child with the highest bound."""
        cdef Move untried[MAX_MOVES]
        cdef int count = self.rules.list_moves(world, untried)
        cdef int best = ROOT, child = self.nodes[parent].first_child
        cdef float bound, top = -INFINITY
        cdef Node* node
        while child != ROOT:
            node = &self.nodes[child]
            if node.mover == world.header.actor and take(untried, &count, node.move):
                node.availability += 1
                bound = node.reward / node.visits + self.exploration * sqrtf(logarithm(node.availability) / node.visits)
                if bound > top:
                    best, top = child, bound
            child = node.next_sibling
        if count and self.make_room():
            return self.add_child(parent, untried[random_below(&self.rng, count)], world.header.actor)
        return best

    cdef int add_child(self, int parent, Move move, int mover) noexcept nogil:
        self.nodes[self.size] = Node(move, mover, parent, ROOT, self.nodes[parent].first_child, 0, 1, 0)
        self.nodes[parent].first_child = self.size
        self.size += 1
        return self.size - 1

    cdef bint make_room(self) noexcept nogil:
        if self.size < self.capacity:
            return True
        cdef int capacity = max(2 * self.capacity, <int>FIRST_CAPACITY)
        cdef Node* nodes = <Node*>realloc(self.nodes, capacity * sizeof(Node)) if capacity <= MAX_NODES else NULL
        if nodes != NULL:
            self.nodes, self.capacity = nodes, capacity
        return nodes != NULL

    cdef void back_up(self, int leaf, const State* end) noexcept nogil:
        cdef unsigned winners = leading_seats(self.rules, end)
        cdef Node* node
        self.nodes[ROOT].visits += 1
        while leaf != ROOT:
            node = &self.nodes[leaf]
            node.visits += 1
            if end.header.players == 1:
                node.reward += <float>self.rules.score(end, 0) / <float>SOLO_POINTS_SCALE
            elif has_bit(winners, node.mover):
                node.reward += <float>1 / count_bits(winners)
            leaf = node.parent

    cdef Move most_visited(self) noexcept nogil:
        """Of moves with equal visits, the one with the most reward."""
        cdef Node* best = &self.nodes[self.nodes[ROOT].first_child]
        cdef Node* node = best
        while node.next_sibling != ROOT:
            node = &self.nodes[node.next_sibling]
            if node.visits > best.visits or (node.visits == best.visits and node.reward > best.reward):
                best = node
        return best.move
