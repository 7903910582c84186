from collections.abc import Callable

from niwashi.ai.evaluation.evaluator import Evaluator
from niwashi.ai.evaluation.guide import Guide
from niwashi.ai.net.network import Network
from niwashi.ai.search.parameters import SearchParameters
from niwashi.ai.search.stop import StopFlag
from niwashi.engine.core.frozen import FrozenState

_BySeat = tuple[float, ...]

class Searcher:
    def __init__(self, guide: Guide, handmade: Callable[[], Evaluator]) -> None: ...
    def look(
        self, origin: FrozenState, history: bytes, view: FrozenState, parameters: SearchParameters, net: Network | None
    ) -> None:
        """Take in a view, and read its history with the net's clues. Every other method needs this first."""

    def drop_playouts(self) -> None:
        """Value moves where they land, until the next `look`."""

    def shortlist(self, legal: list[int]) -> list[int]: ...
    def open(
        self,
        candidates: list[int],
        evaluators: list[Evaluator],
        seed: int,
        iteration_limit: int,
        expected_iterations: float,
        memory: int,
        stop: StopFlag | None,
        abort: StopFlag,
    ) -> None:
        """Set up a search among legal moves, with one evaluator for each thread.

        Either flag ends it: `stop` is the caller's, which other searches may share, and `abort` its own.
        """

    def work(self, thread: int, seconds: float, pause_after: float) -> bool:
        """Search without the GIL, for one iteration at least. True if it only paused, which changes no result."""

    def close(self) -> None:
        """Give back what an idle searcher shouldn't hold."""

    def standings(self) -> tuple[list[tuple[int, int, float, float]], _BySeat, _BySeat]:
        """Each tried move with its visits, win and points, the best first; then the best one's wins and points."""

    def errors(self, best: int) -> dict[int, tuple[float, float]]:
        """For each tried move, the standard errors of its win and of its gap to `best`: in points, for one player."""

    def errors_of_difference(self) -> tuple[float, float]:
        """Between two moves: the standard error in win probability, and in points."""

    def plan(self, first: int) -> list[int]:
        """Call it from thread 0, whose tree it reads."""

    def beliefs(self) -> dict[int, dict[str, float]]: ...
    def estimate(self, evaluator: Evaluator, worlds: int, seed: int, plays_on: bool) -> tuple[_BySeat, _BySeat]: ...
