"""A position of any game, as an immutable value. Seats count from 1."""

from collections.abc import Mapping
from typing import Any

from niwashi.engine.dealer import Dealer
from niwashi.engine.errors import IllegalMoveError, NiwashiError, NotationError, RecordError
from niwashi.engine.game import Json
from niwashi.engine.move import Move, event_of, game_of
from niwashi.engine.play.opening import checked_options, opening_state, player_count
from niwashi.engine.play.refusals import refusal
from niwashi.engine.play.rule_codes import CommonRule
from niwashi.engine.play.timeline import CHANCE_SEAT, Timeline, departure
from niwashi.engine.reading.fields import read_whole
from niwashi.engine.records.events import forfeit_words, parse_event
from niwashi.engine.records.reader import read_record
from niwashi.engine.records.tags import Tags, merged_tags, public_tags
from niwashi.engine.records.writer import write_record, write_setup
from niwashi.engine.registry import find_game
from niwashi.engine.snapshots import read_snapshot, write_snapshot

_SEEDS = 2**64


class Position:
    """A state and, if known, the events that led to it. Equality and hashing cover the state."""

    __slots__ = ("_tags", "_timeline")

    def __init__(self, timeline: Timeline, tags: Tags = ()) -> None:
        self._timeline = timeline
        self._tags = tags

    @classmethod
    def start(
        cls, game: str, players: int = 2, options: Mapping[str, object] | None = None, decks: str | bytes | None = None
    ) -> "Position":
        """The position before the first chance event. `decks` is the text of a deck file."""
        rules = find_game(game)
        state = opening_state(rules, player_count(rules, players), checked_options(rules, options or {}), decks)
        return cls(Timeline(rules, state, b"", state))

    @classmethod
    def from_record(cls, record: str | bytes, decks: str | bytes | None = None) -> "Position":
        """The position after a record's last line. Raises RecordError."""
        timeline, tags, faults, _ = read_record(record, decks)
        if faults or timeline is None:
            raise RecordError(faults)
        return cls(timeline, tags)

    @classmethod
    def from_snapshot(cls, snapshot: object, decks: str | bytes | None = None) -> "Position":
        """`snapshot` is `{GAME: {...}, "departed": [seats]}`, as `snapshot()` gives it, or the API's message."""
        return cls(read_snapshot(snapshot, decks))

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
        return [
            (None if seat == CHANCE_SEAT else seat + 1, event if isinstance(event, str) else Move(self.game, event))
            for seat, event in self._timeline.events_by_seat()
        ]

    @property
    def public_key(self) -> int:
        """The Zobrist key of what everybody sees."""
        return self._timeline.state.public_key

    def information_key(self, seat: int) -> int:
        """The Zobrist key of what a seat knows."""
        return self.public_key ^ self._timeline.state.private_keys[self._index_of(seat)]

    def legal_moves(self) -> list[Move]:
        """Empty at a chance event and at the end."""
        name = self._timeline.game.name
        return [Move(name, event) for event in self._timeline.state.legal_moves()]

    def chance_outcomes(self) -> dict[Move, float]:
        """The probability of each outcome of the chance event that is due, if one is."""
        if not self.is_chance:
            return {}
        outcomes = self._timeline.game.chance_outcomes(self._timeline.state)
        return {Move(self.game, event): probability for event, probability in outcomes.items()}

    def parse_move(self, move: Move | str | Mapping[str, Any]) -> Move:
        """A move or chance outcome of this game, legal or not, from its notation or its typed form."""
        return Move(self.game, self._event_of(move))

    def play(self, move: Move | str | Mapping[str, Any]) -> "Position":
        """The position after a move or a chance outcome. Raises NotationError, SnapshotError or IllegalMoveError."""
        return Position(self._after(self._event_of(move)), self._tags)

    def effects(self, move: Move | str | Mapping[str, Any]) -> list[Json]:
        """What playing it would do, as everybody would see it."""
        event = self._event_of(move)
        return self._timeline.game.effects(self._timeline.state, event, self._after(event).state)

    def resign(self, seat: int) -> "Position":
        """The position after a seat leaves, which it may do at any point. The last seat left wins."""
        return self._after_departure(seat, "resign")

    def forfeit(self, seat: int, cause: str) -> "Position":
        """Like `resign`, with a cause in one word, such as `time`."""
        return self._after_departure(seat, forfeit_words(str(cause)))

    def dealt_outcome(self, dealer: Dealer) -> Move:
        """The dealer's outcome for the chance event that is due."""
        if not self.is_chance:
            raise IllegalMoveError("no chance event is due", CommonRule.CHANCE_NOT_DUE)
        if not isinstance(dealer, Dealer):
            raise NiwashiError(f"chance comes from a dealer, such as Dealer(seed=7), not from {type(dealer).__name__}")
        return Move(self.game, self._timeline.game.deal(self._timeline.state, dealer))

    def deal(self, dealer: Dealer) -> "Position":
        """Let the dealer play every chance event up to the next move or the end."""
        position = self
        while position.is_chance:
            position = position.play(position.dealt_outcome(dealer))
        return position

    def view(self, seat: int | None) -> "Position":
        """The game as a seat saw it, or with None as a spectator did."""
        return Position(self._seen_by(seat), public_tags(self._tags))

    def sample_world(self, seed: int) -> "Position":
        """A position with nothing unseen that agrees with this one. It has no history."""
        world = self._timeline.state.sample_world(seed % _SEEDS)
        return Position(Timeline(self._timeline.game, world, b"", world, from_opening=False), public_tags(self._tags))

    def snapshot(self, seat: int | None) -> Json:
        """The typed snapshot of `view(seat)`."""
        return write_snapshot(self._seen_by(seat))

    def to_snapshot(self) -> Json:
        """The typed snapshot of all that this position shows, which may be more than any one seat sees."""
        return write_snapshot(self._timeline)

    def to_record(self, tags: Mapping[str, str] | None = None) -> str:
        """The record of the events, with these tags added. Without the deal, it starts from a set-up."""
        return write_record(self._timeline, merged_tags(self._tags, tags or {}))

    def to_setup(self) -> str:
        """A record with no events that starts from all that this position shows."""
        return write_setup(self._timeline, self._tags)

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.public_key, self._timeline.state.private_keys))

    def __reduce__(self) -> tuple[type["Position"], tuple[Timeline, Tags]]:
        return Position, (self._timeline, self._tags)

    def __repr__(self) -> str:
        due = "over" if self.is_over else "chance is due" if self.is_chance else f"seat {self.to_move} to move"
        return f"<Position of {self.game}: {due}, scores {self.scores}>"

    def _identity(self) -> tuple[object, ...]:
        return self.game, self.players, self.options, self.public_key, self._timeline.state.private_keys

    def _index_of(self, seat: int) -> int:
        if isinstance(seat, bool) or seat not in range(1, self.players + 1):
            raise NiwashiError(f"a seat of this game is a number from 1 to {self.players}")
        return int(seat) - 1

    def _seen_by(self, seat: int | None) -> Timeline:
        return self._timeline.seen_by(None if seat is None else self._index_of(seat))

    def _event_of(self, move: Move | str | Mapping[str, Any]) -> int:
        game = self._timeline.game
        if isinstance(move, Move):
            if game_of(move) != game.name:
                raise NotationError(f'"{move}" is a move of another game than {game.title}')
            return event_of(move)
        if isinstance(move, str):
            return parse_event(game, move, self._timeline.state.is_chance)
        if isinstance(move, Mapping):
            return int(read_whole(game.parse_details, move))
        raise NotationError(f"a move is a Move, its notation or its typed form, not {type(move).__name__}")

    def _after(self, event: int) -> Timeline:
        timeline = self._timeline.after(event)
        if timeline is None:
            rule, message = refusal(self._timeline, event)
            raise IllegalMoveError(message, rule)
        return timeline

    def _after_departure(self, seat: int, words: str) -> "Position":
        index = self._index_of(seat)
        timeline = self._timeline.after_departure(index, words)
        if timeline is None:
            rule, message = refusal(self._timeline, departure(index), index)
            raise IllegalMoveError(message, rule)
        return Position(timeline, self._tags)


def timeline_of(position: Position) -> Timeline:
    """For the layers above the engine; a timeline is no part of the public interface."""
    return position._timeline
