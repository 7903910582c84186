"""Games of the net against itself.

A seat tries a few of the policy's moves, finishes the turn after each, and values it in worlds that it has guessed.
That gives the priors of a search among them, whose verdict is the move to play and the policy's target. The value's
target is the TD(λ) return, less the luck of each roll and draw.
"""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memset

from niwashi.ai.evaluation.evaluator cimport Value, add_value, judge
from niwashi.ai.evaluation.guide cimport Guide, list_shortlist
from niwashi.ai.evaluation.numerics cimport index_of_largest, softmax
from niwashi.ai.net.evaluator cimport NetEvaluator
from niwashi.ai.search.playout cimport MAX_WORLDS, appeal_after, gumbel, sample_worlds
from niwashi.ai.search.root cimport Arm, Root
from niwashi.ai.search.stop cimport StopFlag
from niwashi.ai.search.ties cimport index_of_best
from niwashi.ai.search.worker cimport Worker
from niwashi.ai.training.lesson cimport MAX_EVENTS, Step, is_resting
from niwashi.engine.core.contract cimport CHANCE, MAX_MOVES, MAX_SEATS, NOBODY, Event, Move, Rules, State, copy_state
from niwashi.engine.core.frozen cimport FrozenState
from niwashi.engine.core.rng cimport Rng, random_below, random_bits, random_fraction, seeded, stratified

cdef float LAMBDA = 0.75  # for each position that a search would value
cdef float EXPLORATION = 0.04  # the share of decisions that take any of the tried moves
cdef int TRIALS = 5  # a step has room for MAX_RATED
cdef int WORLDS = 2  # in which the end of a turn is valued
cdef float LOOKAHEAD = 0.5  # the share of that value in a move's prior; the rest is the policy's own logit
cdef float TRIAL_TEMPERATURE = 2.5
cdef float TRIAL_MARGIN = 3  # a move drawn so many logits below the favourite is not tried
cdef Py_ssize_t TREE_BYTES = 1 << 24

