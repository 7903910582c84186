"""From games of self-play to what the learner and the guide learn from them."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from niwashi.ai.evaluation.encoder cimport MAX_FEATURES, MAX_MOVE_FEATURES, Encoder, Feature
from niwashi.ai.evaluation.guide cimport Guide
from niwashi.ai.net.network cimport Network
from niwashi.ai.net.shape cimport POINTS_UNIT
from niwashi.ai.training.lesson cimport MAX_EVENTS, MAX_RATED, Lesson, Step, is_resting
from niwashi.engine.core.contract cimport CHANCE, CHANCE_BIT, MAX_MOVES, MAX_SEATS, NOBODY, Event, Move, Rules, State
from niwashi.engine.core.frozen cimport FrozenState
from niwashi.engine.core.rng cimport Rng, random_below, seeded

STEP_BYTES = sizeof(Step)

cdef float PASSING_WEIGHT = 0.25  # of the value's loss in the middle of a turn

cdef enum:
    LONGEST_LESSON = (MAX_SEATS + 1) * MAX_FEATURES + MAX_RATED * MAX_MOVE_FEATURES


@cython.final
cdef class LessonWriter:
    cdef Encoder encoder
    cdef Guide guide
    cdef Network network
    cdef Rules rules
    cdef Rng rng
    cdef readonly bytearray lessons, features, clue_slopes

    def __cinit__(self, Encoder encoder not None, Guide guide not None, Network network not None, uint64_t seed):
        self.encoder, self.guide, self.network, self.rng = encoder, guide, network, seeded(seed, 0)
        self.guide.clue_weights = network.clue_weights
        self.lessons, self.features = bytearray(), bytearray()
        self.clue_slopes = bytearray(guide.clue_count * sizeof(float))

    def add_game(self, FrozenState opening not None, const uint8_t[::1] game not None):
        cdef State world = opening.data
        cdef Py_ssize_t index, length = game.shape[0] // sizeof(Step)
        if not 0 < length <= MAX_EVENTS:
            raise ValueError(f"a game has from 1 to {MAX_EVENTS} events")
        cdef const Step* steps = <const Step*>&game[0]
        cdef int turn = -1
        self.rules = self.guide.rules = opening.rules
        for index in range(length):
            if not is_legal(self.rules, &world, &steps[index]):
                raise ValueError(f"event {index + 1} of a game can't be played")
            if is_resting(&world, turn):
                self.write_lesson(&world, &steps[index], 1)
            elif steps[index].rated:
                self.write_lesson(&world, &steps[index], PASSING_WEIGHT)
            turn = world.header.turn_number
            self.rules.play(&world, steps[index].event)
        if self.guide.clue_count:
            self.study_secrets(&opening.data, steps, length)

    cdef write_lesson(self, const State* world, const Step* step, float value_weight):
        cdef Feature features[LONGEST_LESSON]
        cdef Lesson lesson
        cdef int index, seat, count, players = world.header.players
        memset(&lesson, 0, sizeof(Lesson))
        lesson.start, lesson.players, lesson.rated = len(self.features) // sizeof(Feature), players, step.rated
        lesson.mover = world.header.actor if step.rated else players - 1
        lesson.value_weight = value_weight
        lesson.table_length = count = self.encoder.encode_table(self.rules, world, features)
        for index in range(players):
            seat = (lesson.mover + 1 + index) % players  # the mover comes last, as `encode_move` needs
            lesson.seat_lengths[seat] = self.encoder.encode_seat(world, seat, features + count)
            count += lesson.seat_lengths[seat]
        for index in range(lesson.rated):
            lesson.move_lengths[index] = self.encoder.encode_move(world, step.moves[index], features + count)
            count += lesson.move_lengths[index]
        memcpy(lesson.preferences, step.preferences, sizeof(lesson.preferences))
        for seat in range(players):
            lesson.wins[seat] = step.target.wins[seat]
            lesson.points_to_come[seat] = (step.target.points[seat] - self.rules.score(world, seat)) / POINTS_UNIT
        self.lessons += (<char*>&lesson)[:sizeof(Lesson)]
        self.features += (<char*>features)[:count * sizeof(Feature)]

    cdef void study_secrets(self, const State* opening, const Step* steps, Py_ssize_t length) noexcept:
        """Show the guide the mover's view at a random point of the game, and then the truth."""
        cdef Event seen[MAX_EVENTS]
        cdef State world = opening[0], view = opening[0]
        cdef Py_ssize_t index, count = 0, point = random_below(&self.rng, length)
        while count < point or (count < length and world.header.actor == CHANCE):
            self.rules.play(&world, steps[count].event)
            count += 1
        if world.header.actor < 0:
            return
        for index in range(count):
            seen[index] = steps[index].event
            if seen[index] >> CHANCE_BIT:
                seen[index] = self.rules.observe(&view, seen[index], world.header.actor)
            self.rules.play(&view, seen[index])
        self.guide.read_table(opening, seen, count)
        self.guide.study(&view, &world, <float*><char*>self.clue_slopes)


cdef bint is_legal(Rules rules, const State* world, const Step* step) noexcept:
    """Games come from files too, and nothing past this point checks them."""
    cdef Move moves[MAX_MOVES]
    cdef State after
    cdef int index, count
    if world.header.actor == NOBODY or step.rated > MAX_RATED:
        return False
    if world.header.actor == CHANCE:
        if step.rated or step.event >> CHANCE_BIT != 1 or not rules.accepts_chance(world, step.event):
            return False
        after = world[0]
        rules.play(&after, step.event)
        for index in range(world.header.players):
            if rules.lacks_secrets_of(&after, index):
                return False
        return True
    count = rules.list_moves(world, moves)
    for index in range(<int>step.rated):
        if not is_among(step.moves[index], moves, count):
            return False
    return is_among(step.event, moves, count)


cdef inline bint is_among(Event event, const Move* moves, int count) noexcept nogil:
    cdef int index
    for index in range(count):
        if moves[index] == event:
            return True
    return False
