"""What a turn of Takenoko does: to the mover's cards, to the cards that others may hold, and to the end of the game."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from niwashi.ai.explaining.explainer import Beliefs, Fact
from niwashi.ai.explaining.explanation import Reason
from niwashi.ai.takenoko.explaining.steps import met_within_a_move, steps_to_go
from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.takenoko.cards import GOALS
from niwashi.engine.takenoko.events import EventParts
from niwashi.engine.takenoko.model import Player
from niwashi.engine.takenoko.names import CARD_NAMES, COLOUR_NAMES, DECK_NAMES, IMPROVEMENT_NAMES
from niwashi.engine.takenoko.pieces import CARD_DRAWN, CLAIM, EMPEROR_POINTS, POINTS
from niwashi.engine.takenoko.table import Table

FAR = 6
"""From so many steps on, one more or less isn't worth a word."""

# The weights, in points. A card is taken to be worth a share of its points, which falls with each step to go.
_SHARE_WHEN_MET, _SHARE_KEPT_BY_A_STEP = 0.8, 0.6
_SHARE_OF_A_RIVALS_CARD = 0.5
_DRAWN_CARD_POINTS = 4
_WANTED_STOCK, _SPARE_STOCK, _SPENT_STOCK, _NEW_CARD, _PACE = 0.5, 0.2, 0.25, 0.4, 0.5
_LEAST_BELIEF = 0.2
_CLAIMS_NEAR_THE_END = 2


