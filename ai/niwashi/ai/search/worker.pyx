"""An iteration: down the tree in a sampled world, on by the policy to a horizon, and back up with a value."""

cimport cython
from libc.string cimport memset

from niwashi.ai.evaluation.evaluator cimport Value, add_value, judge, utility
from niwashi.ai.evaluation.guide cimport list_shortlist
from niwashi.ai.search.playout cimport policy_move, roll, sampled_move
from niwashi.ai.search.stop cimport is_raised, now
from niwashi.ai.search.tree cimport (
    PLAYOUTS, Choice, Playout, admit_moves, choose_edge, learn, most_visited, wants_more_moves,
)
from niwashi.ai.search.tuning cimport Tuning
from niwashi.engine.core.bits cimport has_bit
from niwashi.engine.core.contract cimport CHANCE, MAX_MOVES, NOBODY, copy_state, information_key
from niwashi.engine.core.rng cimport Rng, random_bits, seeded, stratified

cdef uint64_t HANDS_STREAM = 1ULL << 61


@cython.final
cdef class Worker:
    def __cinit__(self):
        self.tree = Tree()

    cdef bint work(self, double deadline, double pause, StopFlag stop, StopFlag abort) noexcept nogil:
        cdef State world
        cdef Path* path
        cdef uint64_t dice
        cdef int planned, swept, walked, place
        cdef double time = 0
        cdef bint must_stop = False
        while not must_stop and time < pause:
            planned = self.root.plan(self.sweeps)
            if not planned:
                return False
            swept = walked = 0
            while swept < planned and not must_stop:
                dice = deal_world(self, &self.sweeps[swept], &world)
                for place in range(self.sweeps[swept].width):
                    path = &self.paths[walked]
                    path.sweep, path.place = &self.sweeps[swept], place
                    iterate(self, &world, dice, path)
                    walked, time = walked + 1, now()
                    must_stop = time >= deadline or is_raised(stop) or is_raised(abort)
                    if must_stop:
                        path.sweep.width = place + 1
                        break
                swept += 1
            self.root.record(self.sweeps, swept)
            for place in range(walked):
                back_up(self, &self.paths[place])
        return not must_stop

    cdef Move favourite(self, const State* world) noexcept nogil:
        cdef const Node* node = self.tree.find(node_key(world))
        return most_visited(node) if node != NULL else policy_move(self.guide, self.evaluator, world, self.seed)


cdef inline Key node_key(const State* world) noexcept nogil:
    return information_key(world, world.header.actor)


cdef inline uint64_t deal_world(Worker worker, const Sweep* sweep, State* world) noexcept nogil:
    """Sample the sweep's world, and return the seed of the opponents' whims."""
    cdef Rng rng = stratified(worker.seed, HANDS_STREAM, sweep.number)
    copy_state(worker.rules, world, worker.view)
    worker.guide.sample_world(world, &rng)
    rng = seeded(worker.seed, sweep.number)
    return random_bits(&rng)


cdef void iterate(Worker worker, const State* start, uint64_t dice, Path* path) noexcept nogil:
    """Value one move of a sweep."""
    cdef Value* value = &path.sweep.values[path.place]
    cdef State world
    cdef int depth
    path.depth, path.has_left_tree = 0, not worker.root.tuning.tree
    memset(value, 0, sizeof(Value))
    copy_state(worker.rules, &world, start)
    worker.rules.play(&world, path.sweep.moves[path.place])
    if worker.root.tuning.to_chance and path.sweep.turns:
        while world.header.actor >= 0 and not path.has_left_tree:
            worker.rules.play(&world, next_move(worker, &world, dice, path))
        play_to_chance(worker, &world, value)
    else:
        play_turns(worker, &world, start.header.turn_number, dice, path, value)
    for depth in range(path.depth):
        shift_wins(value, path.steps[depth].seat, worker.root.players, path.steps[depth].refund)


