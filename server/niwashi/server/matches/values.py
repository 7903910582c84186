"""What is settled when a match is created, and what can happen in it."""

import json
from dataclasses import asdict, dataclass, field
from typing import Literal, NamedTuple

from niwashi.ai import LEVELS
from niwashi.engine import Move, Position
from niwashi.engine.play.steps import rewound

DEFAULT_LEVEL = LEVELS[-1]

SeatKind = Literal["client", "ai", "invited"]


@dataclass(frozen=True, slots=True)
class Seat:
    kind: SeatKind
    name: str = ""
    level: int = 0
    """Zero unless the AI plays it."""


@dataclass(frozen=True, slots=True)
class TimeControl:
    """In seconds. At least one of the two limits is set."""

    initial: float | None = None
    increment: float = 0
    move_limit: float | None = None


@dataclass(frozen=True, slots=True)
class MatchConfig:
    """What its creator chose."""

    game: str
    seats: tuple[Seat, ...]
    options: dict[str, str]
    decks: str | None = None
    time_control: TimeControl | None = None
    allow_hints: bool = False
    title: str = ""

    def opening(self) -> Position:
        return Position.start(self.game, len(self.seats), self.options, self.decks)

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "MatchConfig":
        fields = json.loads(text)
        fields["seats"] = tuple(Seat(**seat) for seat in fields["seats"])
        fields["time_control"] = fields["time_control"] and TimeControl(**fields["time_control"])
        return cls(**fields)


@dataclass(frozen=True, slots=True)
class MatchHeader:
    """The part of a match that never changes."""

    id: str
    owner: str
    config: MatchConfig
    seed: bytes = field(repr=False)
    commitment: str
    retention: float = 0
    """The least seconds that it is kept after its last event, whatever the settings of another server."""
    create_time: float = 0
    """The database sets it."""


class MatchEvent(NamedTuple):
    kind: Literal["move", "chance", "take_back", "resignation", "forfeit", "join", "handover"]
    seat: int
    """Zero for chance."""
    detail: Move | str
    """What was played or taken back or its notation, the cause of a forfeit, a joiner's name, or the AI's level."""
    time: float
    """Seconds since the epoch."""
    time_used: float = 0
    """The seconds that a move took off its seat's clock."""

    @property
    def is_play(self) -> bool:
        return self.kind in ("move", "chance")

    @property
    def record_lines(self) -> int:
        """How many lines it adds to the game's record."""
        return {"take_back": -1, "join": 0, "handover": 0}.get(self.kind, 1)

    def applied_to(self, position: Position) -> Position:
        if self.kind == "take_back":
            return rewound(position, -1)
        if self.kind == "resignation":
            return position.resign(self.seat)
        if self.kind == "forfeit":
            return position.forfeit(self.seat, str(self.detail))
        return position.play(self.detail) if self.is_play else position