class Turn:
    """The turn in progress, as it stood when advice was asked for."""

    def __init__(self, start: FrozenState, seat: int, beliefs: Beliefs) -> None:
        self._start, self._seat, self._beliefs = start, seat, beliefs
        self._table = Table(start)
        self._likely_cards = {
            seat: [CARD_NAMES.index(name) for name, belief in cards.items() if belief >= _LEAST_BELIEF]
            for seat, cards in beliefs.items()
        }
        self.player = self._table.player(seat)
        self.steps = {card: steps_to_go(start, seat, card) for card in self.player.hand}

    def facts(self, events: Sequence[int], end: FrozenState) -> Iterator[Fact]:
        table = Table(end)
        player = table.player(self._seat)
        claimed = Counter(player.claimed) - Counter(self.player.claimed)
        yield from self._claims(events, claimed)
        if self._table.emperor != table.emperor:
            yield Fact(Reason("takes_emperor", points=EMPEROR_POINTS), 2 * EMPEROR_POINTS, "pace")
        progress = list(self._progress(end, claimed))
        stock = self._stock(table, player, {fact.reason.card for fact in progress})
        helped = {fact.reason.card for fact in progress if fact.weight > 0} | {CARD_NAMES[card] for card in claimed}
        spending = self._spending(player, is_wasted=all(name.startswith("panda") for name in helped))
        # These are as true after the mover's last turn, but then they are worth nothing.
        has_future = self._plays_again(table, self._seat)
        for fact in (*self._pace(table, player, claimed), *progress, *stock, *spending):
            yield fact if has_future else fact._replace(weight=0)
        for seat in self._beliefs:
            for fact in self._openings(end, seat):
                yield fact if self._plays_again(table, seat) else fact._replace(weight=0)

    def _claims(self, events: Sequence[int], claimed: Counter[int]) -> Iterator[Fact]:
        held = claimed & Counter(self.player.hand)
        for card, count in held.items():
            points = count * POINTS[card]
            yield Fact(Reason("scores", card=CARD_NAMES[card], count=count, points=points), points, CARD_NAMES[card])
        if claimed == held:
            return
        # A card that is claimed only after a further draw is the example's luck, and no other outcome's.
        drawn, decks = None, set()
        for event in map(EventParts.unpack, events):
            if event.is_chance:
                drawn = event.detail if event.kind == CARD_DRAWN else None
            elif event.kind == CLAIM and event.detail == drawn and claimed[drawn] > held[drawn]:
                decks.add(GOALS[drawn].deck)
        for deck in sorted(decks):
            yield Fact(Reason("scores_drawn_card", source=DECK_NAMES[deck]), _DRAWN_CARD_POINTS, "new card")

    def _pace(self, table: Table, player: Player, claimed: Counter[int]) -> Iterator[Fact]:
        to_go = table.claims_for_emperor - len(player.claimed)
        if table.emperor is not None or to_go > _CLAIMS_NEAR_THE_END:
            return
        kept = [card for card in table.met_cards(self._seat) if card in player.hand] if to_go == 1 else []
        for card in dict.fromkeys(kept):
            yield Fact(Reason("delays_end", card=CARD_NAMES[card]), POINTS[card] * (card in self.steps), "pace")
        if claimed:
            yield Fact(Reason("hurries_end", count=to_go), 0 if kept else _PACE, "pace")

    def _progress(self, end: FrozenState, claimed: Counter[int]) -> Iterator[Fact]:
        for card, before in self.steps.items():
            after = steps_to_go(end, self._seat, card)
            if card not in claimed and after != before and min(before, after) < FAR:
                reason = Reason(
                    "nearer" if after < before else "set_back", card=CARD_NAMES[card], before=before, after=after
                )
                share = _SHARE_WHEN_MET * (_SHARE_KEPT_BY_A_STEP**after - _SHARE_KEPT_BY_A_STEP**before)
                yield Fact(reason, POINTS[card] * share, reason.card)

    def _stock(self, table: Table, player: Player, told: set[str]) -> Iterator[Fact]:
        """What it ends the turn with and didn't have, and the held cards that need it."""
        old, hand = self.player, [card for card in self.steps if card in player.hand]
        steps = partial(steps_to_go, table.state, self._seat)
        if player.channels > old.channels:
            dry = {card: steps(card) < FAR for card in hand if steps(card, False) < steps(card)}
            yield from _stored("channel", player.channels - old.channels, dry)
        for improvement, name in enumerate(IMPROVEMENT_NAMES):
            if (count := player.chips[improvement] - old.chips[improvement]) > 0:
                asking = [card for card in hand if (goal := GOALS[card].bamboo) and goal.improvement == improvement]
                yield from _stored(name, count, {card: True for card in asking if steps(card) > FAR})
        for colour, name in enumerate(COLOUR_NAMES):
            if (count := player.eaten[colour] - old.eaten[colour]) > 0:
                is_told = any(CARD_NAMES[card] in told and GOALS[card].sections[colour] for card in hand)
                yield Fact(Reason("stores", source=name, count=count), 0 if is_told else _SPARE_STOCK * count, name)
        for name, before, after in zip(DECK_NAMES, self._table.supply.cards, table.supply.cards, strict=True):
            if count := before - after:
                reason = Reason("draws_card", source=name, count=count, before=len(old.hand))
                yield Fact(reason, _NEW_CARD * count, f"{name} deck")

    def _spending(self, player: Player, is_wasted: bool) -> Iterator[Fact]:
        """Worth a word only in a turn that has no plot or gardener card to show for it."""
        before, after = ((each.channels, *each.chips) for each in (self.player, player))
        for name, old, new in zip(("channel", *IMPROVEMENT_NAMES), before, after, strict=True):
            if old > new:
                yield Fact(Reason("spends", source=name, count=old - new), -_SPENT_STOCK * is_wasted, name)

    def _openings(self, end: FrozenState, seat: int) -> Iterator[Fact]:
        before, after = self._open_at_the_start[seat], self._open_cards(end, seat)
        wait = (seat - self._seat) % end.players
        for card in sorted(before ^ after):
            belief = self._beliefs[seat][CARD_NAMES[card]]
            weight = _SHARE_OF_A_RIVALS_CARD * belief * POINTS[card] / wait
            kind, weight = ("denies", weight) if card in before else ("leaves", -weight)
            reason = Reason(kind, card=CARD_NAMES[card], seat=seat + 1, belief=belief, points=POINTS[card])
            yield Fact(reason, weight, f"{reason.card} of seat {seat}")

    @cached_property
    def _open_at_the_start(self) -> dict[int, set[int]]:
        return {seat: self._open_cards(self._start, seat) for seat in self._beliefs}

    def _open_cards(self, state: FrozenState, seat: int) -> set[int]:
        """Of the cards that a seat may well hold, those that are at most one move from being met."""
        likely = self._likely_cards[seat]
        reached = met_within_a_move(state, seat)
        return {
            card for card in likely if card in reached or (GOALS[card].pattern and steps_to_go(state, seat, card) <= 1)
        }

    def _plays_again(self, table: Table, seat: int) -> bool:
        """`table` is at the start of the following turn."""
        if table.state.is_over or seat in table.state.departed:
            return False
        players, turn = table.state.players, table.turn
        if table.emperor is not None and (seat - table.emperor) % players < (turn.seat - table.emperor) % players:
            return False
        return turn.round < table.max_rounds or seat >= turn.seat


def _stored(source: str, count: int, needing: dict[int, bool]) -> Iterator[Fact]:
    """`needing` says of each card whether it is near enough to matter."""
    yield Fact(Reason("stores", source=source, count=count), _SPARE_STOCK * count, source)
    for card, is_near in needing.items():
        yield Fact(Reason("stores", source=source, count=count, card=CARD_NAMES[card]), _WANTED_STOCK * is_near, source)