cdef enum:
    OUTCOMES = 12  # that a roll or a draw is compared with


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
    cdef bint rests[MAX_EVENTS]
    cdef Value luck[MAX_EVENTS]
    cdef Event seen[MAX_SEATS][MAX_EVENTS]
    cdef State opening, view
    cdef int turn_read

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
        cdef Event event
        cdef Py_ssize_t length = 0
        cdef int seat, turn = -1
        self.rules = self.guide.rules = self.evaluator.rules = self.worker.rules = opening.rules
        self.guide.clue_weights, self.opening, self.turn_read = self.evaluator.network.clue_weights, world, -1
        memset(&ending, 0, sizeof(Value))
        with nogil:
            while world.header.actor != NOBODY and length < MAX_EVENTS:
                self.rests[length], turn = is_resting(&world, turn), world.header.turn_number
                self.explored[length] = self.take_step(&world, length)
                event = self.steps[length].event
                self.measure_luck(&world, event, &self.luck[length])
                for seat in range(world.header.players):
                    self.seen[seat][length] = (
                        self.rules.observe(&world, event, seat) if world.header.actor == CHANCE else event
                    )
                self.rules.play(&world, event)
                length += 1
            judge(self.evaluator, &world, &ending)
            self.set_targets(length, ending)
        return (<char*>self.steps)[:length * sizeof(Step)]

    cdef bint take_step(self, const State* world, Py_ssize_t length) except -1 nogil:
        """Return True if the move explores. The target is then the best move's value, or else for now the net's own."""
        cdef Move moves[MAX_MOVES]
        cdef State worlds[MAX_WORLDS]
        cdef Step* step = &self.steps[length]
        cdef float appeal
        cdef int index, count
        memset(step, 0, sizeof(Step))
        if self.rests[length]:
            self.evaluator.evaluate(world, &step.target)
        if world.header.actor == CHANCE:
            step.event = self.rules.sample_chance(world, &self.rng)
            return False
        count = list_shortlist(self.guide, world, moves)
        if count == 1:
            step.event = moves[0]
            return False
        cdef uint64_t salt = random_bits(&self.rng)
        self.pick_trials(world, moves, count, step)
        self.take_view(world, length)
        count = sample_worlds(self.guide, &self.view, WORLDS, &self.rng, worlds)
        for index in range(<int>step.rated):
            appeal = appeal_after(self.guide, self.evaluator, worlds, count, step.moves[index], salt)
            step.preferences[index] += LOOKAHEAD * (appeal - step.preferences[index])
        if self.root.iteration_limit:
            self.search(world, worlds, step)
        count = step.rated
        cdef int best = index_of_best(step.preferences, step.moves, count, salt), chosen = best
        softmax(step.preferences, count)
        if random_fraction(&self.rng) < EXPLORATION:
            chosen = random_below(&self.rng, count)
        step.event = step.moves[chosen]
        if chosen != best:
            copy_state(self.rules, worlds, world)
            self.rules.play(worlds, step.moves[best])
            judge(self.evaluator, worlds, &step.target)
        return chosen != best

    cdef void measure_luck(self, const State* world, Event event, Value* luck) noexcept nogil:
        """How much better an outcome is than those that might have come. Its mean is zero, however wrong the net."""
        cdef Event outcomes[1 + OUTCOMES]
        cdef Value values[1 + OUTCOMES]
        cdef State after
        cdef Rng rng
        cdef int index, first
        memset(luck, 0, sizeof(Value))
        if world.header.actor != CHANCE:
            return
        memset(values, 0, sizeof(values))
        cdef uint64_t seed = random_bits(&self.rng)
        for index in range(1 + OUTCOMES):
            rng = stratified(seed, 0, index)
            outcomes[index], first = self.rules.sample_chance(world, &rng) if index < OUTCOMES else event, 0
            while outcomes[first] != outcomes[index]:
                first += 1
            if first == index:
                copy_state(self.rules, &after, world)
                self.rules.play(&after, outcomes[index])
                judge(self.evaluator, &after, &values[index])
            add_value(luck, &values[first], <float>-1 / OUTCOMES if index < OUTCOMES else 1)

    cdef void pick_trials(self, const State* world, const Move* moves, int count, Step* step) noexcept nogil:
        """The policy's favourite, and others drawn from it, so that it keeps learning about them all."""
        cdef float logits[MAX_MOVES]
        cdef float lots[MAX_MOVES]
        cdef int index, best
        self.evaluator.rate_moves(world, moves, count, logits)
        for index in range(count):
            lots[index] = logits[index] + TRIAL_TEMPERATURE * gumbel(&self.rng)
        best = index_of_largest(logits, count)
        cdef float lowest = logits[best] - TRIAL_MARGIN
        for index in range(min(count, TRIALS)):
            if index > 1 and lots[best] < lowest:
                break
            step.moves[index], step.preferences[index], lots[best] = moves[best], logits[best], -1e30
            step.rated, best = index + 1, index_of_largest(lots, count)

    cdef void take_view(self, const State* world, Py_ssize_t length) noexcept nogil:
        """The mover's. Once in a turn, it also reads the table."""
        copy_state(self.rules, &self.view, world)
        self.rules.forget(&self.view, world.header.actor)
        if self.turn_read != world.header.turn_number:
            self.turn_read = world.header.turn_number
            self.guide.read_table(&self.opening, self.seen[world.header.actor], length)

    cdef int search(self, const State* world, const State* guess, Step* step) except -1 nogil:
        """From the mover's view. It turns the step's preferences from priors into the search's own logits."""
        cdef const Arm* arm
        cdef Value value
        cdef int index, seat = world.header.actor
        self.evaluator.evaluate(guess, &value)
        with gil:
            self.worker.tree.reset(2 * self.root.iteration_limit, TREE_BYTES)
        self.worker.view, self.worker.seed = &self.view, random_bits(&self.rng)
        self.root.seat, self.root.players = seat, world.header.players
        self.root.open(step.moves, step.preferences, step.rated, value.wins[seat], self.worker.seed)
        self.worker.work(INFINITY, INFINITY, self.never, self.never)
        for index in range(self.root.count):
            step.moves[index], step.preferences[index] = self.root.arms[index].move, self.root.logit_of(index)
        arm = &self.root.arms[self.root.ranking[0]]
        # With secrets, the search valued other worlds than this one.
        if arm.visits and memcmp(&self.view.header, &world.header, sizeof(world.header)) == 0:
            for seat in range(world.header.players):
                step.target.wins[seat] = min(max(arm.wins[seat] / arm.visits, 0.0), 1.0)
                step.target.points[seat] = arm.points[seat] / arm.visits
        return 0

    cdef void set_targets(self, Py_ssize_t length, Value later) noexcept nogil:
        cdef Value own
        cdef float kept
        cdef Py_ssize_t index
        for index in range(length - 1, -1, -1):
            own = self.steps[index].target
            # What follows an exploring move says nothing about the position before it.
            if not self.explored[index]:
                add_value(&later, &self.luck[index], -1)
                self.steps[index].target = later
            kept = LAMBDA if self.rests[index] else 1
            memset(&later, 0, sizeof(Value))
            add_value(&later, &self.steps[index].target, kept)
            add_value(&later, &own, 1 - kept)
