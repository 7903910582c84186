"""The questions that the AI answers. Each starts from the view of one seat, so none can peek."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from niwashi.ai.advice import Advice, Candidate, Comparison, Estimate, NoAdviceError
from niwashi.ai.evaluation.choice import EvaluatorChoice, Heuristic
from niwashi.ai.explaining.figures import with_exact_ties
from niwashi.ai.levels import effort_at
from niwashi.ai.registry import find_game_ai
from niwashi.ai.search.budget import DEFAULT_MEMORY, MAX_ITERATIONS, Budget, checked_budget, seconds, whole_number
from niwashi.ai.search.decision import Decision, checked_seed
from niwashi.ai.search.parameters import SearchParameters
from niwashi.ai.search.stop import StopFlag
from niwashi.ai.solver.endgame import Endgame
from niwashi.engine import IllegalMoveError, Move, NiwashiError, Position
from niwashi.engine.move import event_of
from niwashi.engine.play.timeline import Timeline
from niwashi.engine.position import timeline_of

AnyMove = Move | str | Mapping[str, Any]
_MAX_WORLDS = 100_000
# With one move to make, these few only put a figure on it. They cost as much as one playout, and are far steadier.
_FORCED_ITERATIONS = 8


def best_move(
    position: Position,
    *,
    time: float | None = None,
    iterations: int | None = None,
    seed: int | None = None,
    threads: int = 1,
    level: int | None = None,
    memory: int = DEFAULT_MEMORY,
    stop: StopFlag | None = None,
    only: Iterable[AnyMove] = (),
    exclude: Iterable[AnyMove] = (),
    evaluator: EvaluatorChoice = None,
    beliefs: bool = False,
    explain: bool = False,
    on_report: Callable[[Advice], None] | None = None,
    report_interval: float = 0.1,
    _parameters: SearchParameters | None = None,
) -> Advice:
    """Advise the seat to move, from what it has seen.

    The search ends after `time` seconds or `iterations`, whichever comes first, or when `stop` is set. With neither
    limit it takes 0.1 s. A `level` fixes the iterations and uses one thread; `time` then only caps it. `memory` is the
    ceiling of the tree, in bytes. With one thread, the same seed and iterations give the same answer.
    The end of a game is solved exactly if the budget allows.

    `only` and `exclude` narrow the moves. `evaluator` replaces the shipped net. `beliefs` adds the opponents' likely
    cards. `explain` gives the leading candidates their plans and reasons, and doesn't change the search.
    `on_report` is given the advice so far, every `report_interval` seconds.

    Raises NoAdviceError if there is no move to advise on, and NiwashiError for any other bad argument.
    """
    view, seed = _movers_view(position), checked_seed(seed)
    choice: EvaluatorChoice | Heuristic = evaluator
    if level is not None:
        if iterations is not None or threads != 1:
            raise NiwashiError("a level fixes the iterations and the threads: give one or the other")
        iterations, choice, _parameters = effort_at(level, position.game, evaluator, seed ^ position.public_key)
    budget = checked_budget(time, iterations, threads, memory)
    legal = view.state.legal_moves()
    wanted, unwanted = _events_of(position, only, legal), _events_of(position, exclude, legal)
    moves = [move for move in wanted or legal if move not in unwanted] if wanted or unwanted else legal
    if not moves:
        raise NiwashiError("every legal move is excluded")

    def finished(advice: Advice) -> Advice:
        if not explain:
            return advice
        is_proved = advice.is_exact or endgame.has_proved_chances
        candidates = decision.explain(advice.candidates, is_proved, advice.plan, not wanted, not advice.is_exact)
        return replace(advice, candidates=candidates)

    def searched() -> Advice:
        return finished(endgame.restated(decision.advice(reading)))

    with Decision(view, choice, _parameters) as decision:
        reading = decision.beliefs() if beliefs else ()
        endgame = Endgame(view, moves, budget, seed, stop, decision.started)
        parameters = _parameters or find_game_ai(position.game).parameters
        if parameters.solves and (exact := endgame.solve(parameters.wins_first and not wanted)):
            return finished(with_exact_ties(replace(exact, beliefs=reading)))
        if not wanted:
            moves = decision.searcher.shortlist(endgame.moves)
        if len(legal) == 1 or (len(moves) == 1 and not wanted and not budget.counts_iterations):
            budget = Budget(iterations=min(budget.iterations, _FORCED_ITERATIONS))
            decision.searcher.drop_playouts()
        report = None if on_report is None else lambda: on_report(searched())
        decision.search(moves, budget, seed, stop, report, seconds("report_interval", report_interval))
        return searched()


def compare_moves(
    position: Position,
    first: AnyMove,
    second: AnyMove,
    *,
    iterations: int,
    seed: int | None = None,
    evaluator: EvaluatorChoice = None,
    stop: StopFlag | None = None,
    memory: int = DEFAULT_MEMORY,
) -> Comparison:
    """Value two different moves with `iterations` each, on the same worlds and dice."""
    view = _movers_view(position)
    moves = _events_of(position, (first, second), view.state.legal_moves())
    if len(moves) != 2:
        raise NiwashiError("a comparison needs two different moves")
    budget = Budget(iterations=2 * whole_number("iterations", iterations, 2, MAX_ITERATIONS // 4), memory=memory)
    seed = checked_seed(seed)
    with Decision(view, evaluator) as decision:
        exact = Endgame(view, moves, budget, seed, stop, decision.started).solve()
        if exact and len(exact.candidates) == len(moves):
            candidates, errors = exact.candidates, (0.0, 0.0)
        else:
            decision.search(moves, budget, seed, stop)
            candidates, errors = decision.compared()
        # A search that is stopped at once has tried just one.
        by_move = {event_of(candidate.move): candidate for candidate in candidates}
        one, other = (by_move.get(move, candidates[0]) for move in moves)
        return Comparison(one, other, *errors, is_exact=exact is not None and candidates is exact.candidates)


def explain_moves(
    position: Position,
    candidates: Sequence[Candidate],
    *,
    is_exact: bool,
    iterations: int,
    seed: int,
    evaluator: EvaluatorChoice = None,
    stop: StopFlag | None = None,
    memory: int = DEFAULT_MEMORY,
) -> tuple[Candidate, ...]:
    """Explain moves that have been valued already, the best first. The `iterations` only go into their plans."""
    view, moves = _movers_view(position), [event_of(candidate.move) for candidate in candidates]
    with Decision(view, evaluator) as decision:
        if not is_exact:
            decision.search(moves, Budget(iterations=iterations, memory=memory), seed, stop)
        return decision.explain(candidates, is_exact)


def estimate(
    position: Position, *, worlds: int = 16, seed: int = 0, evaluator: EvaluatorChoice = None, plays_on: bool = False
) -> Estimate:
    """The evaluator's mean over worlds that agree with the position. It reads all that the position shows.

    With `plays_on`, the mover first plays to the end of the turn or to the next chance event. What has just been
    rolled or drawn then counts through its use, even if the evaluator doesn't look at it.
    """
    with Decision(timeline_of(position), evaluator) as decision:
        return decision.estimate(whole_number("worlds", worlds, 1, _MAX_WORLDS), checked_seed(seed), plays_on)


def _movers_view(position: Position) -> Timeline:
    if not isinstance(position, Position):
        raise NiwashiError(f"advice needs a Position, as from Position.from_record, not {type(position).__name__}")
    timeline = timeline_of(position)
    seat = timeline.state.seat_to_move
    if seat is None:
        cause = "the game is over" if position.is_over else "a roll or a draw comes next"
        raise NoAdviceError(f"there is no move to advise on: {cause}")
    view = timeline.seen_by(seat)
    if view.state.lacks_secrets_of(seat):
        raise NoAdviceError(f"seat {seat + 1} is to move, but the position hides that seat's own cards or plots")
    return view


def _events_of(position: Position, moves: Iterable[AnyMove], legal: list[int]) -> list[int]:
    """Each once, in the order given."""
    events: dict[int, None] = {}
    for move in [moves] if isinstance(moves, str) else moves:
        parsed = position.parse_move(move)
        if event_of(parsed) not in legal:
            position.play(parsed)  # raises, with the rule that the move breaks
            raise IllegalMoveError(f'"{parsed}" is not legal here')
        events[event_of(parsed)] = None
    return list(events)
