from typing import Final, final

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.takenoko.model import Cell, Player, Plot, Returned, Side, Supply, Turn

@final
class Table:
    def __init__(self, state: FrozenState) -> None: ...
    state: Final[FrozenState]
    mirror: Final[bool]
    max_rounds: Final[int]
    tile_counts: Final[tuple[int, ...]]
    """By tile: how many the box holds."""
    turn: Final[Turn]
    actions_left: Final[int]
    emperor: Final[int | None]
    claims_for_emperor: Final[int]
    supply: Final[Supply]
    plots: Final[dict[Cell, Plot]]
    """Without the pond."""
    channels: Final[list[Side]]
    open_sides: Final[list[Side]]
    sites: Final[list[Cell]]
    gardener: Final[Cell]
    panda: Final[Cell]
    def player(self, seat: int) -> Player: ...
    def met_cards(self, seat: int) -> tuple[int, ...]:
        """The cards, held or not, whose goal is met for this seat."""
    unseen_cards: Final[list[int]]
    """By card: the copies in a deck, or unseen in a hand."""
    unseen_tiles: Final[list[int]]
    """By tile: the plots whose place isn't known."""
    drawn: Final[tuple[int, ...]]
    next_draws: Final[list[tuple[int, ...]]]
    """The tiles of the next draw, known or UNSEEN_TILE, for each half of any pair that it splits."""
    draw_odds: Final[dict[int, float]]
    """The probability of each outcome of that draw."""
    leftover_tiles: Final[tuple[int, ...]]
    """What the top plot may be, if it is the remembered half of a pair."""
    returned: Final[list[Returned]]
