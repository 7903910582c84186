"""One search at a time, from setting it up to its results. Reusing a searcher keeps a call's fixed cost low."""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from niwashi.ai.evaluation.evaluator cimport Evaluator, Value, add_value, judge
from niwashi.ai.evaluation.guide cimport Guide
from niwashi.ai.evaluation.numerics cimport index_of_largest
from niwashi.ai.net.network cimport Network
from niwashi.ai.search.playout cimport MAX_WORLDS, appeal_after, careful_move, policy_move, sample_worlds
from niwashi.ai.search.rivals cimport rivals_with_habits
from niwashi.ai.search.root cimport POINTS, WIN, Root
from niwashi.ai.search.stop cimport StopFlag, now
from niwashi.ai.search.ties cimport index_of_best
from niwashi.ai.search.worker cimport Worker
from niwashi.engine.core.contract cimport MAX_MOVES, Event, Move, State
from niwashi.engine.core.frozen cimport FrozenState
from niwashi.engine.core.rng cimport Rng, random_bits, seeded

cdef uint64_t OPENING_STREAM = 1ULL << 63  # sweeps number their streams from 0
cdef int LONGEST_PLAN = 32
cdef double NODES_PER_ITERATION = 2

cdef enum:
    MOST_LOOKED_AT = 12
    LOOKED_AT_LOGITS = 8  # further below the best, a move keeps the policy's word


