from collections.abc import Callable

from niwashi.ai.evaluation.evaluator import Evaluator
from niwashi.ai.search.stop import StopFlag
from niwashi.engine.core.frozen import FrozenState

_BySeat = tuple[float, ...]

class Solver:
    @property
    def nodes(self) -> int:
        """How many positions it has visited."""
    node_limit: int
    ignores_points: bool
    """Set before any solving, it makes only the share of the win count. The points given then mean nothing."""

    @staticmethod
    def applies(view: FrozenState) -> bool:
        """Whether it can solve this view of the seat to move, given the time."""

    @staticmethod
    def likely_nodes(view: FrozenState, ignores_points: bool) -> int:
        """A low guess at a proof's size. With a smaller budget the solver isn't tried."""

    @staticmethod
    def can_ignore_points(view: FrozenState) -> bool:
        """Whether best play gives the mover the same share if nobody cares for points, which is quicker to prove."""

    def __init__(self, root: FrozenState, adviser: Callable[[], Evaluator], memory: int, stop: StopFlag | None) -> None:
        """`adviser` makes an evaluator, which may only say which moves to try first."""

    def allow(self, seconds: float) -> None:
        """Give up so long from now."""

    def likeliest_first(self, moves: list[int], seed: int) -> list[int]:
        """In the order in which to solve them. The seed orders those that seem alike."""

    def solve(self, move: int, floor: int | None = None) -> tuple[int, _BySeat, _BySeat] | None:
        """A legal move's merit for the mover, and each seat's share of the win and points, under best play.

        A merit no greater than `floor` is only an upper bound, and its figures mean nothing.
        None once the nodes or the seconds are used up, or the flag is set.
        """

    def plan(self, move: int) -> list[int]:
        """A solved move and the best ones after it, up to a chance event, the end of the turn or of the budget."""
