"""What a run is to play: who, under which terms, and how much."""

import secrets
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from niwashi.ai.players.player import MAX_SECONDS, Player
from niwashi.bench.bots.sandbox import Sandbox
from niwashi.bench.stats.sprt import Sprt
from niwashi.engine import NiwashiError, Position
from niwashi.engine.reading.text import read_text
from niwashi.engine.reading.words import quoted

MAX_ENTRANTS = 128
MAX_GAMES = 10**9
MAX_NAME_CHARACTERS = 1000
DEFAULT_TIME = 0.1
DEFAULT_GRACE = 0.5


def text_key(text: str) -> str:
    """The same for each Unicode form of a text."""
    return unicodedata.normalize("NFKC", text)


@dataclass(frozen=True)
class Entrant:
    """A player under a name. Stored games count for an entrant only while its name, player and version all stay."""

    name: str
    player: str
    """As on the command line: `best:time=20ms`, `module:function`, `cmd:COMMAND` or `grpc://HOST:PORT`."""
    version: str = ""
    sandboxed: bool = field(default=False, compare=False, kw_only=True)
    """True for a roster's entrants, whose code is somebody else's."""

    def __post_init__(self) -> None:
        for text in (self.name, self.player, self.version):
            if not isinstance(text, str) or len(text) > MAX_NAME_CHARACTERS:
                raise NiwashiError(f"a name, a player and a version are text of up to {MAX_NAME_CHARACTERS} characters")
        if not self.name.strip() or not self.player.strip():
            raise NiwashiError("a player can't be empty, and neither can its name")


@dataclass(frozen=True)
class Terms:
    """The rules, clocks and seed of a run. Games under other terms are never counted together."""

    game: str
    seats: int = 2
    seed: int = field(default_factory=lambda: secrets.randbits(52))
    """Decides every deal and every built-in player's luck. The default is too long to guess, and exact in any JSON."""
    time: float = DEFAULT_TIME
    """Seconds for a decision, for each player that has no limit of its own."""
    grace: float = DEFAULT_GRACE
    """How many seconds more a user's bot may take before it forfeits."""
    options: Mapping[str, str] = field(default_factory=dict)
    decks: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.seed, int) or not 0 <= self.seed < 2**64:
            raise NiwashiError("a seed is a whole number from 0 to 2**64 - 1")
        if not (0 < self.time <= MAX_SECONDS and 0 <= self.grace <= MAX_SECONDS):
            raise NiwashiError("the time for a decision is above zero; it and the grace are at most an hour each")
        # In one spelling, so that naming a default or saving the decks on another system doesn't make other terms.
        opening = self.opening()
        object.__setattr__(self, "seats", opening.players)
        object.__setattr__(self, "options", opening.options)
        object.__setattr__(self, "decks", None if self.decks is None else read_text(self.decks, "deck file"))

    def opening(self) -> Position:
        return Position.start(self.game, self.seats, self.options, self.decks)


class PlayerFactory(Protocol):
    """Creates an entrant's player. It is sent to the workers, so it must be a module's function."""

    def __call__(self, name: str, terms: Terms, sandbox: Sandbox | None = None) -> Player: ...


@dataclass(frozen=True)
class RunConfig:
    terms: Terms
    entrants: tuple[Entrant, ...]
    labels: tuple[str, ...]
    """The entrants' names, numbered where one is given twice."""
    builds: tuple[str, ...]
    """The version that each entrant's player gave of itself when the run began."""
    create_player: PlayerFactory
    games: int
    """For each player with one seat, for each pairing with two, and in all with more."""
    gauntlet: bool = False
    sprt: Sprt | None = None
    sandbox: Sandbox | None = None
    """For the entrants that are sandboxed. None trusts them all."""

    @property
    def table_size(self) -> int:
        """How many entrants share a deal. With one seat they all play it, each alone."""
        return len(self.entrants) if self.terms.seats == 1 else self.terms.seats

    @property
    def is_tournament(self) -> bool:
        return len(self.entrants) > self.table_size

    def full_version(self, entrant: int) -> str:
        return ", ".join(filter(None, [self.entrants[entrant].version, self.builds[entrant]]))

    def new_player(self, entrant: int) -> Player:
        """Raises NiwashiError if its games would be counted under a version that it doesn't have."""
        player = _create(self.entrants[entrant], self.terms, self.create_player, self.sandbox)
        if (build := player.version()) != self.builds[entrant]:
            raise NiwashiError(
                f"{quoted(self.labels[entrant])} began the run as {self.builds[entrant]}, but a worker has {build}"
            )
        return player


def make_config(
    entrants: Sequence[Entrant],
    terms: Terms,
    create_player: PlayerFactory,
    games: int,
    gauntlet: bool = False,
    sprt: Sprt | None = None,
    sandbox: Sandbox | None = None,
) -> RunConfig:
    """Check a run before it starts. With fewer entrants than seats, copies of the last one fill the table."""
    fewest = min(terms.seats, 2)
    if not fewest <= len(entrants) <= MAX_ENTRANTS:
        raise NiwashiError(f"a run takes from {fewest} to {MAX_ENTRANTS} players, not {len(entrants)}")
    check_games(games)
    seated = (*entrants, *[entrants[-1]] * (terms.seats - len(entrants)))
    builds = tuple(_create(entrant, terms, create_player, sandbox).version() for entrant in seated)
    config = RunConfig(terms, seated, _labels(seated), builds, create_player, games, gauntlet, sprt, sandbox)
    if sprt and (config.is_tournament or config.table_size < 2):
        raise NiwashiError("a sequential test needs one table: the player to test, and then its opponent")
    return config


def check_games(games: int) -> None:
    if not isinstance(games, int) or not 1 <= games <= MAX_GAMES:
        raise NiwashiError(f"the number of games is from 1 to {MAX_GAMES:,}")


def _create(entrant: Entrant, terms: Terms, create_player: PlayerFactory, sandbox: Sandbox | None) -> Player:
    return create_player(entrant.player, terms, sandbox if entrant.sandboxed else None)


def _labels(entrants: Sequence[Entrant]) -> tuple[str, ...]:
    copies: Counter[str] = Counter()
    labels: list[str] = []
    for entrant in entrants:
        copies[name := text_key(entrant.name)] += 1
        label = entrant.name if copies[name] == 1 else f"{entrant.name} ({copies[name]})"
        if text_key(label) in map(text_key, labels):
            raise NiwashiError(f"two players would both be shown as {quoted(label)}; rename one")
        labels.append(label)
    return tuple(labels)