@cython.final
cdef class Searcher:
    cdef Guide guide
    cdef object handmade
    cdef Root root
    cdef list workers
    cdef int threads
    cdef FrozenState origin, view
    cdef bytes history
    cdef State world  # any one that agrees with the view
    cdef object parameters
    cdef bint has_net
    cdef StopFlag stop, abort

    def __cinit__(self, Guide guide not None, handmade):
        self.guide, self.handmade = guide, handmade
        self.root = Root()
        self.workers = []

    def look(
        self, FrozenState origin not None, bytes history not None, FrozenState view not None, parameters, Network net
    ):
        if parameters is not self.parameters:
            self.root.tuning, self.parameters = vars(parameters), parameters
        self.origin, self.history, self.view, self.has_net = origin, history, view, net is not None
        self.guide.rules = view.rules
        self.guide.clue_weights = net.clue_weights if net is not None and self.root.tuning.reads_table else NULL
        self.guide.read_table(&origin.data, <const Event*><const char*>history, len(history) // sizeof(Event))

    def drop_playouts(self):
        self.root.tuning.turns, self.parameters = 0, None

    def shortlist(self, list legal not None):
        cdef Move moves[MAX_MOVES]
        cdef int index, count = self.guide.shortlist(&self.view.data, moves, unpack(legal, moves))
        return [moves[index] for index in range(count)]

    def open(
        self, list candidates not None, list evaluators not None, uint64_t seed, long iteration_limit,
        double expected_iterations, Py_ssize_t memory, StopFlag stop, StopFlag abort not None,
    ):
        self.threads = len(evaluators)
        self.stop, self.abort = abort if stop is None else stop, abort
        cdef Worker worker
        while len(self.workers) < self.threads:
            self.workers.append(worker := Worker())
            worker.habits = self.handmade()
        for worker, evaluator in zip(self.workers, evaluators):
            worker.rules, worker.guide, worker.root = self.view.rules, self.guide, self.root
            worker.view, worker.seed = &self.view.data, seed
            worker.evaluator = <Evaluator?>evaluator
            worker.evaluator.rules = worker.habits.rules = self.view.rules
            worker.tree.reset(NODES_PER_ITERATION * expected_iterations / self.threads, memory // self.threads)
        self.root.iteration_limit, self.root.threads = iteration_limit, self.threads
        self.root.habitual = 0
        if self.root.tuning.reads_rivals and self.root.tuning.turns:
            self.root.habitual = rivals_with_habits(
                worker.habits, &self.origin.data, <const Event*><const char*>self.history,
                len(self.history) // sizeof(Event), self.view.data.header.actor,
            )
        self.open_root(candidates, evaluators[0], seed)

    cdef open_root(self, list candidates, Evaluator evaluator, uint64_t seed):
        cdef Move moves[MAX_MOVES]
        cdef float logits[MAX_MOVES]
        cdef int count = unpack(candidates, moves)
        cdef Rng rng = seeded(seed, OPENING_STREAM)
        cdef Value value
        self.world = self.view.data
        self.guide.sample_world(&self.world, &rng)
        evaluator.evaluate(&self.world, &value)
        evaluator.rate_moves(&self.world, moves, count, logits)
        self.root.seat, self.root.players = self.world.header.actor, self.world.header.players
        # One seed may serve a whole game, and must not favour the same cells throughout.
        cdef uint64_t salt = random_bits(&rng) ^ self.world.header.public_key
        if self.has_net and self.root.tuning.lookahead and count > 1 and self.root.iteration_limit > 1:
            self.look_ahead(evaluator, moves, logits, count, &rng, salt)
        self.root.open(moves, logits, count, value.wins[self.root.seat], salt)

    cdef void look_ahead(
        self, Evaluator evaluator, const Move* moves, float* logits, int count, Rng* rng, uint64_t salt
    ) noexcept:
        """Correct the leading moves' logits by how the turn would end after each, which has no playout's noise."""
        cdef float unranked[MAX_MOVES]
        cdef float corrections[MOST_LOOKED_AT]
        cdef int ranked[MOST_LOOKED_AT]
        cdef State worlds[MAX_WORLDS]
        cdef int rank, best, looked_at = 0, most = min(count, self.root.tuning.lookahead_moves, <int>MOST_LOOKED_AT)
        cdef float mean = 0, lowest = logits[index_of_largest(logits, count)] - LOOKED_AT_LOGITS
        memcpy(unranked, logits, count * sizeof(float))
        while looked_at < most:
            best = ranked[looked_at] = index_of_best(unranked, moves, count, salt)
            if logits[best] < lowest:
                break
            unranked[best], looked_at = -1e30, looked_at + 1
        if looked_at < 2:
            return
        count = sample_worlds(self.guide, &self.view.data, self.root.tuning.lookahead_worlds, rng, worlds)
        for rank in range(looked_at):
            best = ranked[rank]
            corrections[rank] = appeal_after(self.guide, evaluator, worlds, count, moves[best], salt) - logits[best]
            mean += corrections[rank] / looked_at
        for rank in range(looked_at):
            logits[ranked[rank]] += self.root.tuning.lookahead * (corrections[rank] - mean)

    def work(self, int thread, double seconds, double pause_after):
        cdef Worker worker = self.workers[thread]
        cdef bint unfinished
        with nogil:
            unfinished = worker.work(now() + seconds, now() + pause_after, self.stop, self.abort)
        return unfinished

    def close(self):
        cdef Worker worker
        for worker in self.workers:
            worker.tree.shrink()
            worker.evaluator = None
        del self.workers[2:]

    def standings(self):
        return self.root.standings()

    def errors(self, Move best):
        return self.root.errors(best)

    def errors_of_difference(self):
        return self.root.error_of_difference(WIN), self.root.error_of_difference(POINTS)

    def plan(self, Move first):
        cdef Worker worker = self.workers[0]
        cdef State world = self.world
        plan = [first]
        worker.rules.play(&world, first)
        while (
            world.header.actor == self.root.seat
            and world.header.turn_number == self.world.header.turn_number
            and len(plan) < LONGEST_PLAN
        ):
            plan.append(worker.favourite(&world))
            worker.rules.play(&world, plan[len(plan) - 1])
        return plan

    def beliefs(self):
        return self.guide.beliefs(&self.view.data)

    def estimate(self, Evaluator evaluator not None, int worlds, uint64_t seed, bint plays_on):
        cdef Value mean, value
        cdef State world
        cdef Rng rng
        cdef int index, turn = self.view.data.header.turn_number
        memset(&mean, 0, sizeof(Value))
        memset(&value, 0, sizeof(Value))
        evaluator.rules = self.view.rules
        with nogil:
            for index in range(worlds):
                world, rng = self.view.data, seeded(seed, index)
                self.guide.sample_world(&world, &rng)
                if plays_on and world.header.actor >= 0:  # the move that uses a draw matters most
                    evaluator.rules.play(&world, careful_move(self.guide, evaluator, &world, seed + index))
                while plays_on and world.header.actor >= 0 and world.header.turn_number == turn:
                    evaluator.rules.play(&world, policy_move(self.guide, evaluator, &world, seed + index))
                judge(evaluator, &world, &value)
                add_value(&mean, &value, <float>1 / worlds)
        players = self.view.players
        return tuple(list(mean.wins)[:players]), tuple(list(mean.points)[:players])


cdef int unpack(list source, Move* moves) except -1:
    cdef int index, count = len(source)
    if not 0 < count <= MAX_MOVES:
        raise ValueError(f"a search needs from 1 to {MAX_MOVES} moves")
    for index in range(count):
        moves[index] = source[index]
    return count
