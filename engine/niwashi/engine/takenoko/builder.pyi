from collections.abc import Sequence
from typing import Literal, final

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.takenoko.model import Cell, Player, Plot, Returned, Side, Turn

@final
class Builder:
    """Every number passed in must be in its range. A piece is taken from the box before it is put anywhere."""

    def __init__(self, opening: FrozenState) -> None: ...
    def finish(self) -> FrozenState:
        """The state as it stands, with its keys. Building may go on."""
    def take_tile(self, tile: int) -> bool: ...
    def take_chips(self, improvement: int, count: int) -> bool: ...
    def take_channels(self, count: int) -> bool: ...
    def place(self, cell: Cell, plot: Plot) -> bool:
        """Only where the rules would allow it now. The height is set later, once the channels lie."""
    def lay(self, side: Side) -> bool:
        """Only where the rules would allow it now. The cells must be neighbours."""
    def set_height(self, cell: Cell, height: int) -> bool:
        """Nothing grows on a dry plot."""
    def put_pawn(self, pawn: Literal["gardener", "panda"], cell: Cell) -> bool: ...
    def give_card(self, seat: int, card: int, is_claimed: bool) -> bool: ...
    def give_hidden_cards(self, seat: int, deck: int, count: int) -> bool: ...
    def give_pieces(self, seat: int, player: Player) -> None:
        """The player's sections, chips and channels."""
    def give_emperor(self, seat: int) -> None: ...
    def set_turn(self, turn: Turn) -> None: ...
    def set_pile(self, drawn: Sequence[int]) -> None:
        """After the last `place`: as many unseen plots went under the pile as those draws must have put there."""
    def plots_left_of(self, draw: int) -> int:
        """How many of the plots that a draw put back are still in the pile."""
    def remember(self, returned: Returned) -> bool:
        """Take the plots from the box, and put them in their place in the pile. Some must be left there."""
