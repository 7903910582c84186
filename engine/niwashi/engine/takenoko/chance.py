"""Chance: the odds of each roll and draw, and what the dealer gives in a real game."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.dealer import Dealer, undealt
from niwashi.engine.takenoko.cards import GOALS
from niwashi.engine.takenoko.events import EventParts
from niwashi.engine.takenoko.names import DECK_NAMES, WEATHER_NAMES
from niwashi.engine.takenoko.notation import notation
from niwashi.engine.takenoko.pieces import CARD_DRAWN, COPIES, TILES_DRAWN, UNSEEN_TILE, WEATHER_ROLLED
from niwashi.engine.takenoko.table import Table

_Tiles = tuple[int, ...]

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
    return dict(_draw_odds(tuple(table.next_draws), tuple(table.unseen_tiles), table.leftover_tiles))


def chance_pieces(state: FrozenState) -> tuple[str, int, dict[str, int]]:
    most: Counter[str] = Counter()
    for outcome in chance_outcomes(state):
        prefix, *words = notation(outcome).split()
        most |= Counter(words)
    return prefix, len(words), dict(most)


@lru_cache(maxsize=128)
def _draw_odds(draws: tuple[_Tiles, ...], unseen: tuple[int, ...], leftovers: _Tiles) -> dict[int, float]:
    odds: defaultdict[_Tiles, float] = defaultdict(float)
    for draw, halves in Counter(draws).items():
        for tiles, probability in _completions(draw, list(unseen), leftovers):
            odds[tuple(sorted(tiles))] += probability * halves / 2
    return {EventParts(TILES_DRAWN, tiles=tiles).packed: odds[tiles] for tiles in sorted(odds)}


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


def _completions(draw: _Tiles, unseen: list[int], first_among: _Tiles = ()) -> Iterator[tuple[_Tiles, float]]:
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


def _candidates(unseen: Sequence[int], among: _Tiles) -> list[int]:
    return [tile for tile in among if unseen[tile]] or [tile for tile, count in enumerate(unseen) if count]


def _deal_tiles(table: Table, dealer: Dealer) -> _Tiles:
    draw = list(table.next_draws[dealer.roll("returned", table.supply.plots, 2)])
    pile = undealt(dealer, "pile", _one_by_one(table.tile_counts), _one_by_one(table.unseen_tiles))
    for index, tile in enumerate(draw):
        if tile == UNSEEN_TILE:
            candidates = _candidates(table.unseen_tiles, table.leftover_tiles if index == 0 else ())
            draw[index] = next(tile for tile in pile if tile in candidates)
            pile.remove(draw[index])
    return tuple(draw)


def _one_by_one(copies: Sequence[int]) -> list[int]:
    return [piece for piece, count in enumerate(copies) for _ in range(count)]