cdef inline void play_turns(
    Worker worker, State* world, int turn, uint64_t dice, Path* path, Value* blend
) noexcept nogil:
    cdef float weight = 1, later = worker.root.tuning.later_weight
    cdef int depth, turn_of_last_move = -1, horizon = turn + path.sweep.turns
    cdef Value value = blend[0]
    while world.header.actor != NOBODY and world.header.turn_number < horizon:
        if world.header.turn_number != turn and path.has_left_tree and later < 1:
            worker.evaluator.evaluate(world, &value)
            add_value(blend, &value, weight * (1 - later))
            weight *= later
        turn = world.header.turn_number
        if world.header.actor == CHANCE:
            # The net averages over this draw at once, and one outcome would only add noise.
            if turn == turn_of_last_move == horizon - 1:
                break
            roll(worker.rules, world, worker.seed, path.sweep.number)
        else:
            turn_of_last_move = turn
            worker.rules.play(world, next_move(worker, world, dice, path))
    judge(worker.evaluator, world, &value)
    if world.header.actor != NOBODY:
        add_value(blend, &value, weight)
        return
    blend[0] = value
    for depth in range(path.depth):
        path.steps[depth].refund = 0  # a result is reported as it is


cdef void play_to_chance(Worker worker, State* world, Value* value) noexcept nogil:
    """Nothing on the way is random, so lines that meet share the rest."""
    cdef Key key = world.header.public_key
    cdef int seat
    for seat in range(world.header.players):
        key ^= world.header.private_keys[seat]
    cdef Playout* known = &worker.tree.playouts[key % PLAYOUTS]
    if known.key == key and known.search == worker.tree.search:
        value[0] = known.value
        return
    if world.header.actor < 0:
        judge(worker.evaluator, world, value)
    else:
        worker.rules.play(world, expected_move(worker, world, 0, worker.seed))
        play_to_chance(worker, world, value)
    known.key, known.search, known.value = key, worker.tree.search, value[0]


cdef inline Move expected_move(Worker worker, const State* world, float temperature, uint64_t dice) noexcept nogil:
    if has_bit(worker.root.habitual, world.header.actor):
        return policy_move(worker.guide, worker.habits, world, dice)
    return sampled_move(worker.guide, worker.evaluator, world, temperature, dice)


cdef inline Move next_move(Worker worker, const State* world, uint64_t dice, Path* path) noexcept nogil:
    cdef const Tuning* tuning = &worker.root.tuning
    cdef int seat = world.header.actor
    cdef bint is_opponent = seat != worker.root.seat
    cdef bint has_nodes = not is_opponent or (tuning.opponent_nodes and not has_bit(worker.root.habitual, seat))
    if path.has_left_tree or path.depth == MAX_DEPTH or not has_nodes:
        return expected_move(worker, world, tuning.opponent_temperature * is_opponent, dice)
    cdef Move moves[MAX_MOVES]
    cdef float logits[MAX_MOVES]
    cdef Node* node = worker.tree.find(node_key(world))
    cdef int count
    if node == NULL or wants_more_moves(node):
        count = list_shortlist(worker.guide, world, moves)
        if count == 1:
            return moves[0]
        if node == NULL:
            node, path.has_left_tree = worker.tree.add(node_key(world)), True
        worker.evaluator.rate_moves(world, moves, count, logits)
        admit_moves(node, tuning, moves, logits, count, worker.seed ^ node.key)
    cdef Choice choice = choose_edge(node, tuning, path.sweep.stakes)
    path.steps[path.depth] = Step(node, node.key, choice.edge, seat, choice.shortfall * tuning.forgiveness)
    path.depth += 1
    return node.edges[choice.edge].move


cdef inline void shift_wins(Value* value, int seat, int players, float share) noexcept nogil:
    """Move a share of the win to a seat, from the others alike."""
    cdef int other
    for other in range(players if players > 1 else 0):
        value.wins[other] += share if other == seat else -share / (players - 1)


cdef inline void back_up(Worker worker, const Path* path) noexcept nogil:
    """Each seat learns from its own value (max^n). A node gets the refunds of the nodes below it, and not its own."""
    cdef Value value = path.sweep.values[path.place]
    cdef float luck = path.sweep.luck * worker.root.tuning.luck_share * (path.sweep.width > 1)
    cdef const Step* step
    cdef int depth
    for depth in range(path.depth):
        step = &path.steps[depth]
        shift_wins(&value, step.seat, worker.root.players, -step.refund)
        if step.node.key == step.key and step.edge < step.node.edge_count:
            learn(
                <Node*>step.node,
                step.edge,
                utility(&value, step.seat, worker.root.players) - luck * (step.seat == worker.root.seat),
            )
