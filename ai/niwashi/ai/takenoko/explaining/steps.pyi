from collections.abc import Iterable

from niwashi.engine.core.frozen import FrozenState

def steps_to_go(state: FrozenState, seat: int, card: int, counts_water: bool = True) -> int:
    """The fewest plots and channels to lay, and sections to grow or eat, for the card to be met.

    A plot beside which no channel can be laid yet counts as two channels.
    """

def nearness(
    start: FrozenState, state: FrozenState, seat: int, cards: Iterable[int], far: int
) -> tuple[int, list[int]]:
    """The seat's claims, and by how many steps each card is nearer than `far`: most, if claimed since `start`."""

def met_within_a_move(state: FrozenState, seat: int) -> set[int]:
    """The cards that are met for a seat, or would be if it now moved the gardener or the panda once."""
