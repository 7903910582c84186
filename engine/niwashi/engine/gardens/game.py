"""The Gardens, behind the Python half of the game contract."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations

from niwashi.engine.core.frozen import FrozenState
from niwashi.engine.dealer import Dealer, undealt
from niwashi.engine.game import Game, Json
from niwashi.engine.gardens import derived, describe, effects, notation, refusals, restore, setups
from niwashi.engine.gardens.cards import card_name, typed_card
from niwashi.engine.gardens.decks import read_decks
from niwashi.engine.gardens.finished import score_gardens
from niwashi.engine.gardens.model import MAX_PLAYERS, ROW_LETTERS
from niwashi.engine.gardens.rule_codes import Rule
from niwashi.engine.gardens.rules import GardensRules
from niwashi.engine.gardens.table import deck_of, lay_table, pack_display, turn_of
from niwashi.engine.reading.paths import FieldPath


class Gardens(Game):
    name = "gardens"
    title = "The Gardens"
    player_counts = range(1, MAX_PLAYERS + 1)
    rules = Rule
    takes_decks = True

    parse_move = staticmethod(notation.parse_move)
    parse_chance = staticmethod(notation.parse_chance)
    details = staticmethod(notation.details)
    parse_details = staticmethod(notation.parse_details)
    notation = staticmethod(notation.notation)
    refusal = staticmethod(refusals.refusal)
    effects = staticmethod(effects.effects)
    breakdown = staticmethod(describe.breakdown)
    final_breakdown = staticmethod(describe.final_breakdown)
    describe = staticmethod(describe.describe)
    setup_keys = staticmethod(setups.setup_keys)
    parse_setup = staticmethod(setups.parse_setup)
    write_setup = staticmethod(setups.write_setup)
    score_table = staticmethod(score_gardens)

    def start(self, players: int, options: Mapping[str, str], decks: str | None) -> FrozenState:
        return lay_table(GardensRules(players, read_decks(decks)))

    def restore(self, snapshot: object, path: FieldPath, decks: str | None) -> FrozenState | None:
        return restore.restore(snapshot, path, read_decks(decks))

    def with_derived(self, snapshot: Json, decks: str | None) -> Json:
        return derived.with_derived(snapshot, read_decks(decks))

    def cards(self, decks: str | None) -> list[Json]:
        return [
            {**typed_card(card), "deck": letter, "copies": copies}
            for letter, deck in zip(ROW_LETTERS, read_decks(decks), strict=True)
            for card, copies in Counter(deck).items()
        ]

    def chance_outcomes(self, state: FrozenState) -> dict[int, float]:
        turn = turn_of(state)
        _, unseen = deck_of(state, turn.rows_turned_up)
        draws = Counter(combinations(unseen, turn.display_size))
        total = draws.total()
        return {pack_display(turn.rows_turned_up, cards): ways / total for cards, ways in draws.items()}

    def chance_pieces(self, state: FrozenState) -> tuple[str, int, dict[str, int]]:
        turn = turn_of(state)
        _, unseen = deck_of(state, turn.rows_turned_up)
        most = {card_name(card): min(copies, turn.display_size) for card, copies in Counter(unseen).items()}
        return f"display {ROW_LETTERS[turn.rows_turned_up].upper()}", turn.display_size, most

    def deal(self, state: FrozenState, dealer: Dealer) -> int:
        turn = turn_of(state)
        row = turn.rows_turned_up
        return pack_display(row, undealt(dealer, f"deck-{ROW_LETTERS[row]}", *deck_of(state, row))[: turn.display_size])


GAME = Gardens()
