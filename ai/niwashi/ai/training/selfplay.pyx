"""Games of the net against itself, and the lessons in them.

A seat tries a few of the policy's moves, and plays the one whose result looks best from its own view. The policy
learns to predict that choice, and the value learns the TD(λ) return.
"""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset

from niwashi.ai.evaluation.encoder cimport MAX_FEATURES, MAX_MOVE_FEATURES, Encoder, Feature
from niwashi.ai.evaluation.evaluator cimport Value, add_value, best_rival, judge
from niwashi.ai.evaluation.guide cimport Guide, list_shortlist
from niwashi.ai.net.evaluator cimport NetEvaluator
from niwashi.ai.net.shape cimport HEADS, LEAD_TO_COME, OWN_WIN_LOGIT, POINTS_UNIT
from niwashi.ai.evaluation.numerics cimport index_of_largest, logarithm, softmax
from niwashi.ai.training.lesson cimport MAX_RATED, Lesson
from niwashi.engine.core.contract cimport (
    CHANCE, CHANCE_BIT, MAX_MOVES, MAX_SEATS, NOBODY, Event, Move, Rules, State, copy_state,
)
from niwashi.engine.core.frozen cimport FrozenState
from niwashi.engine.core.rng cimport Rng, random_below, random_fraction, seeded

cdef float LAMBDA = 0.85  # for each event
cdef float EXPLORATION = 0.02  # the share of decisions that take any of the tried moves
cdef float TRIAL_TEMPERATURE = 2.5
cdef float PREFERENCE_TEMPERATURE = 0.05
cdef float LOGIT_PER_POINT = 0.04  # so that a decided game is still played well
cdef float LOGIT_PER_POINT_ALONE = 0.15
cdef float CERTAIN_LOGIT = 12
cdef float CHANCE_LESSONS = 0.6  # the share of positions with nothing to decide that become lessons

cdef enum:
    MAX_EVENTS = 4096  # a longer game is cut off there
    LONGEST_LESSON = (MAX_SEATS + 1) * MAX_FEATURES + MAX_RATED * MAX_MOVE_FEATURES


cdef struct Moment:
    Event event
    Value value
    float scores[MAX_SEATS]
    bint explored
    Lesson* lesson  # or NULL


