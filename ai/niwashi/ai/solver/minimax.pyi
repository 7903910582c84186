from niwashi.ai.evaluation.evaluator import Evaluator
from niwashi.ai.search.stop import StopFlag
from niwashi.engine.core.frozen import FrozenState

_BySeat = tuple[float, ...]

def is_determined(state: FrozenState) -> bool:
    """Whether no chance event and no secret can affect the rest of the game."""

class Minimax:
    nodes: int
    """How many positions it has visited."""
    node_limit: int
    seconds_left: float

    def __init__(self, root: FrozenState, adviser: Evaluator, memory: int, stop: StopFlag | None) -> None:
        """`root` is determined, with a seat to move. `adviser` only says which moves to try first."""

    def likeliest_first(self, moves: list[int], seed: int) -> list[int]:
        """The seed orders those that the adviser rates alike."""

    def solve(self, move: int, floor: int | None = None) -> tuple[int, _BySeat, _BySeat] | None:
        """A legal move's merit for the mover, and each seat's share of the win and points, under best play.

        A merit no greater than `floor` is only an upper bound, and its figures mean nothing.
        None once the nodes or the seconds are used up, or the flag is set.
        """
