"""Trying a bot out, to tell its author what it gets wrong."""

from contextlib import closing
from dataclasses import dataclass, field
from itertools import product

from niwashi.bench import Terms
from niwashi.bench.config import PlayerFactory
from niwashi.bench.play.game import play_game
from niwashi.engine import Position

# One leads into real endgames, and the other into odd corners of the rules.
_OPPONENTS = ("greedy", "random")


@dataclass(frozen=True)
class Problem:
    """What would have forfeited a game, or with the cause `result`, a failure to take its result."""

    cause: str
    detail: str
    errors: str
    """The bot's standard error."""
    record: str | None
    """The view that it was asked about, or None if it didn't start."""
    moves: list[str]


@dataclass
class CheckResult:
    game: str
    games: int = 0
    decisions: int = 0
    time: float = 0.0
    slowest: float = 0.0
    problems: list[Problem] = field(default_factory=list)
    """The first of each cause."""


def check_bot(name: str, terms: Terms, create_player: PlayerFactory) -> CheckResult:
    """Play the bot from every seat against each opponent. It stops early if the bot can't start or stalls."""
    check = CheckResult(terms.game)
    with closing(create_player(name, terms)) as bot:
        for deal, (opponent, seat) in enumerate(product(_OPPONENTS, range(terms.seats))):
            players = [bot if other == seat else create_player(opponent, terms) for other in range(terms.seats)]
            result = play_game(terms.opening(), terms, deal, players, [opponent] * terms.seats)[1][seat]
            check.games += 1
            check.decisions += result.decisions
            check.time += result.time
            check.slowest = max(check.slowest, result.slowest)
            cause = result.forfeit or "result"
            if result.detail and all(problem.cause != cause for problem in check.problems):
                legal = Position.from_record(result.question, terms.decks).legal_moves() if result.question else []
                moves = [str(move) for move in legal]
                check.problems.append(Problem(cause, result.detail, result.errors, result.question, moves))
            if result.forfeit == "time" or (result.forfeit and result.question is None):
                break
    return check
