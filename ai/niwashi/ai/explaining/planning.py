"""Planning a whole turn. At a draw, the outcomes that are played alike become one branch."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from niwashi.ai.explaining.explainer import Explainer, Outcome
from niwashi.ai.explaining.lookahead import Lookahead
from niwashi.engine.core.frozen import FrozenState

ProvedLine = Callable[[FrozenState, list[int]], list[int]]
"""In a state later in the turn, the best of these moves and what follows it; or nothing, if it can't be proved."""

# By the draws before it: how many branches a draw may have, and how many moves are tried after it.
_BRANCHES, _TRIES = (4, 3, 2), (2, 1, 1)
# In shares of a win: what a piece may lose by being played like another.
_TOLERANCE = 0.02
# A branch that scores no more than the last one is worth its words only if it is this likely.
_LEAST_ODDS = 0.15
_WORTH_OF_A_WIN = 1000  # more than any score


class Line(NamedTuple):
    """Moves up to a draw or the end of the turn, and the state there."""

    moves: Sequence[int]
    end: FrozenState
    forks: "Sequence[Fork]" = ()

    def paths(self) -> Iterator[tuple[list[int], FrozenState, float]]:
        """Each way to the end of the turn: its events, its last state and its probability."""
        if not self.forks:
            yield list(self.moves), self.end, 1.0
        for fork in self.forks:
            for events, end, probability in fork.line.paths():
                yield [*self.moves, fork.example, *events], end, probability * fork.probability


class Fork(NamedTuple):
    pieces: Sequence[int]
    probability: float
    example: int
    piece: int
    """The example's."""
    line: Line


class _Option(NamedTuple):
    """A way to play on with one piece."""

    piece: int
    line: Line
    progress: tuple[float, ...]
    worth: float


def played(state: FrozenState, events: Iterable[int]) -> FrozenState | None:
    """None if an event is illegal."""
    for event in events:
        if (following := state.after(event)) is None:
            return None
        state = following
    return state


def identity(state: FrozenState) -> tuple[int, ...]:
    return state.public_key, *state.private_keys


