"""Plans and reasons in English."""

from dataclasses import replace

from niwashi.ai.explaining.explainer import Explainer
from niwashi.ai.explaining.explanation import Branch, Plan, Reason
from niwashi.ai.explaining.planning import Line
from niwashi.engine import Move
from niwashi.engine.reading.words import counted, listed

_NEGLIGIBLE = 0.03
_RESULTS = {"win": "wins the game", "shared_win": "ends the game in a shared win", "loss": "ends the game in a loss"}


def percent(probability: float) -> str:
    """What isn't certain or impossible is never rounded to look so."""
    return f"{min(max(probability, 0.01), 0.99) if 0 < probability < 1 else probability:.0%}"


def worded(explainer: Explainer, reason: Reason, is_best: bool) -> Reason:
    instead = reason.instead and worded(explainer, reason.instead, True)
    return replace(reason, text=_sentence(_clause(explainer, reason, is_best)), instead=instead)


def plan_of(explainer: Explainer, line: Line) -> Plan:
    return Plan(_moves(explainer, line), _branches(explainer, line), _text(explainer, "", line, None))


def _branches(explainer: Explainer, line: Line) -> tuple[Branch, ...]:
    return tuple(
        Branch(
            _moves(explainer, fork.line),
            _branches(explainer, fork.line),
            _text(explainer, _condition(explainer, line, index), fork.line, fork.piece, fork is not line.forks[-1]),
            fork.probability,
            Move(explainer.game.name, fork.example),
            () if fork is line.forks[-1] else tuple(map(explainer.piece_name, fork.pieces)),
        )
        for index, fork in enumerate(line.forks)
    )


def _moves(explainer: Explainer, line: Line) -> tuple[Move, ...]:
    return tuple(Move(explainer.game.name, move) for move in line.moves)


def _text(explainer: Explainer, condition: str, line: Line, piece: int | None, is_named: bool = False) -> str:
    """A sentence up to the first draw that matters, and one for each of its branches. A second is only outlined."""
    orders, line = _up_to_a_fork(explainer, line, piece, is_named)
    clauses = [condition + _joined(orders)]
    forks = line.forks[:-1] if len(line.forks) > 2 and line.forks[-1].probability < _NEGLIGIBLE else line.forks
    ways = [_up_to_a_fork(explainer, fork.line, fork.piece, fork is not forks[-1]) for fork in forks]
    ending = [] if any(rest.forks for _, rest in ways) else _common_ending([orders for orders, _ in ways])
    for index, (fork, (orders, rest)) in enumerate(zip(forks, ways, strict=True)):
        condition = "otherwise " if fork is forks[-1] else _condition(explainer, line, index)
        hope = f", hoping for {_wanted(explainer, rest, 0)}" if rest.forks else ""
        clauses.append(condition + _joined(orders[: len(orders) - len(ending)]) + hope)
    if ending:
        clauses.append(f"then, in any case, {_joined(ending)}")
    return " ".join(map(_sentence, clauses))


def _up_to_a_fork(explainer: Explainer, line: Line, piece: int | None, is_named: bool) -> tuple[list[str], Line]:
    """The orders, read on through draws that have one branch, and the line in which they end."""
    orders = explainer.orders(line.moves, piece, is_named)
    while len(line.forks) == 1:
        piece, line = line.forks[0].piece, line.forks[0].line
        orders += explainer.orders(line.moves, piece)
    return orders, line


def _common_ending(ways: list[list[str]]) -> list[str]:
    """The last orders of every way, if it saves words to give them once. Each way keeps one of its own."""
    size = min(map(len, ways), default=0) - 1
    while size > 1 and any(orders[-size:] != ways[0][-size:] for orders in ways):
        size -= 1
    return ways[0][-size:] if size > 1 else []


def _joined(orders: list[str]) -> str:
    orders = [f"{order} again" if orders[index - 1 : index] == [order] else order for index, order in enumerate(orders)]
    return listed(orders, "and") or "end the turn"


def _condition(explainer: Explainer, line: Line, index: int) -> str:
    if index == len(line.forks) - 1:
        return "otherwise " if index else "whatever comes, "
    return f"{'failing that, ' if index else ''}with {_wanted(explainer, line, index)}, "


def _wanted(explainer: Explainer, line: Line, index: int) -> str:
    fork, later = line.forks[index], [piece for other in line.forks[index + 1 :] for piece in other.pieces]
    return f"{explainer.any_of(fork.pieces, later)} ({percent(fork.probability)})"


def _clause(explainer: Explainer, reason: Reason, is_best: bool) -> str:
    other = "the next best move" if is_best else "the best move"
    margin = f"{reason.figure:.1f} points" if reason.source == "points" else f"{max(reason.figure, 0.001):.1%}"
    match reason.kind:
        case "misses" if reason.instead:
            return f"the best move instead {_clause(explainer, reason.instead, True)}"
        case "costs" if reason.instead:
            return f"unlike the best move, it {_clause(explainer, reason.instead, False)}"
        case "about_equal":
            return f"about equal to {other}"
        case "rated_higher" | "rated_lower":
            return f"the search rates it {margin} {reason.kind.removeprefix('rated_')} than {other}"
        case "solved":
            return f"with best play it {_fate(reason)}"
        case "only_move":
            return "it is the only legal move"
        case "nothing_stands_out":
            return "nothing stands out"
    clause = _RESULTS[reason.source] if reason.kind == "ends_game" else explainer.clause(reason)
    return clause if reason.probability == 1 else f"{clause}, {percent(reason.probability)} of the time"


def _fate(solved: Reason) -> str:
    if solved.source == "points":
        return f"ends on {counted(round(solved.figure), 'point')}"
    return {1.0: "wins", 0.0: "loses"}.get(solved.figure) or f"has a {percent(solved.figure)} share of the win"


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."
