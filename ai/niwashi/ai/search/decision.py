"""One search of one view: borrowing a searcher, running its threads, and reading off the advice."""

import operator
import random
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from time import monotonic
from typing import Self

from niwashi.ai.advice import Advice, Belief, Candidate, Estimate
from niwashi.ai.evaluation.calibration import Calibration, with_share
from niwashi.ai.evaluation.choice import (
    EvaluatorChoice,
    EvaluatorSource,
    Heuristic,
    calibrations_for,
    make_evaluator,
    source_of,
    wrap_function,
)
from niwashi.ai.evaluation.evaluator import Evaluator
from niwashi.ai.evaluation.function import FunctionEvaluator
from niwashi.ai.explaining.candidates import explained
from niwashi.ai.explaining.figures import candidates_of, error_stretch
from niwashi.ai.explaining.lookahead import Lookahead
from niwashi.ai.explaining.planning import Line, Planner
from niwashi.ai.net.weights import Weights, network_of
from niwashi.ai.registry import find_game_ai
from niwashi.ai.search.budget import Budget
from niwashi.ai.search.parameters import SearchParameters
from niwashi.ai.search.searcher import Searcher
from niwashi.ai.search.stop import StopFlag
from niwashi.ai.solver.later_moves import LaterMoves
from niwashi.engine import Move, NiwashiError
from niwashi.engine.move import event_of
from niwashi.engine.play.timeline import Timeline

_SEEDS = 2**64
# Python runs its signal handlers, Ctrl-C's among them, only between the slices of a search.
_LONGEST_SLICE = 0.05
_IDLE_KITS = 8


class _Kit:
    """A searcher, and an evaluator with warm caches. Setting them up would cost more than a short search."""

    def __init__(self, game: str, source: EvaluatorSource) -> None:
        self.guide = find_game_ai(game).guide()
        self.searcher = Searcher(self.guide, find_game_ai(game).handmade)
        self.source, self.evaluator = source, make_evaluator(source)


_idle_kits: defaultdict[str, list[_Kit]] = defaultdict(list)


def checked_seed(seed: int | None) -> int:
    try:
        return random.getrandbits(64) if seed is None else operator.index(seed) % _SEEDS
    except TypeError:
        raise NiwashiError("a seed is a whole number") from None


