"""The Python half of the game contract: words and typed data. `core/contract.pxd` is the compiled half.

Seats count from 0 in arguments, and from 1 inside typed data. Typed data is plain JSON, shaped as the game's
messages in the API, with enums as lower-case words.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.dealer import Dealer
from niwashi.engine.errors import NiwashiError
from niwashi.engine.play.rule_codes import Refusal
from niwashi.engine.reading.paths import FieldPath
from niwashi.engine.reading.setup_lines import SetupLines

Json = dict[str, Any]


@dataclass(frozen=True)
class Option:
    """A table option. Its values are written as in a record's header."""

    name: str
    description: str
    default: str
    values: tuple[str, ...]


class SeatScore(NamedTuple):
    breakdown: dict[str, int]
    total: int | None
    """None if a typed table leaves out some of the seat's points."""
    tie_break: int = 0


class Game(ABC):
    name: str
    title: str
    player_counts: range
    options: tuple[Option, ...] = ()
    tie_break: str | None = None
    """What settles a tie on points, in words."""
    rules: type[Enum]
    """The game's own rules that a refusal may name: each a stable code, with the rule in one sentence."""
    takes_decks: bool = False
    """Whether users may supply a deck file. Its text is the `decks` argument below; other games are given None."""

    def __reduce__(self) -> str:
        """A game is pickled as the `GAME` of its module, so that each process has one of it."""
        return "GAME"

    @abstractmethod
    def start(self, players: int, options: Mapping[str, str], decks: str | None) -> FrozenState:
        """The state before the first event. The caller has checked `players` and gives every option a valid value."""

    def options_of(self, state: FrozenState) -> dict[str, str]:
        return {}

    @abstractmethod
    def cards(self, decks: str | None) -> list[Json]:
        """The game's cards, each with at least `name`, `deck`, `copies` and `text`."""

    @abstractmethod
    def parse_move(self, text: str) -> int:
        """Read a move from lower-case text with single spaces and no seat, or raise NotationError."""

    @abstractmethod
    def parse_chance(self, text: str) -> int:
        """Likewise for a chance outcome, without its `*`."""

    @abstractmethod
    def notation(self, event: int) -> str:
        """Write any event that the parsers return."""

    @abstractmethod
    def details(self, event: int, /) -> Json:
        """The typed form of an event, with its `kind`."""

    @abstractmethod
    def parse_details(self, details: object, path: FieldPath) -> int:
        """The event of a typed form. It is a shape of `reading/fields.py`."""

    @abstractmethod
    def refusal(self, state: FrozenState, event: int) -> Refusal:
        """The rule that an event breaks, in a player's words. The game isn't over. No secret of another seat shows."""

    @abstractmethod
    def effects(self, before: FrozenState, event: int, after: FrozenState) -> list[Json]:
        """The public consequences of an event, each with its `kind`."""

    @abstractmethod
    def breakdown(self, state: FrozenState, seat: int) -> dict[str, int]:
        """A seat's score by source."""

    def final_breakdown(self, state: FrozenState, seat: int) -> dict[str, int]:
        """The same if the game is stopped here, with any scoring that the rules keep for the end."""
        return self.breakdown(state, seat)

    @abstractmethod
    def describe(self, state: FrozenState) -> Json:
        """The typed snapshot of a view."""

    @abstractmethod
    def restore(self, snapshot: object, path: FieldPath, decks: str | None) -> FrozenState | None:
        """The state of a typed snapshot. Every fault is reported to `path`, and the state is then of no use."""

    @abstractmethod
    def with_derived(self, snapshot: Json, decks: str | None) -> Json:
        """A snapshot that may be faulty, with whatever can be derived from the rest filled in afresh."""

    @abstractmethod
    def setup_keys(self, players: int) -> tuple[str, ...]:
        """The header keys that a set-up may have."""

    @abstractmethod
    def parse_setup(self, lines: SetupLines) -> Json:
        """The snapshot that a set-up spells. Nothing is checked: a word that can't be read becomes a NotationError."""

    @abstractmethod
    def write_setup(self, snapshot: Json) -> dict[str, str]:
        """The lines, by key, that spell what `describe` gave."""

    @abstractmethod
    def chance_outcomes(self, state: FrozenState) -> dict[int, float]:
        """The probability of each outcome of the chance event that is due."""

    @abstractmethod
    def chance_pieces(self, state: FrozenState) -> tuple[str, int, dict[str, int]]:
        """How those outcomes are written: their prefix, how many words follow, and how often each word can."""

    @abstractmethod
    def deal(self, state: FrozenState, dealer: Dealer) -> int:
        """The outcome that is due in a real game. No player's choice may shift a later draw or roll."""

    def score_table(self, text: str) -> list[SeatScore]:
        """Score a finished table typed without its moves. Raises RecordError."""
        raise NiwashiError(f"{self.title} is scored from its moves: adjudicate a record instead")
