"""Which moves to try next, and what the tries say. `root.pxd` gives the method."""

cimport cython
from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock, PyThread_release_lock,
)
from libc.math cimport sqrt
from libc.stdint cimport uint64_t
from libc.string cimport memset

from niwashi.ai.evaluation.evaluator cimport utility
from niwashi.ai.evaluation.numerics cimport index_of_largest
from niwashi.ai.search.ties cimport index_of_best
from niwashi.engine.core.bits cimport lowest_bit

cdef float LOWEST_LOGIT = -12  # no prior is so sure of itself that the search can't overrule it
cdef float LOWEST_STAKES = 0.15
cdef int FIRST_WIDTH = 4
cdef int FITTING_PASSES = 6
# What a few results are taken to vary by: this share of a win's own variance, or alone so many square points.
cdef double GUESSED_WIN_VARIANCE = 0.1, GUESSED_POINTS_VARIANCE = 9
cdef int SWEEPS_PER_BATCHED = 8  # batches grow slowly, as the ranking changes most at the start


@cython.final
cdef class Root:
    def __cinit__(self):
        self.lock = PyThread_allocate_lock()
        if self.lock == NULL:
            raise MemoryError("no memory for the search's lock")

    def __dealloc__(self):
        if self.lock != NULL:
            PyThread_free_lock(self.lock)

    cdef void open(self, const Move* moves, float* logits, int count, float win, uint64_t salt) noexcept nogil:
        cdef float top = logits[index_of_largest(logits, count)]
        cdef int index, best
        cdef Arm* arm
        self.count = min(count, <int>MAX_ARMS)
        self.promised = self.iterations = self.sweeps = self.recorded = 0
        self.win_total, self.luck_total = win, 0
        memset(self.arms, 0, self.count * sizeof(Arm))
        for index in range(self.count):
            best = index_of_best(logits, moves, count, salt)
            arm = &self.arms[index]
            arm.move, arm.logit = moves[best], max(logits[best] - top, LOWEST_LOGIT)
            arm.merit = expected_merit(self, arm)
            logits[best] = -1e30
            self.ranking[index] = index
            memset(self.overlap[index], 0, self.count * sizeof(double))

    cdef int plan(self, Sweep* sweeps) noexcept nogil:
        cdef int count = 0, width = 0
        PyThread_acquire_lock(self.lock, WAIT_LOCK)
        cdef long wanted = 1 if self.threads == 1 else min(1 + self.sweeps // SWEEPS_PER_BATCHED, <long>MAX_BATCH)
        while count < wanted and self.promised < self.iteration_limit and width + MAX_ARMS <= MAX_BATCH_WIDTH:
            plan_sweep(self, &sweeps[count])
            width += sweeps[count].width
            count += 1
        PyThread_release_lock(self.lock)
        return count

    cdef void record(self, Sweep* sweeps, int count) noexcept nogil:
        cdef int index
        PyThread_acquire_lock(self.lock, WAIT_LOCK)
        for index in range(count):
            record_sweep(self, &sweeps[index])
        rank(self)
        PyThread_release_lock(self.lock)

    cdef float logit_of(self, int arm) noexcept nogil:
        return self.arms[arm].merit / (self.tuning.prior_slope * stakes(self))

    cdef tuple standings(self):
        cdef double wins[MAX_ARMS]
        cdef double points[MAX_ARMS]
        cdef Arm arms[MAX_ARMS]
        cdef int order[MAX_ARMS]
        cdef int index, tried = 0
        with nogil:
            PyThread_acquire_lock(self.lock, WAIT_LOCK)
            for index in range(self.count):
                if self.arms[self.ranking[index]].visits:
                    order[tried], arms[tried] = self.ranking[index], self.arms[self.ranking[index]]
                    tried += 1
            fit_measure(self, order, tried, WIN, arms[0].wins[self.seat] / arms[0].visits, wins)
            fit_measure(self, order, tried, POINTS, arms[0].points[self.seat] / arms[0].visits, points)
            PyThread_release_lock(self.lock)
        return (
            [
                (arms[index].move, arms[index].visits, min(max(wins[index], 0.0), 1.0), points[index])
                for index in range(tried)
            ],
            tuple([min(max(arms[0].wins[index] / arms[0].visits, 0.0), 1.0) for index in range(self.players)]),
            tuple([arms[0].points[index] / arms[0].visits for index in range(self.players)]),
        )

    cdef dict errors(self, Move best):
        cdef const Arm* first = self.arms
        cdef int index, measure = POINTS if self.players == 1 else WIN
        while first.move != best:
            first += 1
        cdef double win = min(max(first.wins[self.seat] / first.visits, 0.0), 1.0)
        cdef double guess = GUESSED_WIN_VARIANCE * win * (1 - win)
        cdef double own = (max(first.win_squares - win * win * first.visits, 0.0) + guess) / first.visits / first.visits
        guess = GUESSED_POINTS_VARIANCE if measure == POINTS else guess
        cdef double gap, paired = paired_variance(self, first - self.arms, measure, guess)
        errors = {best: (sqrt(own), 0.0)}
        for index in range(self.count):
            if self.arms[index].visits and self.arms[index].move != best:
                gap = paired + paired_variance(self, index, measure, guess)
                errors[self.arms[index].move] = sqrt(own + gap * (measure == WIN)), sqrt(gap)
        return errors

    cdef double error_of_difference(self, int measure) noexcept:
        cdef const Arm* arm = &self.arms[0]
        cdef double mean = arm.surplus[measure] / arm.visits
        cdef double variance = max(arm.surplus_squares[measure] / arm.visits - mean * mean, 0.0)
        return 2 * sqrt(variance / max(arm.visits - 1, 1))


cdef double paired_variance(Root root, int index, int measure, double guess) noexcept:
    """The variance of a move's fitted mean, once the luck that its sweeps share has cancelled."""
    cdef const Arm* arm = &root.arms[index]
    cdef double squares = arm.surplus_squares[measure] - arm.surplus[measure] * arm.surplus[measure] / arm.visits
    cdef double freedom = 0
    cdef int other
    for other in range(root.count):
        freedom += root.overlap[index][other] * (arm.visits - 1) / arm.visits
    return (max(squares, 0.0) + guess) / (freedom + 1) / arm.visits


cdef inline void plan_sweep(Root root, Sweep* sweep) noexcept nogil:
    cdef int index
    sweep.number = root.sweeps
    sweep.width = min(next_width(root), root.iteration_limit - root.promised)
    sweep.turns = turns_ahead(root)
    sweep.stakes = stakes(root)
    for index in range(sweep.width):
        sweep.arms[index] = root.ranking[index]
        sweep.moves[index] = root.arms[root.ranking[index]].move
    root.sweeps += 1
    root.promised += sweep.width


cdef inline void record_sweep(Root root, Sweep* sweep) noexcept nogil:
    cdef double luck = add_results(root, sweep)
    cdef int index
    for index in range(sweep.width):
        luck -= root.arms[sweep.arms[index]].merit / sweep.width
    root.recorded += 1
    root.luck_total += luck
    sweep.luck = luck - root.luck_total / root.recorded
    for index in range(sweep.width):
        refit_merit(root, sweep.arms[index])


cdef inline long next_width(Root root) noexcept nogil:
    cdef long widest = min(FIRST_WIDTH + <int>(root.tuning.breadth * sqrt(root.promised)), root.count)
    if root.sweeps == 0:
        return widest
    return min(<long>max(root.tuning.narrowest_sweep, 1) << lowest_bit(root.sweeps), widest)


cdef inline int turns_ahead(Root root) noexcept nogil:
    cdef double threshold = root.tuning.deepening_start
    cdef int extra = 0
    while extra < root.tuning.extra_turns and root.promised >= threshold:
        extra, threshold = extra + 1, 4 * threshold
    return root.tuning.turns + extra


cdef inline float stakes(Root root) noexcept nogil:
    if root.players == 1:
        return 1
    cdef double win = root.win_total / (root.iterations + 1)
    return LOWEST_STAKES + (1 - LOWEST_STAKES) * 4 * win * (1 - win)


cdef inline double expected_merit(Root root, const Arm* arm) noexcept nogil:
    return arm.logit * root.tuning.prior_slope * stakes(root)


cdef inline double add_results(Root root, const Sweep* sweep) noexcept nogil:
    """Return the sweep's mean utility."""
    cdef double results[MAX_ARMS][MEASURES]
    cdef double means[MEASURES]
    cdef double surplus, share = 1.0 / sweep.width
    cdef const Value* value
    cdef Arm* arm
    cdef int index, other, measure, seat
    memset(means, 0, sizeof(means))
    for index in range(sweep.width):
        value = &sweep.values[index]
        results[index][UTILITY] = utility(value, root.seat, root.players)
        results[index][WIN], results[index][POINTS] = value.wins[root.seat], value.points[root.seat]
        for measure in range(MEASURES):
            means[measure] += results[index][measure] * share
    for index in range(sweep.width):
        arm = &root.arms[sweep.arms[index]]
        arm.visits += 1
        arm.win_squares += results[index][WIN] * results[index][WIN]
        for seat in range(root.players):
            arm.wins[seat] += sweep.values[index].wins[seat]
            arm.points[seat] += sweep.values[index].points[seat]
        for measure in range(MEASURES):
            surplus = results[index][measure] - means[measure]
            arm.surplus[measure] += surplus
            arm.surplus_squares[measure] += surplus * surplus
        for other in range(sweep.width):
            root.overlap[sweep.arms[index]][sweep.arms[other]] += share * (other != index)
    root.iterations += sweep.width
    root.win_total += means[WIN] * sweep.width
    return means[UTILITY]


cdef inline void refit_merit(Root root, int index) noexcept nogil:
    """One Gauss-Seidel step of the least-squares fit of: result = the move's merit + the world's luck."""
    cdef Arm* arm = &root.arms[index]
    cdef double weight = root.tuning.prior_visits
    cdef double total = arm.surplus[UTILITY] + weight * expected_merit(root, arm)
    cdef int other
    for other in range(root.count):
        total += root.overlap[index][other] * root.arms[other].merit
        weight += root.overlap[index][other]
    arm.merit = total / weight


cdef void fit_measure(Root root, const int* order, int count, int measure, double anchor, double* fit) noexcept nogil:
    """The same fit without priors, for the report. It is then shifted, so that the first move has the anchor."""
    cdef double total, weight
    cdef int index, other
    for index in range(count):
        fit[index] = 0
    for _ in range(FITTING_PASSES):
        for index in range(count):
            total, weight = root.arms[order[index]].surplus[measure], 0
            for other in range(count):
                total += root.overlap[order[index]][order[other]] * fit[other]
                weight += root.overlap[order[index]][order[other]]
            if weight:
                fit[index] = total / weight
    cdef double shift = anchor - fit[0]
    for index in range(count):
        fit[index] += shift


cdef inline void rank(Root root) noexcept nogil:
    """An insertion sort, as the order rarely changes."""
    cdef int index, place, arm
    for index in range(1, root.count):
        arm, place = root.ranking[index], index
        while place and root.arms[root.ranking[place - 1]].merit < root.arms[arm].merit:
            root.ranking[place] = root.ranking[place - 1]
            place -= 1
        root.ranking[place] = arm