class Decision:
    """A context. Inside it, the searcher has studied the view and belongs to the caller alone."""

    def __init__(
        self, view: Timeline, evaluator: EvaluatorChoice | Heuristic, parameters: SearchParameters | None = None
    ) -> None:
        self._view = view
        self._game = game = view.game.name
        self._function = evaluator if callable(evaluator) else None
        self._wrappers: list[FunctionEvaluator] = []
        self._abort = StopFlag()
        source = source_of(game, evaluator)
        try:
            self._kit = _idle_kits[game].pop()
        except IndexError:
            self._kit = _Kit(game, source)
        if self._kit.source != source:
            self._kit.source, self._kit.evaluator = source, make_evaluator(source)
        self.searcher = self._kit.searcher
        network = network_of(source) if isinstance(source, Weights) else None
        parameters = parameters or find_game_ai(game).parameters
        self._search_calibration: Calibration | None = None
        self._estimate_calibration: Calibration | None = None
        if isinstance(source, Weights) and not self._function:
            calibrations, players = calibrations_for(source), view.state.players
            # In an ending the search's values are results, not the net's guesses.
            if not find_game_ai(game).solver.applies(view.state):
                self._search_calibration = calibrations.get(("search", players))
                self._estimate_calibration = calibrations.get(("estimate", players))
            elif not view.state.departed:
                self._search_calibration = calibrations.get(("ending", players))
        # Loading a game's weights happens once in a process, and would use up the whole of a short search's time.
        self.started = monotonic()
        self.searcher.look(view.origin, view.history, view.state, parameters, network)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure is not None:
            # After Ctrl-C a thread may still be at work in the searcher, so it is left to the garbage collector.
            self._abort.set()
            return
        self.searcher.close()
        if len(_idle_kits[self._game]) < _IDLE_KITS:
            _idle_kits[self._game].append(self._kit)

    def search(
        self,
        moves: list[int],
        budget: Budget,
        seed: int,
        stop: StopFlag | None,
        report: Callable[[], None] | None = None,
        report_interval: float = _LONGEST_SLICE,
    ) -> None:
        evaluators = self._evaluators(budget.threads)
        self.searcher.open(
            moves, evaluators, seed, budget.iterations, budget.expected_iterations, budget.memory, stop, self._abort
        )
        helpers: list[threading.Thread] = []
        try:
            for thread in range(1, budget.threads):
                seconds = self.started + budget.time - monotonic()
                helper = threading.Thread(target=self.searcher.work, args=(thread, seconds, seconds))
                helper.start()
                helpers.append(helper)
            self._lead(self.started + budget.time, report, report_interval)
        except BaseException:
            self._abort.set()
            raise
        finally:
            for helper in helpers:
                helper.join()
        self._raise_function_error()

    def estimate(self, worlds: int, seed: int, plays_on: bool) -> Estimate:
        wins, points = self.searcher.estimate(self._evaluators(1)[0], worlds, seed, plays_on)
        self._raise_function_error()
        calibration = self._estimate_calibration
        return Estimate(calibration.shares(wins) if calibration else wins, points)

    def beliefs(self) -> tuple[Belief, ...]:
        return tuple(
            Belief(seat + 1, dict(sorted(cards.items(), key=lambda item: -item[1])))
            for seat, cards in self._likely_cards.items()
        )

    def advice(self, beliefs: tuple[Belief, ...] = ()) -> Advice:
        """As the search stands."""
        game = self._game
        standings, wins, points = self.searcher.standings()
        iterations = sum([standing[1] for standing in standings])
        corrected = self._correction(wins, iterations)
        seat = self._view.state.seat_to_move or 0
        if iterations > 1 and (calibration := self._search_calibration):
            wins = calibration.shares(with_share(wins, seat, standings[0][2]), seat, iterations)
        elif len(wins) > 1:
            # A mean that the tree's refunds took below 0 was raised to it, which the other shares must make up for.
            wins = tuple(with_share(wins, seat, wins[seat]))
        candidates = candidates_of(game, standings, self.searcher.errors(standings[0][0]), corrected, len(wins) == 1)
        plan = tuple([Move(game, move) for move in self.searcher.plan(standings[0][0])])
        return Advice(plan[0], candidates, plan, wins, points, beliefs, iterations, monotonic() - self.started, False)

    def compared(self) -> tuple[tuple[Candidate, ...], tuple[float, float]]:
        """Two moves with their own means, whatever the priors say; and the errors of their gaps in wins and points."""
        standings, wins, _ = self.searcher.standings()
        corrected = self._correction(wins, sum([standing[1] for standing in standings]))
        win_error, points_error = self.searcher.errors_of_difference()
        candidates = [
            Candidate(Move(self._game, move), visits, corrected(win), points) for move, visits, win, points in standings
        ]
        return tuple(candidates), (win_error * error_stretch(corrected, standings[0][2]), points_error)

    def explain(
        self,
        candidates: Sequence[Candidate],
        is_exact: bool,
        best_plan: Sequence[Move] = (),
        merges: bool = False,
        ignores_points: bool = False,
    ) -> tuple[Candidate, ...]:
        """As the search stands, or after a solver in its place, which may have ignored the points."""
        state, game_ai = self._view.state, find_game_ai(self._game)
        proved_line = LaterMoves(game_ai, ignores_points).best_line if is_exact else None
        explainer = game_ai.explainer(self._view, state.seat_to_move or 0, self._likely_cards)
        planner = Planner(explainer, Lookahead(state, self._kit.guide, self._kit.evaluator), proved_line)

        def plan(move: int) -> Line:
            if best_plan and move == event_of(best_plan[0]):
                return planner.plan(list(map(event_of, best_plan)))
            return planner.plan([move] if is_exact else self.searcher.plan(move))

        return explained(explainer, candidates, plan, merges, is_exact)

    def _correction(self, wins: Sequence[float], iterations: int) -> Callable[[float], float]:
        if iterations > 1 and (calibration := self._search_calibration):
            return calibration.for_mover(wins, self._view.state.seat_to_move or 0, iterations)
        return float

    @cached_property
    def _likely_cards(self) -> dict[int, dict[str, float]]:
        """They take milliseconds, and each report of an analysis wants them."""
        return self.searcher.beliefs()

    def _evaluators(self, threads: int) -> list[Evaluator]:
        evaluators = [self._kit.evaluator, *(make_evaluator(self._kit.source) for _ in range(1, threads))]
        if self._function is None:
            return evaluators
        self._wrappers = [wrap_function(self._function, self._view, each, self._abort) for each in evaluators]
        return list(self._wrappers)

    def _lead(self, deadline: float, report: Callable[[], None] | None, interval: float) -> None:
        next_report = self.started + interval
        while True:
            now = monotonic()
            until = min(deadline, now + _LONGEST_SLICE, next_report if report else deadline)
            if not self.searcher.work(0, deadline - now, until - now):
                return
            if report and monotonic() >= next_report:
                report()
                next_report = monotonic() + interval

    def _raise_function_error(self) -> None:
        for wrapper in self._wrappers:
            if wrapper.error is not None:
                raise wrapper.error
