"""A game's state as an immutable Python value. Seats count from 0, and events are integers."""

cimport cython
from cpython.array cimport array
from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memcpy

from niwashi.engine.core.bits cimport has_bit
from niwashi.engine.core.contract cimport (
    CHANCE, CHANCE_BIT, DEPARTURE_BIT, MAX_MOVES, MAX_SEATS, NO_SEAT, NOBODY, Event, Header, Move, Rules, State,
    copy_state, depart, departure_key, leading_seats, play_out,
)
from niwashi.engine.core.rng cimport Rng, seeded


cdef FrozenState freeze(Rules rules, const State* state):
    cdef FrozenState frozen = FrozenState.__new__(FrozenState)
    frozen.rules = rules
    copy_state(rules, &frozen.data, state)
    return frozen


def _unpickle(Rules rules not None, bytes data not None):
    if len(data) != rules.state_size:
        raise ValueError("this position was pickled by another version of niwashi; store records instead")
    cdef State state
    memcpy(&state, <const char*>data, rules.state_size)
    return freeze(rules, &state)


cdef bint allows(Rules rules, const State* state, Event event) noexcept nogil:
    cdef Move moves[MAX_MOVES]
    cdef const Header* header = &state.header
    cdef Event seat = event & ~(<Event>1 << DEPARTURE_BIT)
    cdef int index
    if header.actor == NOBODY:
        return False
    if has_bit(event, DEPARTURE_BIT):
        return seat < header.players and not has_bit(header.departed, seat)
    if header.actor == CHANCE:
        return has_bit(event, CHANCE_BIT) and rules.accepts_chance(state, event)
    for index in range(rules.list_moves(state, moves)):
        if moves[index] == event:
            return True
    return False


cdef inline void advance(Rules rules, State* state, Event event) noexcept nogil:
    if has_bit(event, DEPARTURE_BIT):
        depart(state, event & (MAX_SEATS - 1))
    else:
        rules.play(state, event)


cdef long count_lines(Rules rules, const State* state, int depth, chance_outcomes) except -1:
    cdef Move moves[MAX_MOVES]
    cdef State following
    cdef long lines = 0
    cdef int index, count = rules.list_moves(state, moves) if state.header.actor >= 0 else 0
    cdef list outcomes = list(chance_outcomes(freeze(rules, state))) if state.header.actor == CHANCE else None
    if outcomes is not None:
        count = len(outcomes)
    if depth <= 1:
        return count
    for index in range(count):
        copy_state(rules, &following, state)
        rules.play(&following, moves[index] if outcomes is None else <Event>outcomes[index])
        lines += count_lines(rules, &following, depth - 1, chance_outcomes)
    return lines


