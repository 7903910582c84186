from typing import final

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.takenoko.model import Cell, Player, Plot, Returned, Side, Supply, Turn

PHASES: dict[int, str]

@final
class Table:
    def __init__(self, state: FrozenState) -> None: ...
    @property
    def state(self) -> FrozenState: ...
    @property
    def mirror(self) -> bool: ...
    @property
    def max_rounds(self) -> int: ...
    @property
    def tile_counts(self) -> tuple[int, ...]:
        """By tile: how many the box holds."""
    @property
    def turn(self) -> Turn: ...
    @property
    def actions_left(self) -> int: ...
    @property
    def emperor(self) -> int | None: ...
    @property
    def claims_for_emperor(self) -> int: ...
    @property
    def supply(self) -> Supply: ...
    @property
    def plots(self) -> dict[Cell, Plot]:
        """Without the pond."""
    @property
    def channels(self) -> list[Side]: ...
    @property
    def open_sides(self) -> list[Side]: ...
    @property
    def sites(self) -> list[Cell]: ...
    @property
    def gardener(self) -> Cell: ...
    @property
    def panda(self) -> Cell: ...
    def player(self, seat: int) -> Player: ...
    def met_cards(self, seat: int) -> tuple[int, ...]:
        """The cards, held or not, whose goal is met for this seat."""
    @property
    def unseen_cards(self) -> list[int]:
        """By card: the copies in a deck, or unseen in a hand."""
    @property
    def unseen_tiles(self) -> list[int]:
        """By tile: the plots whose place isn't known."""
    @property
    def drawn(self) -> tuple[int, ...]: ...
    @property
    def next_draws(self) -> list[tuple[int, ...]]:
        """The tiles of the next draw, known or UNSEEN_TILE, for each half of any pair that it splits."""
    @property
    def leftover_tiles(self) -> tuple[int, ...]:
        """What the top plot may be, if it is the remembered half of a pair."""
    @property
    def returned(self) -> list[Returned]: ...
