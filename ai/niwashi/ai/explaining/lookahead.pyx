"""A quick look at how a turn goes on, where the search's tree is too thin to say."""

cimport cython
from libc.stdint cimport uint64_t

from niwashi.ai.evaluation.evaluator cimport Evaluator, Value, judge, utility
from niwashi.ai.evaluation.guide cimport Guide
from niwashi.ai.evaluation.numerics cimport index_of_largest
from niwashi.ai.search.playout cimport policy_move
from niwashi.engine.core.contract cimport MAX_MOVES, Move, State
from niwashi.engine.core.frozen cimport FrozenState
from niwashi.engine.core.rng cimport Rng, seeded

cdef float HOPELESS = 4  # so many logits below the policy's favourite, a move is not worth a look
cdef float WORTH_OF_A_LOGIT = 0.01
cdef uint64_t WORLD_SEED = 0  # the same secrets for every line, so that lines differ by their moves alone


@cython.final
cdef class Lookahead:
    cdef Guide guide
    cdef Evaluator evaluator
    cdef int seat, turn

    def __cinit__(self, FrozenState start not None, Guide guide not None, Evaluator evaluator not None):
        self.guide, self.evaluator = guide, evaluator
        evaluator.rules = start.rules
        self.seat, self.turn = start.data.header.actor, start.data.header.turn_number

    def worth(self, FrozenState view not None):
        cdef State world = self.world_of(view)
        return self.worth_of(&world)

    def best_line(self, FrozenState view not None, list choices not None, int tries):
        cdef Move moves[MAX_MOVES]
        cdef float logits[MAX_MOVES]
        cdef State world, start = self.world_of(view)
        cdef int index, count = min(len(choices), MAX_MOVES)
        cdef float merit, best_merit = -1e30
        best = []
        if not count:
            return best
        for index in range(count):
            moves[index] = choices[index]
        count = self.guide.shortlist(&start, moves, count)
        self.evaluator.rate_moves(&start, moves, count, logits)
        cdef float lowest = logits[index_of_largest(logits, count)] - HOPELESS
        for _ in range(min(count, tries)):
            index, world = index_of_largest(logits, count), start
            if logits[index] < lowest:
                break
            line = self.play_on(&world, moves[index])
            merit = self.worth_of(&world) + WORTH_OF_A_LOGIT * logits[index]
            if merit > best_merit:
                best, best_merit = line, merit
            logits[index] = -1e30
        return best

    cdef list play_on(self, State* world, Move first):
        line = [first]
        self.guide.rules.play(world, first)
        while world.header.actor == self.seat and world.header.turn_number == self.turn:
            line.append(policy_move(self.guide, self.evaluator, world, WORLD_SEED))
            self.guide.rules.play(world, line[len(line) - 1])
        return line

    cdef State world_of(self, FrozenState view) noexcept:
        cdef State world = view.data
        cdef Rng rng = seeded(WORLD_SEED, 0)
        view.rules.sample_world(&world, &rng)
        return world

    cdef float worth_of(self, const State* world) noexcept:
        cdef Value value
        judge(self.evaluator, world, &value)
        return utility(&value, self.seat, world.header.players)
