"""What is settled when a match is created, and what can happen in it."""

import json
from dataclasses import asdict, dataclass
from typing import Literal, NamedTuple

from niwashi.ai import LEVELS

DEFAULT_LEVEL = LEVELS[-1]

SeatKind = Literal["client", "ai", "invited"]
EventKind = Literal["move", "chance", "resignation", "forfeit", "join", "handover"]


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
class Terms:
    game: str
    seats: tuple[Seat, ...]
    options: dict[str, str]
    decks: str | None = None
    time_control: TimeControl | None = None
    allow_hints: bool = False
    title: str = ""

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "Terms":
        fields = json.loads(text)
        fields["seats"] = tuple(Seat(**seat) for seat in fields["seats"])
        fields["time_control"] = fields["time_control"] and TimeControl(**fields["time_control"])
        return cls(**fields)


class Event(NamedTuple):
    kind: EventKind
    seat: int
    """Zero for chance."""
    detail: str
    """The notation of a move or a chance outcome, the cause of a forfeit, a joiner's name, or the AI's level."""
    time: float
    """Seconds since the epoch."""
    thought: float = 0
    """The seconds that a move took off its seat's clock."""

    @property
    def is_play(self) -> bool:
        return self.kind in ("move", "chance")

    @property
    def is_recorded(self) -> bool:
        """Whether the game's record has a line for it."""
        return self.kind not in ("join", "handover")
