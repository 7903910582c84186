"""What can be asked of a game without a position: its options, its cards, and the score of a typed table."""

from dataclasses import dataclass, field

from niwashi.engine.game import Json, Option
from niwashi.engine.play.opening import deck_file
from niwashi.engine.play.outcome import decide
from niwashi.engine.play.rule_codes import CommonRule
from niwashi.engine.reading.text import read_text
from niwashi.engine.registry import GAME_NAMES, find_game


@dataclass(frozen=True)
class GameInfo:
    name: str
    """As in a record's header."""
    title: str
    player_counts: range
    options: tuple[Option, ...]
    tie_break: str | None
    """What settles a tie on points, in words. None if a tie is shared."""
    takes_decks: bool
    rules: dict[str, str] = field(hash=False)
    """Every code that a fault or an illegal move may give as its `rule`, with that rule in one sentence."""

    def cards(self, decks: str | bytes | None = None) -> list[Json]:
        """Each with at least `name`, `deck`, `copies` and `text`. `decks` is the text of a deck file."""
        game = find_game(self.name)
        with deck_file(game, decks) as text:
            return game.cards(text)


@dataclass(frozen=True)
class TableScore:
    breakdown: list[dict[str, int]]
    """By seat: its points by source."""
    scores: list[int]
    """By seat. Empty, like `winners`, unless the table gives every seat's points from play."""
    winners: list[int]
    tie_break: str | None = None
    """What settled a tie on points, in words, if anything had to."""


def list_games() -> list[GameInfo]:
    return [describe_game(name) for name in GAME_NAMES]


def describe_game(name: str) -> GameInfo:
    game = find_game(name)
    rules = {rule.name: rule.value for rule in (*CommonRule, *game.rules)}
    return GameInfo(game.name, game.title, game.player_counts, game.options, game.tie_break, game.takes_decks, rules)


def score_table(game: str, table: str | bytes) -> TableScore:
    """Score a finished table that is typed without its moves. Raises RecordError for a faulty one."""
    rules = find_game(game)
    seats = rules.score_table(read_text(table, "table"))
    breakdown = [seat.breakdown for seat in seats]
    scores = [seat.total for seat in seats if seat.total is not None]
    if len(scores) < len(seats):
        return TableScore(breakdown, [], [])
    return TableScore(breakdown, scores, *decide(rules, seats))