@cython.final
cdef class SelfPlay:
    cdef NetEvaluator evaluator
    cdef Encoder encoder
    cdef Guide guide
    cdef Rules rules
    cdef Rng rng
    cdef Moment moments[MAX_EVENTS]
    cdef Lesson game_lessons[MAX_EVENTS]
    cdef Feature game_features[MAX_EVENTS * LONGEST_LESSON]
    cdef Py_ssize_t lesson_count, feature_count
    cdef readonly bytearray lessons, features, clue_slopes

    def __cinit__(self, NetEvaluator evaluator not None, Guide guide not None, uint64_t seed):
        self.evaluator, self.encoder, self.guide = evaluator, evaluator.encoder, guide
        self.guide.clue_weights = evaluator.network.clue_weights
        self.rng = seeded(seed, 0)
        self.lessons, self.features = bytearray(), bytearray()
        self.clue_slopes = bytearray(guide.clue_count * sizeof(float))

    def play(self, FrozenState opening not None):
        cdef State world = opening.data
        cdef Value ending
        cdef float* clue_slopes = <float*><char*>self.clue_slopes
        cdef Py_ssize_t length = 0, index, earlier = len(self.features) // sizeof(Feature)
        self.rules = self.guide.rules = self.evaluator.rules = opening.rules
        self.lesson_count = self.feature_count = 0
        memset(&ending, 0, sizeof(Value))
        with nogil:
            while world.header.actor != NOBODY and length < MAX_EVENTS:
                self.live_through(&world, &self.moments[length])
                self.rules.play(&world, self.moments[length].event)
                length += 1
            judge(self.evaluator, &world, &ending)
            self.set_targets(length, ending, world.header.players)
            if self.guide.clue_count:
                self.study_secrets(&opening.data, length, clue_slopes)
            for index in range(self.lesson_count):
                self.game_lessons[index].start += earlier
        self.lessons += (<char*>self.game_lessons)[:self.lesson_count * sizeof(Lesson)]
        self.features += (<char*>self.game_features)[:self.feature_count * sizeof(Feature)]
        return list(ending.points)[:world.header.players]

    cdef void live_through(self, const State* world, Moment* moment) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        cdef int seat, count = 0
        memset(moment, 0, sizeof(Moment))
        self.evaluator.evaluate(world, &moment.value)
        for seat in range(world.header.players):
            moment.scores[seat] = self.rules.score(world, seat)
        if world.header.actor == CHANCE:
            moment.event = self.rules.sample_chance(world, &self.rng)
        else:
            count = list_shortlist(self.guide, world, moves)
            moment.event = moves[0]
        if count > 1:
            self.decide(world, moves, count, moment)
        elif random_fraction(&self.rng) < CHANCE_LESSONS:
            moment.lesson = self.write_lesson(world, NULL, 0)

    cdef void decide(self, const State* world, const Move* moves, int count, Moment* moment) noexcept nogil:
        cdef Move trials[MAX_RATED]
        cdef int index, tried = self.pick_trials(world, moves, count, trials)
        moment.lesson = self.write_lesson(world, trials, tried)
        cdef float* preferences = moment.lesson.preferences
        for index in range(tried):
            preferences[index] = self.appeal_after(world, trials[index]) / PREFERENCE_TEMPERATURE
        cdef int best = index_of_largest(preferences, tried), chosen = best
        softmax(preferences, tried)
        if random_fraction(&self.rng) < EXPLORATION:
            chosen = random_below(&self.rng, tried)
        moment.event, moment.explored = trials[chosen], chosen != best

    cdef int pick_trials(self, const State* world, const Move* moves, int count, Move* trials) noexcept nogil:
        """The policy's favourite, and others drawn by the Gumbel trick, so that it keeps learning about them all."""
        cdef float logits[MAX_MOVES]
        cdef int index, best, tried = min(count, <int>MAX_RATED)
        self.evaluator.rate_moves(world, moves, count, logits)
        logits[index_of_largest(logits, count)] = 1e30
        for index in range(count):
            logits[index] -= TRIAL_TEMPERATURE * logarithm(<float>2e-4 - logarithm(random_fraction(&self.rng) + 1e-9))
        for index in range(tried):
            best = index_of_largest(logits, count)
            trials[index], logits[best] = moves[best], -1e30
        return tried

    cdef float appeal_after(self, const State* world, Move move) noexcept nogil:
        cdef State after
        cdef Value value
        cdef float heads[HEADS]
        cdef int other, seat = world.header.actor, players = world.header.players
        copy_state(self.rules, &after, world)
        self.rules.play(&after, move)
        if after.header.actor == NOBODY:
            judge(self.evaluator, &after, &value)
            heads[OWN_WIN_LOGIT], heads[LEAD_TO_COME] = CERTAIN_LOGIT * (2 * value.wins[seat] - 1), 0
        else:
            self.evaluator.read_seat(&after, seat, heads)
            for other in range(players):
                value.points[other] = self.rules.score(&after, other)
        cdef float lead = lead_of(value.points, seat, players) + heads[LEAD_TO_COME] * POINTS_UNIT
        return lead * LOGIT_PER_POINT_ALONE if players == 1 else heads[OWN_WIN_LOGIT] + lead * LOGIT_PER_POINT

    cdef Lesson* write_lesson(self, const State* world, const Move* moves, int count) noexcept nogil:
        cdef Lesson* lesson = &self.game_lessons[self.lesson_count]
        cdef Feature* features = &self.game_features[self.feature_count]
        cdef int index, seat, players = world.header.players
        memset(lesson, 0, sizeof(Lesson))
        lesson.start, lesson.players, lesson.rated = self.feature_count, players, count
        lesson.mover = world.header.actor if count else players - 1
        lesson.table_length = self.encoder.encode_table(self.rules, world, features)
        features += lesson.table_length
        for index in range(players):
            seat = (lesson.mover + 1 + index) % players  # the mover comes last, as `encode_move` needs
            lesson.seat_lengths[seat] = self.encoder.encode_seat(world, seat, features)
            features += lesson.seat_lengths[seat]
        for index in range(count):
            lesson.move_lengths[index] = self.encoder.encode_move(world, moves[index], features)
            features += lesson.move_lengths[index]
        self.lesson_count += 1
        self.feature_count = features - self.game_features
        return lesson

    cdef void set_targets(self, Py_ssize_t length, Value later, int players) noexcept nogil:
        cdef const Moment* moment
        cdef Value target
        cdef Py_ssize_t index
        cdef int seat
        for index in range(length - 1, -1, -1):
            moment = &self.moments[index]
            # What follows an exploring move says nothing about the position before it.
            target = moment.value if moment.explored else later
            if moment.lesson != NULL:
                for seat in range(players):
                    moment.lesson.wins[seat] = target.wins[seat]
                    moment.lesson.points_to_come[seat] = (target.points[seat] - moment.scores[seat]) / POINTS_UNIT
                    moment.lesson.lead_to_come[seat] = (
                        lead_of(target.points, seat, players) - lead_of(moment.scores, seat, players)
                    ) / POINTS_UNIT
            memset(&later, 0, sizeof(Value))
            add_value(&later, &target, LAMBDA)
            add_value(&later, &moment.value, 1 - LAMBDA)

    cdef void study_secrets(self, const State* opening, Py_ssize_t length, float* slopes) noexcept nogil:
        """Show the guide the mover's view at a random point of the game, and then the truth."""
        cdef Event seen[MAX_EVENTS]
        cdef State world = opening[0], view = opening[0]
        cdef Py_ssize_t index, count = 0, point = random_below(&self.rng, length)
        while count < point or (count < length and world.header.actor == CHANCE):
            self.rules.play(&world, self.moments[count].event)
            count += 1
        if world.header.actor < 0:
            return
        for index in range(count):
            seen[index] = self.moments[index].event
            if seen[index] >> CHANCE_BIT:
                seen[index] = self.rules.observe(&view, seen[index], world.header.actor)
            self.rules.play(&view, seen[index])
        self.guide.read_table(opening, seen, count)
        self.guide.study(&view, &world, slopes)


cdef inline float lead_of(const float* points, int seat, int players) noexcept nogil:
    return points[seat] - best_rival(points, seat, players)
