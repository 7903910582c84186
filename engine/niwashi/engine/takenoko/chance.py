"""Chance: the odds of each roll and draw, and what the dealer gives in a real game."""

from collections import Counter
from collections.abc import Sequence

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.dealer import Dealer, undealt
from niwashi.engine.takenoko.cards import GOALS
from niwashi.engine.takenoko.events import EventParts
from niwashi.engine.takenoko.names import DECK_NAMES, WEATHER_NAMES
from niwashi.engine.takenoko.notation import notation
from niwashi.engine.takenoko.pieces import CARD_DRAWN, COPIES, TILES_DRAWN, UNSEEN_TILE, WEATHER_ROLLED
from niwashi.engine.takenoko.table import Table

_FACES = len(WEATHER_NAMES)


def chance_outcomes(state: FrozenState) -> dict[int, float]:
    table = Table(state)
    turn = table.turn
    if turn.phase == "awaiting_weather":
        return {EventParts(WEATHER_ROLLED, face).packed: 1 / _FACES for face in range(_FACES)}
    if turn.phase == "awaiting_card":
        unseen = {card: copies for card, copies in enumerate(table.unseen_cards) if GOALS[card].deck == turn.deck}
        total = sum(unseen.values())
        return {EventParts(CARD_DRAWN, card).packed: copies / total for card, copies in unseen.items() if copies}
    return table.draw_odds


def chance_pieces(state: FrozenState) -> tuple[str, int, dict[str, int]]:
    most: Counter[str] = Counter()
    for outcome in chance_outcomes(state):
        prefix, *words = notation(outcome).split()
        most |= Counter(words)
    return prefix, len(words), dict(most)


def deal(state: FrozenState, dealer: Dealer) -> int:
    table = Table(state)
    turn = table.turn
    if turn.phase == "awaiting_weather":
        return EventParts(WEATHER_ROLLED, dealer.roll(f"weather/{turn.seat + 1}", turn.round, _FACES)).packed
    if turn.phase == "awaiting_card":
        deck = [card for card in _one_by_one(COPIES) if GOALS[card].deck == turn.deck]
        cards = undealt(dealer, f"deck/{DECK_NAMES[turn.deck]}", deck, _one_by_one(table.unseen_cards))
        return EventParts(CARD_DRAWN, cards[0]).packed
    return EventParts(TILES_DRAWN, tiles=_deal_tiles(table, dealer)).packed


def _deal_tiles(table: Table, dealer: Dealer) -> tuple[int, ...]:
    draw = list(table.next_draws[dealer.roll("returned", table.supply.plots, 2)])
    pile = undealt(dealer, "pile", _one_by_one(table.tile_counts), _one_by_one(table.unseen_tiles))
    for index, tile in enumerate(draw):
        if tile == UNSEEN_TILE:
            leftovers = table.leftover_tiles if index == 0 else ()
            draw[index] = next((tile for tile in pile if tile in leftovers), pile[0])
            pile.remove(draw[index])
    return tuple(draw)


def _one_by_one(copies: Sequence[int]) -> list[int]:
    return [piece for piece, count in enumerate(copies) for _ in range(count)]
