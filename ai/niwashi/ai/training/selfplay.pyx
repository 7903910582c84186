"""Games of the net against itself.

A seat tries a few of the policy's moves, and finishes the turn after each. That gives the priors of a search among
them, whose verdict is the move to play and the policy's target. The value's target is the TD(λ) return.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memcpy, memset

from niwashi.ai.evaluation.evaluator cimport Value, add_value, judge
from niwashi.ai.evaluation.guide cimport Guide, list_shortlist
from niwashi.ai.evaluation.numerics cimport index_of_largest, softmax
from niwashi.ai.net.evaluator cimport NetEvaluator
from niwashi.ai.search.playout cimport appeal_after, gumbel
from niwashi.ai.search.root cimport Arm, Root
from niwashi.ai.search.stop cimport StopFlag
from niwashi.ai.search.ties cimport index_of_best
from niwashi.ai.search.worker cimport Worker
from niwashi.ai.training.lesson cimport MAX_EVENTS, MAX_RATED, Step
from niwashi.engine.core.contract cimport CHANCE, MAX_MOVES, NOBODY, Move, Rules, State, copy_state
from niwashi.engine.core.frozen cimport FrozenState
from niwashi.engine.core.rng cimport Rng, random_below, random_bits, random_fraction, seeded

cdef float LAMBDA = 0.85  # for each event
cdef float EXPLORATION = 0.02  # the share of decisions that take any of the tried moves
cdef float TRIAL_TEMPERATURE = 2.5
cdef Py_ssize_t TREE_BYTES = 1 << 24


@cython.final
cdef class SelfPlay:
    cdef NetEvaluator evaluator
    cdef Guide guide
    cdef Rules rules
    cdef Root root
    cdef Worker worker
    cdef StopFlag never
    cdef Rng rng
    cdef Step steps[MAX_EVENTS]
    cdef bint explored[MAX_EVENTS]

    def __cinit__(
        self, NetEvaluator evaluator not None, Guide guide not None, parameters, int iterations, uint64_t seed
    ):
        self.evaluator, self.guide, self.rng = evaluator, guide, seeded(seed, 0)
        self.root, self.worker, self.never = Root(), Worker(), StopFlag()
        self.root.tuning, self.root.iteration_limit, self.root.threads = vars(parameters), iterations, 1
        self.worker.guide, self.worker.evaluator, self.worker.root = guide, evaluator, self.root

    def play(self, FrozenState opening not None):
        cdef State world = opening.data
        cdef Value ending
        cdef Py_ssize_t length = 0
        self.rules = self.guide.rules = self.evaluator.rules = self.worker.rules = opening.rules
        self.guide.read_table(&world, NULL, 0)  # the searches sample hands by counting
        memset(&ending, 0, sizeof(Value))
        with nogil:
            while world.header.actor != NOBODY and length < MAX_EVENTS:
                self.explored[length] = self.take_step(&world, &self.steps[length])
                self.rules.play(&world, self.steps[length].event)
                length += 1
            judge(self.evaluator, &world, &ending)
            self.set_targets(length, ending)
        return (<char*>self.steps)[:length * sizeof(Step)]

    cdef bint take_step(self, const State* world, Step* step) except -1 nogil:
        """Leave the position's own value as the target for now. Return True if the move explores."""
        cdef Move moves[MAX_MOVES]
        cdef int index, count
        memset(step, 0, sizeof(Step))
        self.evaluator.evaluate(world, &step.target)
        if world.header.actor == CHANCE:
            step.event = self.rules.sample_chance(world, &self.rng)
            return False
        count = list_shortlist(self.guide, world, moves)
        if count == 1:
            step.event = moves[0]
            return False
        step.rated = count = self.pick_trials(world, moves, count, step.moves)
        cdef uint64_t salt = random_bits(&self.rng)
        for index in range(count):
            step.preferences[index] = appeal_after(self.guide, self.evaluator, world, step.moves[index], salt)
        if self.root.iteration_limit:
            self.search(world, step)
        cdef int best = index_of_best(step.preferences, step.moves, count, salt), chosen = best
        softmax(step.preferences, count)
        if random_fraction(&self.rng) < EXPLORATION:
            chosen = random_below(&self.rng, count)
        step.event = step.moves[chosen]
        return chosen != best

    cdef int pick_trials(self, const State* world, const Move* moves, int count, Move* trials) noexcept nogil:
        """The policy's favourite, and others drawn from it, so that it keeps learning about them all."""
        cdef float logits[MAX_MOVES]
        cdef int index, best, tried = min(count, <int>MAX_RATED)
        if count == tried:
            memcpy(trials, moves, count * sizeof(Move))
            return count
        self.evaluator.rate_moves(world, moves, count, logits)
        logits[index_of_largest(logits, count)] = 1e30
        for index in range(count):
            logits[index] += TRIAL_TEMPERATURE * gumbel(&self.rng)
        for index in range(tried):
            best = index_of_largest(logits, count)
            trials[index], logits[best] = moves[best], -1e30
        return tried

    cdef int search(self, const State* world, Step* step) except -1 nogil:
        """From the mover's view. It turns the step's preferences from priors into the search's own logits."""
        cdef State view
        cdef const Arm* arm
        cdef int index, seat = world.header.actor
        copy_state(self.rules, &view, world)
        self.rules.forget(&view, seat)
        with gil:
            self.worker.tree.reset(2 * self.root.iteration_limit, TREE_BYTES)
        self.worker.view, self.worker.seed = &view, random_bits(&self.rng)
        self.root.seat, self.root.players = seat, world.header.players
        self.root.open(step.moves, step.preferences, step.rated, step.target.wins[seat], self.worker.seed)
        self.worker.work(INFINITY, INFINITY, self.never, self.never)
        for index in range(self.root.count):
            step.moves[index], step.preferences[index] = self.root.arms[index].move, self.root.logit_of(index)
        arm = &self.root.arms[self.root.ranking[0]]
        # With secrets, the search valued other worlds than this one.
        if arm.visits and memcmp(&view.header, &world.header, sizeof(view.header)) == 0:
            for seat in range(world.header.players):
                step.target.wins[seat] = min(max(arm.wins[seat] / arm.visits, 0.0), 1.0)
                step.target.points[seat] = arm.points[seat] / arm.visits
        return 0

    cdef void set_targets(self, Py_ssize_t length, Value later) noexcept nogil:
        cdef Value own
        cdef Py_ssize_t index
        for index in range(length - 1, -1, -1):
            own = self.steps[index].target
            # What follows an exploring move says nothing about the position before it.
            if not self.explored[index]:
                self.steps[index].target = later
            memset(&later, 0, sizeof(Value))
            add_value(&later, &self.steps[index].target, LAMBDA)
            add_value(&later, &own, 1 - LAMBDA)
