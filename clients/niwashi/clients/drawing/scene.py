"""What a game's drawing is given, and what it gives back. It reads the typed snapshot, and knows no rule."""

from collections.abc import Callable
from dataclasses import dataclass

from niwashi.clients.drawing.svg import Picture
from niwashi.clients.drawing.terminal import Paint
from niwashi.engine.game import Json


@dataclass(frozen=True)
class Seat:
    number: int
    label: str
    """`Seat 2`, or `Seat 2 (Ada)` for a seat with a name. It is short, and has no control characters."""
    remark: str
    """`to move`, `winner`, `left the game`, or nothing."""


@dataclass(frozen=True)
class Scene:
    table: Json
    """The game's own part of the snapshot."""
    seats: tuple[Seat, ...]
    is_over: bool
    """True also when departures ended the game, which the table doesn't show."""


@dataclass(frozen=True)
class Drawing:
    """A game's two drawings. The frame puts a heading over each: the title, and who is to move or has won."""

    text: Callable[[Scene, Paint], list[str]]
    svg: Callable[[Scene], Picture]
