"""Trying a bot out, to tell its author what it gets wrong."""

from contextlib import closing
from dataclasses import dataclass, field
from itertools import product
from time import perf_counter

from niwashi.ai.players.player import Player, Usage
from niwashi.bench import Terms
from niwashi.bench.config import PlayerFactory
from niwashi.bench.play.game import SeatResult, play_game
from niwashi.engine import Move, Position

# One leads into real endgames, and the other into odd corners of the rules.
_OPPONENTS = ("greedy", "random")


@dataclass(frozen=True)
class Problem:
    """What would have forfeited a game."""

    cause: str
    detail: str
    errors: str
    """The bot's standard error."""
    record: str | None
    """The view that it was asked about, or None if it didn't start."""
    moves: list[str]


@dataclass
class Checkup:
    game: str
    games: int = 0
    decisions: int = 0
    time: float = 0.0
    slowest: float = 0.0
    problems: list[Problem] = field(default_factory=list)
    """The first of each cause."""


def check_bot(name: str, terms: Terms, create_player: PlayerFactory) -> Checkup:
    """Play the bot from every seat against each opponent. It stops early if the bot can't start or stalls."""
    checkup = Checkup(terms.game)
    with closing(_Watched(create_player(name, terms), checkup)) as bot:
        for deal, (opponent, seat) in enumerate(product(_OPPONENTS, range(terms.seats))):
            players = [bot if other == seat else create_player(opponent, terms) for other in range(terms.seats)]
            result = play_game(terms.opening(), terms, deal, players, [opponent] * terms.seats)[1][seat]
            checkup.games += 1
            checkup.decisions += result.decisions
            checkup.time += result.time
            if result.forfeit and all(problem.cause != result.forfeit for problem in checkup.problems):
                checkup.problems.append(_problem(result, bot.last_view))
            if result.forfeit == "time" or bot.last_view is None:
                break
    return checkup


def _problem(result: SeatResult, view: Position | None) -> Problem:
    moves = [str(move) for move in view.legal_moves()] if view else []
    return Problem(str(result.forfeit), result.detail, result.errors, view.to_record() if view else None, moves)


class _Watched(Player):
    def __init__(self, bot: Player, checkup: Checkup) -> None:
        self._bot = bot
        self._checkup = checkup
        self.last_view: Position | None = None

    def start_game(self) -> None:
        self.last_view = None
        self._bot.start_game()

    def choose(self, view: Position, time: float, seed: int) -> Move | str:
        self.last_view, start = view, perf_counter()
        move = self._bot.choose(view, time, seed)
        self._checkup.slowest = max(self._checkup.slowest, perf_counter() - start)
        return move

    def finish_game(self) -> Usage:
        return self._bot.finish_game()

    def close(self) -> None:
        self._bot.close()
