"""A position of any game, as an immutable value. Seats count from 1."""

from collections.abc import Mapping
from typing import Any

from niwashi.engine.dealer import Dealer
from niwashi.engine.game import Json
from niwashi.engine.move import Move
from niwashi.engine.timeline import Timeline


class Position:
    """A state and, if known, the events that led to it. Equality and hashing cover the state."""

    __slots__ = ("_tags", "_timeline")

    def __init__(self, timeline: Timeline, tags: tuple[tuple[str, str], ...] = ()) -> None:
        self._timeline = timeline
        self._tags = tags

    @classmethod
    def start(
        cls, game: str, players: int = 2, options: Mapping[str, object] | None = None, decks: str | bytes | None = None
    ) -> "Position":
        """The position before the first chance event. `decks` is the text of a deck file."""
        raise NotImplementedError

    @classmethod
    def from_record(cls, record: str | bytes, decks: str | bytes | None = None) -> "Position":
        raise NotImplementedError

    @classmethod
    def from_snapshot(cls, snapshot: Mapping[str, Any], decks: str | bytes | None = None) -> "Position":
        """`snapshot` is `{GAME: {...}, "departed": [seats]}`, as `snapshot()` gives it."""
        raise NotImplementedError

    @property
    def game(self) -> str:
        return self._timeline.game.name

    @property
    def players(self) -> int:
        return self._timeline.state.players

    @property
    def options(self) -> dict[str, str]:
        return self._timeline.game.options_of(self._timeline.state)

    @property
    def tags(self) -> dict[str, str]:
        """The header lines that have no effect on play, such as `event` and `name-1`."""
        return dict(self._tags)

    @property
    def to_move(self) -> int | None:
        """None at a chance event and at the end."""
        seat = self._timeline.state.seat_to_move
        return None if seat is None else seat + 1

    @property
    def is_chance(self) -> bool:
        return self._timeline.state.is_chance

    @property
    def is_over(self) -> bool:
        return self._timeline.state.is_over

    @property
    def scores(self) -> list[int]:
        """By seat: what has been scored so far."""
        return list(self._timeline.state.scores)

    @property
    def breakdown(self) -> list[dict[str, int]]:
        """By seat: its score by source."""
        return [self._timeline.game.breakdown(self._timeline.state, seat) for seat in range(self.players)]

    @property
    def winners(self) -> list[int]:
        """Empty until the game is over."""
        return [seat + 1 for seat in self._timeline.state.leaders] if self.is_over else []

    @property
    def departed(self) -> list[int]:
        """The seats that resigned or forfeited."""
        return [seat + 1 for seat in self._timeline.state.departed]

    @property
    def history(self) -> list[tuple[int | None, Move | str]]:
        """Each event with its seat, which is None for chance. A departure is text: `resign` or `forfeit CAUSE`."""
        raise NotImplementedError

    @property
    def public_key(self) -> int:
        """The Zobrist key of what everybody sees."""
        return self._timeline.state.public_key

    def information_key(self, seat: int) -> int:
        """The Zobrist key of what a seat knows."""
        raise NotImplementedError

    def legal_moves(self) -> list[Move]:
        """Empty at a chance event and at the end."""
        name = self._timeline.game.name
        return [Move(name, event) for event in self._timeline.state.legal_moves()]

    def chance_outcomes(self) -> dict[Move, float]:
        """The probability of each outcome of the chance event that is due, if one is."""
        raise NotImplementedError

    def parse_move(self, move: Move | str | Mapping[str, Any]) -> Move:
        """A move or chance outcome of this game, legal or not, from its notation or its typed form."""
        raise NotImplementedError

    def play(self, move: Move | str | Mapping[str, Any]) -> "Position":
        """The position after a move or a chance outcome. Raises NotationError, SnapshotError or IllegalMoveError."""
        raise NotImplementedError

    def effects(self, move: Move | str | Mapping[str, Any]) -> list[Json]:
        """What playing it would do, as everybody would see it."""
        raise NotImplementedError

    def resign(self, seat: int) -> "Position":
        raise NotImplementedError

    def forfeit(self, seat: int, cause: str) -> "Position":
        raise NotImplementedError

    def dealt_outcome(self, dealer: Dealer) -> Move:
        """The dealer's outcome for the chance event that is due."""
        raise NotImplementedError

    def deal(self, dealer: Dealer) -> "Position":
        """Let the dealer play every chance event up to the next move or the end."""
        raise NotImplementedError

    def view(self, seat: int | None) -> "Position":
        """The game as a seat saw it, or with None as a spectator did."""
        raise NotImplementedError

    def sample_world(self, seed: int) -> "Position":
        """A position with nothing unseen that agrees with this one. It has no history."""
        raise NotImplementedError

    def snapshot(self, seat: int | None) -> Json:
        """The typed snapshot of `view(seat)`."""
        raise NotImplementedError

    def to_record(self, tags: Mapping[str, str] | None = None) -> str:
        """The record of the events, with these tags added. A position that began as a snapshot has none."""
        raise NotImplementedError


def timeline_of(position: Position) -> Timeline:
    """For the layers above the engine; a timeline is no part of the public interface."""
    return position._timeline