@cython.final
cdef class FrozenState:
    def __init__(self):
        raise TypeError("states come from a game")

    def __reduce__(self):
        return _unpickle, (self.rules, (<const char*>&self.data)[:self.rules.state_size])

    @property
    def players(self):
        return self.data.header.players

    @property
    def seat_to_move(self):
        return self.data.header.actor if self.data.header.actor >= 0 else None

    @property
    def is_chance(self):
        return self.data.header.actor == CHANCE

    @property
    def is_over(self):
        return self.data.header.actor == NOBODY

    @property
    def turn_number(self):
        return self.data.header.turn_number

    @property
    def departed(self):
        return self._seats_in(self.data.header.departed)

    @property
    def leaders(self):
        return self._seats_in(leading_seats(self.rules, &self.data))

    @property
    def scores(self):
        return tuple([self.rules.score(&self.data, seat) for seat in range(self.data.header.players)])

    @property
    def tie_breaks(self):
        return tuple([self.rules.tie_break(&self.data, seat) for seat in range(self.data.header.players)])

    @property
    def public_key(self):
        return self.data.header.public_key

    @property
    def private_keys(self):
        return tuple(self.data.header.private_keys)

    def _seats_in(self, unsigned seats):
        return tuple([seat for seat in range(self.data.header.players) if has_bit(seats, seat)])

    def legal_moves(self):
        cdef Move moves[MAX_MOVES]
        cdef int count = self.rules.list_moves(&self.data, moves) if self.data.header.actor >= 0 else 0
        return sorted([moves[index] for index in range(count)])

    def lacks_secrets_of(self, int seat):
        return 0 <= seat < self.data.header.players and self.rules.lacks_secrets_of(&self.data, seat)

    def after(self, Event event):
        if not allows(self.rules, &self.data, event):
            return None
        cdef FrozenState successor = freeze(self.rules, &self.data)
        advance(self.rules, &successor.data, event)
        return successor

    def without_seat(self, int seat):
        if not 0 <= seat < self.data.header.players or has_bit(self.data.header.departed, seat):
            raise ValueError("that seat isn't in the game")
        cdef FrozenState successor = freeze(self.rules, &self.data)
        depart(&successor.data, seat)
        return successor

    def replay(self, array events not None, array seats not None):
        if events.typecode != "Q" or seats.typecode != "b":
            raise TypeError('events are an array of type "Q", and seats one of type "b"')
        cdef FrozenState reached = freeze(self.rules, &self.data)
        cdef State* state = &reached.data
        cdef Py_ssize_t played = 0, count = min(len(events), len(seats))
        cdef Event event
        while played < count:
            event = events.data.as_ulonglongs[played]
            if not has_bit(event, DEPARTURE_BIT) and seats.data.as_schars[played] != state.header.actor:
                break
            if not allows(self.rules, state, event):
                break
            advance(self.rules, state, event)
            played += 1
        return reached, played

    def actors(self, bytes history not None):
        cdef State state = self.data
        cdef const Event* events = <const Event*><const char*>history
        actors = []
        for index in range(len(history) // sizeof(Event)):
            actors.append(state.header.actor)
            advance(self.rules, &state, events[index])
        return actors

    def observe(self, Event outcome, seat):
        return self.rules.observe(&self.data, outcome, NO_SEAT if seat is None else seat)

    def seen_by(self, bytes history not None, seat):
        cdef int viewer = NO_SEAT if seat is None else seat
        cdef FrozenState origin = freeze(self.rules, &self.data)
        self.rules.forget(&origin.data, viewer)
        cdef FrozenState view = freeze(self.rules, &origin.data)
        cdef bytearray seen = bytearray(history)
        cdef Event* events = <Event*><char*>seen
        cdef size_t index
        for index in range(len(history) // sizeof(Event)):
            if has_bit(events[index], CHANCE_BIT):
                events[index] = self.rules.observe(&view.data, events[index], viewer)
            advance(self.rules, &view.data, events[index])
        return origin, bytes(seen), view

    def sample_world(self, uint64_t seed):
        cdef Rng rng = seeded(seed, 0)
        cdef FrozenState world = freeze(self.rules, &self.data)
        self.rules.sample_world(&world.data, &rng)
        return world

    def sample_chance(self, uint64_t seed):
        if self.data.header.actor != CHANCE:
            raise ValueError("no chance event is due")
        cdef Rng rng = seeded(seed, 0)
        return self.rules.sample_chance(&self.data, &rng)

    def played_out(self, uint64_t seed):
        cdef Rng rng = seeded(seed, 0)
        cdef FrozenState world = freeze(self.rules, &self.data)
        with nogil:
            self.rules.sample_world(&world.data, &rng)
            play_out(self.rules, &world.data, &rng)
        return world

    def random_playouts(self, long games, uint64_t seed, bint checked=False):
        cdef Rng rng = seeded(seed, 0)
        cdef State world
        cdef long steps = 0
        for _ in range(games):
            with nogil:
                copy_state(self.rules, &world, &self.data)
                self.rules.sample_world(&world, &rng)
                steps += play_out(self.rules, &world, &rng)
            if checked and (fault := freeze(self.rules, &world).find_fault()):
                raise AssertionError(fault)
        return steps

    def perft(self, int depth, chance_outcomes):
        return count_lines(self.rules, &self.data, depth, chance_outcomes)

    def find_fault(self):
        cdef const char* fault = self.rules.find_fault(&self.data)
        if fault != NULL:
            return fault.decode()
        cdef State fresh = self.data
        self.rules.rehash(&fresh)
        for seat in self.departed:
            fresh.header.public_key ^= departure_key(seat)
        if memcmp(&fresh.header, &self.data.header, sizeof(Header)):
            return "the incremental keys differ from recomputed ones"
        return None
