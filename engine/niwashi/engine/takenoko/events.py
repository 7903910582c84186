"""Moves and chance outcomes as the integers of `pieces.pxd`, and as their parts."""

from typing import NamedTuple

from niwashi.engine.core.contract import CHANCE_FLAG
from niwashi.engine.takenoko import pieces
from niwashi.engine.takenoko.model import POND, Cell, Side

# The parts that each kind of event has, in the order of its notation, by their field names in the API.
# `EventParts` keeps a tile, improvement, deck, card or weather in `detail`.
PARTS: dict[int, tuple[str, ...]] = {
    pieces.PLOTS: (),
    pieces.CHANNEL: (),
    pieces.GARDENER: ("cell",),
    pieces.PANDA: ("cell",),
    pieces.DRAW: ("deck",),
    pieces.PLACE: ("tile", "cell"),
    pieces.IRRIGATE: ("side",),
    pieces.IMPROVE: ("improvement", "cell"),
    pieces.CLAIM: ("card",),
    pieces.RAIN_ON: ("cell",),
    pieces.STORM_TO: ("cell",),
    pieces.SKIP: (),
    pieces.TAKE: ("improvement",),
    pieces.CHOOSE: ("weather",),
    pieces.END: (),
    pieces.CARD_DRAWN: ("card",),
    pieces.WEATHER_ROLLED: ("weather",),
    pieces.TILES_DRAWN: ("tiles",),
}
DRAW_SIZE = 3

# A channel between cells that aren't neighbours has no direction. Its second cell goes above the bits of a legal move.
_SECOND_CELL_SHIFT = 32


class EventParts(NamedTuple):
    kind: int
    detail: int = 0
    cell: Cell = POND
    side: Side = Side(POND, POND)
    tiles: tuple[int, ...] = ()

    @classmethod
    def unpack(cls, packed: int) -> "EventParts":
        kind, detail, low = packed >> 24 & 0xFF, packed >> 16 & 0xFF, packed & 0xFFFF
        if kind == pieces.TILES_DRAWN:
            return cls(kind, tiles=tuple(low >> 4 * index & 15 for index in range(detail)))
        if kind == pieces.IRRIGATE:
            first, distant = Cell.unpack(low), packed >> _SECOND_CELL_SHIFT
            return cls(kind, side=Side(first, Cell.unpack(distant) if distant else first.neighbours[detail]))
        return cls(kind, detail, Cell.unpack(low) if low else POND)

    @property
    def is_chance(self) -> bool:
        return self.kind >= pieces.CARD_DRAWN

    @property
    def packed(self) -> int:
        head = CHANCE_FLAG * self.is_chance | self.kind << 24
        if self.kind == pieces.TILES_DRAWN:
            return head | len(self.tiles) << 16 | sum(tile << 4 * at for at, tile in enumerate(sorted(self.tiles)))
        if self.kind == pieces.IRRIGATE:
            first, second = self.side
            direction = self.side.direction
            return head | first.packed | (second.packed << _SECOND_CELL_SHIFT if direction is None else direction << 16)
        return head | self.detail << 16 | (self.cell.packed if "cell" in PARTS[self.kind] else 0)
