"""Chance: the odds of each roll and draw, and what the dealer gives in a real game."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from niwashi.engine.takenoko.cards import GOALS
from niwashi.engine.takenoko.events import EventParts
from niwashi.engine.takenoko.names import DECK_NAMES, WEATHER_NAMES
from niwashi.engine.takenoko.pieces import CARD_DRAWN, COPIES, TILES_DRAWN, UNSEEN_TILE, WEATHER_ROLLED
from niwashi.engine.takenoko.table import Table

if TYPE_CHECKING:
    from niwashi.engine.dealer import Dealer

_FACES = len(WEATHER_NAMES)
_DECK_COPIES = [
    [copies * (goal.deck == deck) for goal, copies in zip(GOALS, COPIES, strict=True)]
    for deck in range(len(DECK_NAMES))
]


def chance_outcomes(table: Table) -> dict[int, float]:
    turn = table.turn
    if turn.phase == "awaiting_weather":
        return {EventParts(WEATHER_ROLLED, face).packed: 1 / _FACES for face in range(_FACES)}
    if turn.phase == "awaiting_card":
        unseen = {card: copies for card, copies in enumerate(table.unseen_cards) if GOALS[card].deck == turn.deck}
        total = sum(unseen.values())
        return {EventParts(CARD_DRAWN, card).packed: copies / total for card, copies in unseen.items() if copies}
    odds: defaultdict[tuple[int, ...], float] = defaultdict(float)
    for draw, halves in Counter(table.next_draws).items():
        for tiles, probability in _completions(draw, table.unseen_tiles, table.leftover_tiles):
            odds[tuple(sorted(tiles))] += probability * halves / 2
    return {EventParts(TILES_DRAWN, tiles=tiles).packed: odds[tiles] for tiles in sorted(odds)}


def deal(table: Table, dealer: "Dealer") -> int:
    turn = table.turn
    if turn.phase == "awaiting_weather":
        return EventParts(WEATHER_ROLLED, dealer.roll(f"weather/{turn.seat + 1}", turn.round, _FACES)).packed
    if turn.phase == "awaiting_card":
        cards = _rest_of_shuffle(dealer, f"deck/{DECK_NAMES[turn.deck]}", _DECK_COPIES[turn.deck], table.unseen_cards)
        return EventParts(CARD_DRAWN, cards[0]).packed
    return EventParts(TILES_DRAWN, tiles=_deal_tiles(table, dealer)).packed


def _completions(
    draw: tuple[int, ...], unseen: list[int], first_among: tuple[int, ...] = ()
) -> Iterator[tuple[tuple[int, ...], float]]:
    """Each way to fill in the unseen plots of a draw, in order, with its probability."""
    if not draw:
        yield (), 1.0
        return
    is_unseen = draw[0] == UNSEEN_TILE
    weights = {tile: unseen[tile] for tile in _candidates(unseen, first_among)} if is_unseen else {draw[0]: 1}
    total = sum(weights.values())
    for tile, weight in weights.items():
        unseen[tile] -= is_unseen
        for rest, probability in _completions(draw[1:], unseen):
            yield (tile, *rest), probability * weight / total
        unseen[tile] += is_unseen


def _candidates(unseen: Sequence[int], among: tuple[int, ...]) -> list[int]:
    return [tile for tile in among if unseen[tile]] or [tile for tile, count in enumerate(unseen) if count]


def _deal_tiles(table: Table, dealer: "Dealer") -> tuple[int, ...]:
    draw = list(table.next_draws[dealer.roll("returned", table.supply.plots, 2)])
    pile = _rest_of_shuffle(dealer, "pile", table.tile_counts, table.unseen_tiles)
    for index, tile in enumerate(draw):
        if tile == UNSEEN_TILE:
            candidates = _candidates(table.unseen_tiles, table.leftover_tiles if index == 0 else ())
            draw[index] = next(tile for tile in pile if tile in candidates)
            pile.remove(draw[index])
    return tuple(draw)


def _rest_of_shuffle(dealer: "Dealer", stream: str, copies: Sequence[int], unseen: Sequence[int]) -> list[int]:
    """The dealer's order, less the earliest copies of what has been seen.

    In a game that this dealer has dealt from the start, those are the top of the stack. In any other, the rest is
    still a legal way to go on.
    """
    order = dealer.shuffled(stream, [piece for piece, count in enumerate(copies) for _ in range(count)])
    for piece, count in enumerate(copies):
        for _ in range(count - unseen[piece]):
            order.remove(piece)
    return order