class Planner:
    def __init__(self, explainer: Explainer, lookahead: Lookahead, proved_line: ProvedLine | None) -> None:
        self._explainer, self._lookahead, self._proved_line = explainer, lookahead, proved_line
        self._depth = 0
        self._figures: dict[tuple[int, ...], tuple[tuple[float, ...], float]] = {}

    def plan(self, first_moves: Sequence[int]) -> Line:
        """The turn that starts so."""
        return self._branched(self._line(self._explainer.start, first_moves))

    def _line(self, state: FrozenState, moves: Sequence[int]) -> Line:
        """These legal moves, and then the best up to a draw or the end of the turn."""
        end = played(state, moves)
        assert end is not None, "a plan is made of legal moves"
        if end.seat_to_move is None or not self._is_in_turn(end):
            return Line(moves, end)
        return self._line(state, [*moves, *self._next_moves(end, end.legal_moves())])

    def _next_moves(self, state: FrozenState, choices: list[int]) -> list[int]:
        proved = self._proved_line and self._proved_line(state, choices)
        return proved or self._lookahead.best_line(state, choices, _TRIES[self._depth])

    def _is_in_turn(self, state: FrozenState) -> bool:
        return state.turn_number == self._explainer.start.turn_number and not state.is_over

    def _branched(self, line: Line) -> Line:
        if not self._is_in_turn(line.end):
            return line
        outcomes = self._explainer.outcomes(line.end)
        # Each piece is tried in the likeliest outcome that has it.
        hosts = {piece: outcome for outcome in reversed(outcomes) for piece in outcome.pieces}
        drawn = {piece: self._after(line.end, outcome) for piece, outcome in sorted(hosts.items())}
        options = [self._own_option(state, piece) for piece, state in drawn.items()]
        options.sort(key=lambda option: (option.progress[0], option.worth), reverse=True)
        forks = []
        for group in self._groups(options, drawn, outcomes):
            pieces = frozenset(group)
            suited = [outcome for outcome in outcomes if not outcome.pieces.isdisjoint(pieces)]
            outcomes = [outcome for outcome in outcomes if outcome.pieces.isdisjoint(pieces)]
            forks.append(self._fork(line.end, group, suited, _typical(group, suited)))
        if outcomes:
            forks.append(self._last_fork(line.end, options, outcomes))
        return line._replace(forks=forks)

    def _groups(
        self, options: list[_Option], drawn: dict[int, FrozenState], outcomes: Sequence[Outcome]
    ) -> Iterator[dict[int, _Option]]:
        """The best piece leads a group of those that can be played as it is; then the best of the rest, and so on."""
        has_choice = _has_choice(outcomes)
        plainest, room = min(option.progress for option in options), _BRANCHES[self._depth] - 1
        while outcomes and options and room:
            leader, group = _leader(options), {}
            for own in options:
                copy = own if own is leader else self._copy(leader, own.piece, drawn[own.piece])
                # Where nothing is achieved, a piece can still be one to hope for.
                standard = leader.worth if has_choice and leader.progress == plainest else own.worth
                if copy and copy.progress == leader.progress and copy.worth >= standard - _TOLERANCE:
                    group[own.piece] = copy
            options = [option for option in options if option.piece not in group]
            pieces = frozenset(group)
            odds = sum([outcome.probability for outcome in outcomes if not outcome.pieces.isdisjoint(pieces)])
            if odds >= _LEAST_ODDS or (odds and leader.progress[0] > plainest[0]):
                outcomes, room = [outcome for outcome in outcomes if outcome.pieces.isdisjoint(pieces)], room - 1
                yield group

    def _fork(self, state: FrozenState, group: dict[int, _Option], suited: Sequence[Outcome], example: Outcome) -> Fork:
        piece = next(piece for piece in group if piece in example.pieces)
        line = self._line(self._after(state, example), group[piece].line.moves)
        probability = round(sum(outcome.probability for outcome in suited), 9)
        depth, self._depth = self._depth, min(self._depth + 1, len(_TRIES) - 1)
        line, self._depth = self._branched(line), depth
        return Fork(sorted(group), probability, example.event, piece, line)

    def _last_fork(self, state: FrozenState, options: list[_Option], rest: Sequence[Outcome]) -> Fork:
        """Its outcomes are played in different ways. The one that achieves least stands for them, to promise little."""
        pieces = frozenset[int]().union(*(outcome.pieces for outcome in rest))
        left = {option.piece: option for option in options if option.piece in pieces}
        rank = {piece: place for place, piece in enumerate(left)}
        example = min(rest, key=lambda outcome: left[min(outcome.pieces, key=rank.__getitem__)].progress)
        return self._fork(state, left, rest, example)

    def _own_option(self, drawn: FrozenState, piece: int) -> _Option:
        choices = self._explainer.uses(drawn, piece)
        return self._option(piece, self._line(drawn, self._next_moves(drawn, choices) if choices else []))

    def _copy(self, leader: _Option, piece: int, drawn: FrozenState) -> _Option | None:
        moves = self._explainer.swapped(leader.line.moves, leader.piece, piece)
        end = played(drawn, moves)
        return end and self._option(piece, Line(moves, end))

    def _option(self, piece: int, line: Line) -> _Option:
        key = identity(line.end)
        if key not in self._figures:
            self._figures[key] = self._progress(line.end), self._lookahead.worth(line.end)
        return _Option(piece, line, *self._figures[key])

    def _progress(self, state: FrozenState) -> tuple[float, ...]:
        scored, *rest = self._explainer.progress(state)
        if not state.is_over:
            return scored, *rest
        # Pieces that end the game differently never share a branch, and what was being built no longer counts.
        return (scored + _WORTH_OF_A_WIN * (self._explainer.seat in state.leaders) / len(state.leaders),)

    @staticmethod
    def _after(state: FrozenState, outcome: Outcome) -> FrozenState:
        drawn = state.after(outcome.event)
        assert drawn is not None, "an outcome with a probability is legal"
        return drawn


def _leader(options: list[_Option]) -> _Option:
    """Of those that score as well as the best, the longest way round: a short cut suits only the piece that has it."""
    best, plainest = options[0], min(option.progress[0] for option in options)
    peers = [each for each in options if each.progress[0] == best.progress[0] and each.worth >= best.worth - _TOLERANCE]
    return max(peers, key=lambda option: len(option.line.moves)) if best.progress[0] > plainest else best


def _has_choice(outcomes: Sequence[Outcome]) -> bool:
    return any(len(outcome.pieces) > 1 for outcome in outcomes)


def _typical(group: dict[int, _Option], suited: Sequence[Outcome]) -> Outcome:
    """The likeliest choice of pieces. Of single pieces the least useful, so that what follows doesn't rest on it."""
    if _has_choice(suited):
        return suited[0]
    return min(suited, key=lambda outcome: max(group[piece].worth for piece in outcome.pieces if piece in group))
