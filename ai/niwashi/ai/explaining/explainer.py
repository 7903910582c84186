"""What a game supplies so that its advice can be explained. Seats count from 0, except inside a reason."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from niwashi.ai.explaining.explanation import Reason
from niwashi.engine import Move
from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.play.timeline import Timeline
from niwashi.engine.reading.words import counted, listed

Beliefs = Mapping[int, Mapping[str, float]]
"""For each opponent, the probability that it holds each card."""


class Fact(NamedTuple):
    reason: Reason
    """Without its text and probability."""
    weight: float
    """About what it is worth to the mover, in points. It only decides what is worth saying."""
    topic: str
    """Two candidates are compared by the weights of their facts on each topic."""


class Outcome(NamedTuple):
    event: int
    probability: float
    pieces: frozenset[int]
    """What it gives the mover, or gives it a choice of."""


class Explainer:
    """One for each decision. The defaults explain any game by its score and its notation."""

    def __init__(self, view: Timeline, seat: int, beliefs: Beliefs) -> None:
        self.game, self.start, self.seat, self.beliefs = view.game, view.state, seat, beliefs

    def facts(self, events: Sequence[int], end: FrozenState) -> Iterable[Fact]:
        """What these events, which lead from the start to the end of the turn, have done."""
        if points := end.scores[self.seat] - self.start.scores[self.seat]:
            yield Fact(Reason("scores", points=points), points, "score")

    def clause(self, reason: Reason) -> str:
        """One of this game's reasons, to follow "The move": `scores 3 points`."""
        return f"scores {counted(reason.points, 'point')}"

    def orders(self, moves: Sequence[int], piece: int | None = None, is_named: bool = False) -> list[str]:
        """Moves as instructions: `take a channel`. `piece` has just been drawn; if it `is_named`, "it" will do."""
        return [self.game.notation(move) for move in moves]

    def makes_up_for(self, move: Move, reason: Reason) -> bool:
        """Whether it would be beside the point to say that this move lacks another's reason."""
        return False

    @staticmethod
    def kind_of(move: Move) -> str:
        """What a review sums up mistakes by."""
        return str(move.details["kind"])

    # The rest matters only to a game with draws inside a turn.

    def outcomes(self, state: FrozenState) -> Sequence[Outcome]:
        """Of the draw that is due, the likeliest first."""
        odds = sorted(self.game.chance_outcomes(state).items(), key=lambda item: -item[1])
        return [Outcome(event, probability, self.pieces_of(event)) for event, probability in odds]

    def pieces_of(self, outcome: int) -> frozenset[int]:
        return frozenset([outcome])

    def uses(self, drawn: FrozenState, piece: int) -> list[int]:
        """The moves that are open after a draw, to a mover who chooses this piece."""
        return drawn.legal_moves()

    def swapped(self, moves: Sequence[int], piece: int, other: int) -> list[int]:
        """The same moves, made with another piece."""
        return list(moves)

    def progress(self, state: FrozenState) -> tuple[int, ...]:
        """What the mover has achieved: first what it has scored, and then the rest. More is better in each place."""
        return (state.scores[self.seat],)

    def piece_name(self, piece: int) -> str:
        return self.game.notation(piece)

    def any_of(self, pieces: Sequence[int], others: Sequence[int]) -> str:
        """Words, to follow "With", that tell these pieces from the others that may come."""
        return listed(map(self.piece_name, pieces))
