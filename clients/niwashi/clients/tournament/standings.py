"""Adding up verdicts by player."""

import sqlite3
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple, Self

from niwashi.clients.tournament.names import Names
from niwashi.engine import NiwashiError, Verdict
from niwashi.engine.reading.words import quoted
from niwashi.v1 import referee_pb2 as pb

_MOST_SEATS = 4

_SCHEMA = """
    CREATE TABLE games (source, game, occasion, seat_1, seat_2, seat_3, seat_4);
    CREATE INDEX by_game ON games (game);
"""
# NULL is what a record doesn't say, and agrees with anything.
_SAME_GAME = """
    SELECT source FROM games WHERE game = ? AND coalesce(occasion = ?, 1)
    AND coalesce(seat_1 = ?, 1) AND coalesce(seat_2 = ?, 1) AND coalesce(seat_3 = ?, 1) AND coalesce(seat_4 = ?, 1)
    LIMIT 1
"""


class Standing(NamedTuple):
    rank: int
    name: str
    games: int
    wins: Fraction
    """A shared win counts as its share."""
    points: int
    tie_break_points: int
    """The sum of what the game's own tie-break counts."""
    opponents_win_rate: Fraction
    """The mean, over every opponent in every game, of that opponent's wins per game."""


class Omission(NamedTuple):
    """Why a game isn't counted."""

    reason: str
    """`faulty`, `unfinished`, `unnamed` or `duplicate`."""
    message: str
    duplicate_of: str | None = None


@dataclass
class _Player:
    name: str
    games: int = 0
    wins: Fraction = Fraction(0)
    points: int = 0
    tie_break_points: int = 0
    opponents: Counter[str] = field(default_factory=Counter)


class Standings:
    """Memory grows with the players and not the games, which are remembered in a temporary file. Use it in `with`."""

    def __init__(self) -> None:
        self.counted = 0
        self.omitted: Counter[str] = Counter()
        self._names = Names()
        self._players: dict[str, _Player] = {}
        self._games = sqlite3.connect("")
        self._games.executescript(_SCHEMA)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._games.close()

    def add(self, source: str, verdict: Verdict | pb.Verdict, occasion: str | None = None) -> Omission | None:
        """Count the verdict of the engine or a client, or say why not. `source` names the game, as a file's name does.

        Games with different `occasion`s are different, however alike.
        """
        if verdict.scores and not verdict.fingerprints:
            raise NiwashiError("standings need a server of version 0.2.0 or later")
        names = [verdict.tags.get(f"name-{seat}", "") for seat in range(1, len(verdict.scores) + 1)]
        keys = [self._names.key(name) for name in names]
        omission = _unfit(verdict, names, keys) or self._remember(source, verdict, keys, occasion)
        if omission:
            self.omitted[omission.reason] += 1
            return omission
        self.counted += 1
        for seat, (key, name) in enumerate(zip(keys, names, strict=True)):
            player = self._players.setdefault(key, _Player(unicodedata.normalize("NFC", " ".join(name.split()))))
            player.games += 1
            player.wins += Fraction(1, len(verdict.winners)) if seat + 1 in verdict.winners else 0
            player.points += verdict.scores[seat]
            player.tie_break_points += verdict.tie_break_points[seat]
        for key, other in permutations(keys, 2):
            self._players[key].opponents[other] += 1
        return None

    def rows(self) -> list[Standing]:
        """Best first: by wins, then by each later column. Players who are level on all share a rank."""
        marks = {
            key: (player.wins, player.points, player.tie_break_points, self._opponents_win_rate(player))
            for key, player in sorted(self._players.items())
        }
        rows, ranks = [], dict[object, int]()
        for place, key in enumerate(sorted(marks, key=marks.__getitem__, reverse=True), 1):
            player = self._players[key]
            rows.append(Standing(ranks.setdefault(marks[key], place), player.name, player.games, *marks[key]))
        return rows

    def _remember(
        self, source: str, verdict: Verdict | pb.Verdict, keys: list[str], occasion: str | None
    ) -> Omission | None:
        public, *seen = verdict.fingerprints
        if occasion is None and verdict.departed and not any(verdict.scores):
            # One walkover reads like the next, so only its tags can tell them apart.
            occasion = ascii(sorted(tag for tag in verdict.tags.items() if not tag[0].startswith("name-")))
        secrets = [digest or None for digest in seen] + [None] * (_MOST_SEATS - len(seen))
        identity = ("\n".join([public, *keys]), occasion, *secrets)
        if row := self._games.execute(_SAME_GAME, identity).fetchone():
            first = row[0].decode(errors="surrogatepass")
            return Omission("duplicate", f"the same game as {first}", first)
        # As bytes, since a file's name need not be Unicode.
        self._games.execute(
            "INSERT INTO games VALUES (?,?,?,?,?,?,?)", (source.encode(errors="surrogatepass"), *identity)
        )
        return None

    def _opponents_win_rate(self, player: _Player) -> Fraction:
        met = ((self._players[key], times) for key, times in player.opponents.items())
        total = sum((other.wins / other.games * times for other, times in met), Fraction(0))
        return total / (player.opponents.total() or 1)


def _unfit(verdict: Verdict | pb.Verdict, names: list[str], keys: list[str]) -> Omission | None:
    if verdict.faults:
        return Omission("faulty", f"line {verdict.faults[0].line}: {verdict.faults[0].message}")
    if verdict.status not in ("finished", pb.VERDICT_STATUS_FINISHED):
        return Omission("unfinished", 'the game is unfinished; if time was called, add "stopped: time" to its header')
    for seat, key in enumerate(keys, 1):
        if not key:
            return Omission("unnamed", f'seat {seat} has no name; add "name-{seat}: NAME" to the header')
        if keys.index(key) + 1 < seat:
            return Omission("unnamed", f"seats {keys.index(key) + 1} and {seat} are both {quoted(names[seat - 1])}")
    return None
